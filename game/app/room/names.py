"""How the people in a room are named in a sentence."""

from game.i18n.messages import _, format_list
from game.online.room.player import Player
from game.rules.record import COLOURS
from game.view.names import in_a_sentence


def name_of(player: Player, seat: int) -> str:
    return player.name(seat) or _(COLOURS[seat])


def names_of(player: Player, seats: list[int]) -> str:
    return format_list([in_a_sentence(name_of(player, seat)) for seat in seats])


def watchers_of(player: Player) -> str:
    return format_list([in_a_sentence(each.name) or _("a visitor") for each in player.watchers])
