"""A room's dialogs: for each, its title, its parts, and the label of the button that closes it."""

from game.app.room.phrases import PHRASES
from game.i18n.messages import _
from game.online.room.player import Player
from game.rules.record import LONGEST_NAME
from game.view.elements import VALUE, Element, button, element

Dialog = tuple[str, list[Element], str]


def resign_dialog(player: Player) -> Dialog:
    outcome = _("The game ends.") if len(player.record.seats) == 2 else _("A bot plays out your seat.")
    parts = [element("p", outcome), button(_("Resign"), "resigned", class_="primary")]
    return _("Resign this game?"), parts, _("Keep playing")


def leave_dialog(player: Player) -> Dialog | None:
    """None if leaving costs nothing."""
    room, state = player.room, player.room.history.state
    if not state or room.seat is None or room.closed or room.replica.split:
        return None
    if state.by_correspondence:
        if room.is_sent or (room.summariser.is_sent and room.writer.is_idle):
            return None
        warning = _(
            "What you did here is not stored yet. The others will not see it until you open this game again."
        )
    elif not state.number or all(player.has_left(seat) for seat in state.people if seat != room.seat):
        return None
    elif player.is_over:
        warning = _("The others will see that you have left, and cannot have a rematch with you.")
    else:
        warning = _("The others will see that you have left. You can rejoin from the first page.")
        warning += f" {_('Your clock keeps running.')}" if state.control else ""
    return (
        _("Leave this room?"),
        [element("p", warning), button(_("Leave"), "leave", class_="primary")],
        _("Stay"),
    )


def say_dialog(is_muted: bool) -> Dialog:
    phrases = element(
        "div", *(button(_(text), "phrase", name) for name, text in PHRASES.items()), class_="phrases"
    )
    mute = button(_("Show the others’ phrases") if is_muted else _("Mute the others’ phrases"), "mute")
    return _("Say something"), [phrases, mute], _("Close")


def _copyable(id: str, label: str, link: str) -> Element:
    box = element("input", id=id, aria_label=label, readonly=True, **{VALUE: link})
    return element("div", box, element("button", _("Copy"), type="button", data_copy=id), class_="row")


def options_dialog(player: Player, invitation: str, path: str) -> Dialog:
    room = player.room
    name = element("input", name="name", maxlength=LONGEST_NAME, dir="auto", **{VALUE: room.me.name})
    save = element("button", _("Save"), data_action="save-name")
    row = element("label", _("Your name"), name, class_="field"), save
    parts = [element("form", *row, id="new-name", method="dialog", class_="row")]
    if not player.state.by_correspondence:
        parts += [element("p", _("Anyone with this link can watch."))]
        parts += [_copyable("link-to-watch", _("Invitation link"), invitation)]
    if room.seat is not None:
        parts += [button(_("Move my seat to another device"), "move-seat")]
    return _("Options"), [*parts, element("p", element("small", path))], _("Close")


def seat_dialog(link: str) -> Dialog:
    advice = _("Open this link on your other device. Keep it to yourself: whoever has it can play as you.")
    parts = [element("p", advice), _copyable("private-link", _("Private link"), link)]
    return _("Move my seat to another device"), parts, _("Close")
