"""What is wrong in a room, if anything, and what the player can do about it."""

from game.app.room.names import names_of
from game.i18n.messages import _
from game.online.room.player import Player
from game.online.wire import VERSION

NO_RELAY_SECONDS = 6
EMPTY_SECONDS = 8


def why_stopped(player: Player) -> str:
    room, split = player.room, player.room.replica.split
    if room.superseded:
        return _(
            "This game is now open in another tab or on another device, which has your seat. "
            "Reload this page to take it back."
        )
    if not split:
        return ""
    if not room.history.state:
        return _("The host made two different rooms with this code, so no game can be played in it.")
    names = names_of(
        player, [seat for seat in player.state.people if player.state.key_of(seat) in split.keys]
    )
    if len(split.keys) == 1:
        return _(
            "{name} signed two different versions of this game, so it has stopped for everyone.", name=names
        )
    return _("{names} signed different versions of this game, so it has stopped for everyone.", names=names)


def _other_version(player: Player) -> str:
    room, connection = player.room, player.room.connection
    state, others = room.history.state, connection.others()
    other = VERSION + 1 if room.replica.has_newer_entries else connection.other_version
    if other is None or (state and state.number and all(map(room.presence.is_here, others))):
        return ""
    if other > VERSION:
        return _("Another player has a newer version of the game. Reload this page to play with them.")
    if state and state.is_full and all(map(room.presence.is_here, others)):
        return ""
    return _("Another player has an older version of the game. Ask them to reload their page.")


def _no_relay(player: Player) -> str:
    room, connection = player.room, player.room.connection
    state = room.history.state
    is_playing_live = state and state.number and not state.by_correspondence and room.seat is not None
    if room.clock.now() - connection.had_relay_at < NO_RELAY_SECONDS or connection.relays.has_relay():
        return ""
    if is_playing_live and all(map(room.presence.is_direct, connection.others())):
        return ""
    if connection.relays.is_refused:
        return _(
            "The relays that pass moves between players are refusing this device just now. Wait a minute, or try "
            "another network. If it lasts, tell the site’s owner. This page keeps trying."
        )
    return _(
        "No relay can be reached to pass moves between players. Check this device’s connection, or try another "
        "network, such as mobile data. This page keeps trying."
    )


def _nothing_found(player: Player) -> str:
    room, relays = player.room, player.room.connection.relays
    if room.history.state or room.clock.now() - room.presence.listening_since < EMPTY_SECONDS:
        return ""
    reached = sum(client.is_working for client in relays.all)
    if reached < len(relays.all):
        return _(
            "This game was not found, but this device reaches only {reached} of the {total} relays that could "
            "hold it. Try another network, or ask the host to open the game again. This page keeps looking.",
            reached=reached,
            total=len(relays.all),
        )
    return _(
        "Nobody is in this room, and no game is stored under its code. Ask the host to open the game again, or "
        "to send a new invitation. This page keeps looking."
    )


def _not_saved(player: Player) -> str:
    room = player.room
    if not room.store.is_failing or room.seat is None or not player.state.by_correspondence:
        return ""
    return _(
        "This device’s storage is full or blocked, so it may lose your seat when this page closes. "
        "Under Options, copy your private link and keep it."
    )


def advice_to_keep_the_link(player: Player) -> str:
    """For a browser that will not promise to keep its storage, until the seat is somewhere else too."""
    room = player.room
    if room.seat is None or room.is_shared or not player.state.by_correspondence:
        return ""
    return _("This browser may clear your seat. Under Options, copy your private link and keep it.")


def alert_of(player: Player) -> str:
    return _other_version(player) or _no_relay(player) or _nothing_found(player) or _not_saved(player)
