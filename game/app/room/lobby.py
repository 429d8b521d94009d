"""What the lobby shows: who is seated, what it waits for, and the host's controls."""

from game.app.room.names import name_of, names_of, watchers_of
from game.i18n.messages import _, ngettext
from game.online.room.player import Player
from game.online.room.summary import seats_as_shown
from game.rules.position import FEWEST_PLAYERS, MOST_PLAYERS
from game.rules.record import colours_of
from game.view.characters import face_svg
from game.view.elements import CHILDREN, SVG, TEXT, VALUE, Content, Value, element, size_options
from game.view.names import bot_label, bot_options
from game.view.scene import INKS


def _news_by_correspondence(player: Player) -> str:
    empty = sum(occupant.is_empty for occupant in player.state.seats)
    if player.room.seat is None:
        return _("Taking your seat…")
    if not player.room.is_sent:
        return _("This room is not stored yet. Keep this page open for now.")
    return ngettext(
        "Stored. Send the link and close this page: the game starts when {count} more player has opened it.",
        "Stored. Send the link and close this page: the game starts when {count} more players have opened it.",
        empty,
    )


def _news(player: Player) -> str:
    state, room = player.state, player.room
    if room.me.key in state.removed:
        return _("The host has removed you from this table. You can watch, or start a room of your own.")
    if state.by_correspondence:
        return _news_by_correspondence(player)
    if player.has_left(state.host):
        return _(
            "The host has left, so this game will not start. Start a room of your own, or ask for a new one."
        )
    if not player.is_here(state.host):
        is_away = state.host in player.missed
        return _("The host is away. Waiting for them to return.") if is_away else _("Looking for the host…")
    if room.seat is None:
        is_full = state.is_full
        return (
            _("This table is full, so you are watching. The host can add a seat.")
            if is_full
            else _("Taking your seat…")
        )
    if empty := sum(occupant.is_empty for occupant in state.seats):
        return ngettext("Waiting for {count} more player.", "Waiting for {count} more players.", empty)
    if absent := [seat for seat in state.people if not player.is_here(seat)]:
        return _("Waiting for {names} to come back.", names=names_of(player, absent))
    return _("Everyone is here.") if player.is_host else _("Waiting for the host to start.")


def _terms(player: Player) -> list[str]:
    """What a guest should know before the game starts, and the lobby's controls do not show."""
    control, start = player.state.control, player.state.start
    clock = f"\u2066{control}\u2069"  # left to right
    terms = [_("Clock: {clock}.", clock=clock)] if control else []
    if start.boxes:
        terms.append(_("{name} has a head start.", name=names_of(player, [start.ahead])))
    return terms


def _turned_away(player: Player) -> str:
    state = player.state
    if not player.watchers or not state.is_full or player.room.seat is None:
        return ""
    if player.is_host and (len(state.seats) < MOST_PLAYERS or len(state.people) < len(state.seats)):
        return _(
            "The table was full for {names}. Make a seat for them, or they will watch.",
            names=watchers_of(player),
        )
    return _("The table was full for {names}, who will watch.", names=watchers_of(player))


def lobby_content(player: Player) -> Content:
    state, is_host = player.state, player.is_host
    seats = range(len(state.seats))
    names = [name_of(player, seat) for seat in seats]
    shown = seats_as_shown(state, player.room.me, player.room.presence)
    colours = colours_of(shown)
    content: dict[tuple[str, str], Value] = {
        ("#lobby-news", TEXT): " ".join(filter(None, (_news(player), *_terms(player)))),
        ("#turned-away", TEXT): _turned_away(player),
        ("#lobby", "data-open"): True,
        ("#own-name", VALUE): player.room.me.name,
        ("#lobby-options", "hidden"): not state.by_correspondence or player.room.seat is None,
        ("#start-game", "hidden"): state.by_correspondence or not is_host,
        ("#start-game", "disabled"): not state.is_full or not all(map(player.is_here, state.people)),
        ("#table-players", VALUE): len(seats),
        ("#table-size", CHILDREN): size_options(),
        ("#table-size", VALUE): state.size,
        ("#table-first", CHILDREN): tuple(element("option", names[seat], value=seat + 1) for seat in seats),
        ("#table-first", VALUE): state.first + 1,
    }
    for name in ("players", "size", "first"):
        content[f"#table-{name}", "disabled"] = not is_host
    for count in range(FEWEST_PLAYERS, MOST_PLAYERS + 1):
        content[f"#table-players > :nth-child({count - 1})", "disabled"] = count < len(state.people)
    for seat, occupant in enumerate(state.seats):
        is_for_a_friend = state.by_correspondence and all(
            state.seats[other].bot for other in seats[1:] if other != seat
        )
        row, may_choose = f"#chairs > .seat{seat + 1}", is_host and not occupant.key and not is_for_a_friend
        content[row, "hidden"] = False
        content[row, "style"] = f"--ink:var(--{INKS[colours[seat]]})"
        if animal := shown[seat].bot or shown[seat].animal:
            content[f"{row} > .face", SVG] = face_svg(animal)
        content[f"{row} > bdi", TEXT] = names[seat]
        content[f"{row} > .caption", TEXT] = "" if may_choose else _caption(player, seat)
        if seat:
            content[f"{row} > select", CHILDREN] = (
                element("option", _("Wait for a friend"), value=""),
                *bot_options(),
            )
            content[f"{row} > select", VALUE] = occupant.bot or ""
            content[f"{row} > select", "hidden"] = not may_choose
            content[f"{row} > button", "hidden"] = not (is_host and occupant.key)
            content[f"{row} > button", "aria-label"] = _("Remove {name}", name=names[seat])
    return content


def _caption(player: Player, seat: int) -> str:
    occupant, is_host = player.state.seats[seat], seat == player.state.host
    if not occupant.key:
        return bot_label(occupant.bot) or _("Empty")
    if seat == player.room.seat:
        return _("You, host") if is_host else _("You")
    if player.is_here(seat):
        return _("Connected, host") if is_host else _("Connected")
    if player.state.by_correspondence:
        return _("Host") if is_host else _("Seated")
    if player.has_left(seat):
        return _("Left")
    if seat not in player.missed:
        return _("Connecting")
    return _("Away, host") if is_host else _("Away")
