"""What players say over direct links: each tells its status and its head, and asks for the entries that it lacks."""

from game.online.log.history import MOST_ENTRIES, digest
from game.online.log.replica import Replica
from game.online.log.status import Signed
from game.online.transport.links import Links
from game.online.wire import Message
from game.rules.errors import whole_number


class Gossip:
    def __init__(self, links: Links, replica: Replica) -> None:
        self.links, self.replica, self.history = links, replica, replica.history
        self._linked: dict[str, list[object]] = {}  # the keys that each has links of its own to
        self._told: dict[str, str] = {}  # the last entry that each is known to hold

    def tell_status(self, own: Signed) -> None:
        linked = self.links.open
        tip = {"length": len(self.history), "head": self.history.head, "stopped": bool(self.replica.split)}
        for key in linked:
            self.links.send(key, {"status": own.wire, "linked": linked} | tip)

    def pass_on(self, signed: Signed) -> None:
        """To those who cannot hear that player themselves."""
        for key in self.links.open:
            if key != signed.status.key and signed.status.key not in self._linked.get(key, ()):
                self.links.send(key, {"status": signed.wire})

    def tell_entries(self, at: int) -> None:
        for key in self.links.open:
            if self._told.get(key) != self.history.head:
                self.links.send(key, self._batch(at))

    def _batch(self, at: int) -> Message:
        """To the end of that page."""
        history = self.history
        end = history.page_ends[history.entries[at].page]
        return {
            "at": at,
            "entries": [each.wire for each in history.entries[at:end]],
            "more": end < len(history),
        }

    def receive(self, key: str, message: Message) -> None:
        """All but the status in a message."""
        if "entries" in message:
            self._on_entries(key, message)
        elif "want" in message:
            batch = self._batch(whole_number("The place", message["want"], 0, len(self.history) - 1))
            if self.links.charge(key, len(str(batch))):  # whoever asks pays for the answer
                self.links.send(key, batch)
        elif "length" in message:
            self._on_tip(key, message)

    def _on_entries(self, key: str, message: Message) -> None:
        at = whole_number("The place", message.get("at"), 0, MOST_ENTRIES)
        if not self.replica.offer(message["entries"]) and not self.replica.verifying:
            self.links.send(key, {"want": max(0, min(at - 8, len(self.history)))})
        elif message.get("more"):
            self.links.send(key, {"want": at + len(message["entries"])})
        self._told[key] = digest(message["entries"][-1][0])

    def _on_tip(self, key: str, message: Message) -> None:
        length = whole_number("The length", message["length"], 0, MOST_ENTRIES)
        if isinstance(linked := message.get("linked"), list):
            self._linked[key] = linked
        if length and str(message.get("head")) not in self.replica.known and not self.replica.verifying:
            self.links.send(key, {"want": min(length - 1, len(self.history))})
        if self.replica.split and not message.get("stopped"):
            for wires in self.replica.evidence():
                self.links.send(key, {"at": len(self.history), "entries": wires})
