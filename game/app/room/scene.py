"""What the game screen shows of an online game."""

from game.app.room.names import names_of, watchers_of
from game.i18n.messages import _, ngettext
from game.online.room.player import Player
from game.rules.record import Record
from game.view import words
from game.view.elements import CHILDREN, TEXT, VALUE, Content, Value, size_options
from game.view.names import bot_label
from game.view.scene import GameScene


def _caption(player: Player, record: Record, seat: int) -> str:
    state = player.state
    if seat in state.resigned or player.status(seat).resign == state.number:
        return _("Resigned")
    if seat in state.covered:
        return _("Left: bot") if player.has_left(seat) else _("Away: bot")
    if not state.key_of(seat):
        return bot_label(record.seats[seat].bot)
    if seat == player.room.seat:
        return _("You")
    if player.is_here(seat):
        return _("Connected")
    if state.by_correspondence:
        return ""
    if player.has_left(seat):
        return _("Left")
    return _("Away") if seat in player.missed else _("Connecting")


def _status(player: Player, record: Record) -> str:
    room, writer = player.room, player.state.writer
    if record.is_over:
        return words.status(record, room.seat)
    if player.has_left(writer):
        return _("{name} has left the game", name=words.who(record, writer))
    if writer in player.missed:
        return _("Waiting for {name}, who is away", name=words.who(record, writer))
    if writer == room.seat and not room.may_write:
        return (
            _("Looking for new moves…") if player.state.by_correspondence else _("Reconnecting to the others")
        )
    return words.status(record, None if record.seats[record.turn].bot else room.seat)


def _leavers(player: Player) -> list[int]:
    """Those without whom there can be no rematch."""
    return [seat for seat in player.rematch_awaits if player.has_left(seat)]


def rematch_news(player: Player) -> str:
    room, state = player.room, player.state
    if not player.record.is_over or room.seat is None:
        return ""
    if leavers := _leavers(player):
        return ngettext(
            "{names} has left.", "{names} have left.", len(leavers), names=names_of(player, leavers)
        )
    if not room.writer.has_room_for_a_game:
        return _("This room’s history is full: open a new room")
    if room.me.rematch == state.number:
        awaited = [seat for seat in player.rematch_awaits if seat != room.seat] or [state.writer]
        return _("Rematch: waiting for {names}", names=names_of(player, awaited))
    if asking := [seat for seat in state.people if player.status(seat).rematch == state.number]:
        return _("{names} asked for a rematch", names=names_of(player, asking))
    return ""


def _footnote(player: Player, record: Record) -> str:
    room, state = player.room, player.state
    tally = words.tally_line(record, state.earlier.counting(record.outcome))
    if room.seat is None:
        return _("You are watching: every seat is taken.")
    if room.me.cover >= 0:
        return _("Waiting for the others to agree to a bot")
    if asking := [seat for seat in state.people if player.status(seat).cover >= 0 and player.is_here(seat)]:
        return _("{names} asked for a bot to step in", names=names_of(player, asking))
    if news := rematch_news(player):
        return news
    if state.by_correspondence and not record.is_over and not player.my_turn and not player.bots_turn:
        if not room.is_sent:
            return _("Not stored yet. Keep this page open: it keeps trying.")
        return _("Everything is stored. You can close this page and come back later.")
    return _("Watching: {names}", names=watchers_of(player)) if player.watchers else tally


def _stand_in_news(player: Player) -> str:
    if player.room.seat is None or not (lines := player.lines_by_stand_in):
        return ""
    return ngettext(
        "While you were away, a bot drew {count} line for you.",
        "While you were away, a bot drew {count} lines for you.",
        lines,
    )


def _actions(player: Player, record: Record) -> dict[str, bool]:
    room, actions = player.room, {"new": True}
    if record.is_over:
        actions |= {"review": True, "share": True}
    if room.seat is None:
        return actions
    if not record.is_over:
        actions["resign"] = player.may_resign
    elif not _leavers(player):
        actions["rematch"] = room.me.rematch != player.state.number and room.writer.has_room_for_a_game
    if player.coverable is not None:
        actions["cover"] = room.me.cover < 0
    elif player.missed and not record.is_over:
        actions["alone"] = True
    return actions


def online_scene(player: Player) -> GameScene:
    record = player.record
    return GameScene(
        record,
        player.my_turn,
        _status(player, record),
        tuple(_caption(player, record, seat) for seat in range(len(record.seats))),
        _actions(player, record),
        _footnote(player, record),
        player.room.seat,
        warning=_stand_in_news(player),
        lists_moves=True,
    )


def stopped_scene(player: Player) -> GameScene:
    may_finish = player.room.replica.split and player.room.seat is not None and not player.record.is_over
    actions = {"new": True} | ({"alone": True} if may_finish else {})
    return online_scene(player)._replace(
        my_turn=False, status=_("The game has stopped here"), actions=actions, footnote=""
    )


def _path(player: Player) -> tuple[str, str]:
    """How moves travel: a name for the styles, and the words."""
    room, connection = player.room, player.room.connection
    if player.state.by_correspondence and room.seat is not None:
        return ("stored", _("Stored")) if room.is_sent else ("none", _("Not stored yet"))
    present = [key for key in connection.others() if room.presence.is_here(key)]
    if present and all(map(room.presence.is_direct, present)):
        return "direct", _("Direct")
    return ("relay", _("By relay")) if connection.relays.has_relay() else ("none", _("No connection"))


def bar_content(player: Player, said: str, invitation: str) -> Content:
    """The strip under the board."""
    path, sign = _path(player)
    content: dict[tuple[str, str], Value] = {
        ("#room-bar", "hidden"): False,
        ("#path", "data-path"): path,
        ("#path", TEXT): sign,
        ("#said", TEXT): said,
        ("#say", "hidden"): player.room.seat is None,
    }
    if player.state.by_correspondence:
        content |= {("#room-link", "hidden"): False, ("#game-invitation", VALUE): invitation}
    if player.may_resize:
        content["#resize", "hidden"] = False
        content["#resize > select", CHILDREN] = size_options()
        content["#resize > select", VALUE] = player.state.size
    return content
