"""How the people in a room are named in a sentence."""

from game.i18n.messages import _, format_list
from game.online.room.player import Player
from game.online.room.summary import seats_as_shown
from game.rules.record import COLOURS, colours_of
from game.view.names import in_a_sentence


def name_of(player: Player, seat: int) -> str:
    state, room = player.state, player.room
    seats = player.record.seats if state.number else seats_as_shown(state, room.me, room.presence)
    return seats[seat].name or _(COLOURS[colours_of(seats)[seat]])


def names_of(player: Player, seats: list[int]) -> str:
    return format_list([in_a_sentence(name_of(player, seat)) for seat in seats])


def watchers_of(player: Player) -> str:
    return format_list([in_a_sentence(each.name) or _("a visitor") for each in player.watchers])
