"""What the game screen shows of an online game."""

from game.app.room.names import names_of, watchers_of
from game.i18n.messages import _, ngettext
from game.online.room.player import Player
from game.rules.record import LONGEST_NAME, Record
from game.view import words
from game.view.elements import CHILDREN, TEXT, VALUE, Content, Element, Value, button, element, size_options
from game.view.names import bot_label
from game.view.scene import ClockFace, GameScene


def _caption(player: Player, record: Record, seat: int) -> str:
    state = player.state
    label = words.forfeit_label(record, seat)
    if not label and (status := player.status(seat)).resign == state.number:
        label = _("Out of time") if status.out_of_time else _("Resigned")
    if label:
        is_away = not state.by_correspondence and player.room.presence.is_away(state.key_of(seat))
        return f"{label} · {_('Left') if player.has_left(seat) else _('Away')}" if is_away else label
    if seat in state.covered:
        return _("Left: bot") if player.has_left(seat) else _("Away: bot")
    if not state.key_of(seat):
        return bot_label(record.seats[seat].bot)
    if seat == player.room.seat:
        return _("You")
    if player.is_here(seat):
        return "" if state.control else _("Connected")  # the clock needs the room
    if state.by_correspondence:
        return ""
    if player.has_left(seat):
        return _("Left")
    return _("Away") if seat in player.missed else _("Connecting")


def _status(player: Player, record: Record) -> str:
    room, writer = player.room, player.state.writer
    if record.is_over:
        return words.status(record, room.seat)
    if player.is_over:
        return _("The result is disputed")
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
    if not player.is_over or room.seat is None:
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
    tally = words.tally_line(record, player.tally)
    if room.seat is None:
        return " ".join(filter(None, (_("You are watching: every seat is taken."), tally)))
    if room.me.cover >= 0 and not state.control:
        return _("Waiting for the others to agree to a bot")
    asking = [seat for seat in state.people if player.status(seat).cover >= 0 and player.is_here(seat)]
    if asking and not state.control:
        return _("{names} asked for a bot to step in", names=names_of(player, asking))
    if room.me.takeback and not player.is_over and (takeback := player.takebacks.own):
        return _("You asked to take back a line") if takeback == "asked" else _("The takeback was declined")
    if news := rematch_news(player):
        return news
    if state.by_correspondence and not record.is_over and not player.my_turn and not player.bots_turn:
        if not room.is_sent:
            return _("Not stored yet. Keep this page open: it keeps trying.")
        return _("Everything is stored. You can close this page and come back later.")
    watching = _("Watching: {names}", names=watchers_of(player)) if player.watchers else ""
    return " · ".join(filter(None, (tally, watching)))


def _dispute(player: Player) -> str:
    if player.room.seat in player.disputers:
        return _("Your time was claimed to be up, but by this device it was not. That is no loss here.")
    return " ".join(
        _("{name} disputes running out of time.", name=names_of(player, [seat])) for seat in player.disputers
    )


def _questions(player: Player) -> tuple[Element, ...]:
    """They stand under the board, since a dialog would get in the way of the next move."""
    if (asker := player.takebacks.asker) is not None and not player.is_over:
        answers = button(_("Allow"), "grant", class_="primary"), button(_("Decline"), "decline")
        question = _("{name} asks to take back a line", name=names_of(player, [asker]))
        return (element("div", element("p", question), *answers, class_="question"),)
    # It stays once it is filled in, or the board would move under the click that leaves it.
    if player.state.by_correspondence and player.room.seat is not None and _is_new(player):
        name = element(
            "input",
            data_change="rename",
            maxlength=LONGEST_NAME,
            dir="auto",
            placeholder=_("Your name"),
            aria_label=_("Your name"),
            **{VALUE: player.room.me.name},
        )
        return (name,)
    return ()


def _is_new(player: Player) -> bool:
    """A guest by correspondence passes through no lobby, and so is asked for a name during the first turns."""
    lines = sum(ply.player == player.room.seat for ply in player.record.game.plies)
    return player.room.seat != 0 and player.state.number == 1 and lines < 2 and not player.is_over


def _stand_in_news(player: Player) -> str:
    if player.room.seat is None or not (lines := player.lines_by_stand_in):
        return ""
    return ngettext(
        "While you were away, a bot drew {count} line for you.",
        "While you were away, a bot drew {count} lines for you.",
        lines,
    )


def _actions(player: Player, record: Record) -> dict[str, bool]:
    room, actions = player.room, {"new": True, "options": True}
    if record.is_over:
        actions |= {"review": True, "share": True}
    if room.seat is None:
        return actions
    actions["say"] = True
    if not player.is_over:
        actions["resign"] = player.may_resign
        if (takebacks := player.takebacks).are_allowed:
            actions["takeback"] = takebacks.may_ask
    elif not _leavers(player):
        actions["rematch"] = room.me.rematch != player.state.number and room.writer.has_room_for_a_game
    if player.coverable is not None:
        actions["cover"] = room.me.cover < 0
    elif (player.missed or player.is_over) and not record.is_over:
        actions["alone"] = True
    return actions


def online_scene(player: Player) -> GameScene:
    record, timed = player.record, player.timed_seat if player.state.control else None
    seats = range(len(record.seats) if record.control else 0)
    return GameScene(
        record,
        player.my_turn,
        _status(player, record),
        tuple(_caption(player, record, seat) for seat in range(len(record.seats))),
        _actions(player, record),
        _footnote(player, record),
        player.room.seat,
        warning=_dispute(player) or _stand_in_news(player),
        clocks=tuple(ClockFace(player.time_left(seat), seat == timed) for seat in seats),
        lists_moves=True,
    )


def stopped_scene(player: Player) -> GameScene:
    may_finish = player.room.replica.split and player.room.seat is not None and not player.record.is_over
    actions = {"new": True} | ({"alone": True} if may_finish else {})
    return online_scene(player)._replace(
        my_turn=False, status=_("The game has stopped here"), actions=actions, footnote=""
    )


def path_of(player: Player) -> tuple[str, str]:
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
    path, sign = path_of(player)
    content: dict[tuple[str, str], Value] = {
        ("#room-bar", "hidden"): False,
        ("#path", "data-path"): path,
        ("#path", TEXT): sign,
        ("#path", "hidden"): path in ("direct", "relay"),  # Options says which
        ("#outcome", CHILDREN): _questions(player),
        ("#said", TEXT): said,
    }
    if player.state.by_correspondence:
        content |= {("#room-link", "hidden"): False, ("#game-invitation", VALUE): invitation}
    if player.may_resize:
        content["#resize", "hidden"] = False
        content["#resize > select", CHILDREN] = size_options()
        content["#resize > select", VALUE] = player.state.size
    return content
