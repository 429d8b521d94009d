"""A room stays on the relays that hold its moves, even in another copy of the site that shares this storage."""

from copy import copy

from game.online.ports import Ports
from game.online.room.room_store import SavedRoom


def on_own_relays(ports: Ports, saved: SavedRoom) -> Ports:
    """The site's own are added, so that a room outlives a relay that the site has replaced."""
    relays = list(dict.fromkeys([*saved.relays, *ports.network.relays]))
    if relays == ports.network.relays:
        return ports
    network = copy(ports.network)
    network.relays = relays
    return ports._replace(network=network)
