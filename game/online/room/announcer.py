"""Signs our status and sends it out: every second on direct links, and by relay only when there is a reason."""

from collections.abc import Callable

from game.online.log.status import Signed, Status
from game.online.ports import Claim, Signer
from game.online.room.gossip import Gossip
from game.online.room.presence import Presence
from game.online.transport.publisher import Publisher

DIRECT_BEAT_SECONDS = 0.9
RELAY_BEAT_SECONDS = 22


class Announcer:
    def __init__(
        self,
        signer: Signer,
        presence: Presence,
        gossip: Gossip,
        publisher: Publisher,
        changed: Callable[[], None],
    ) -> None:
        self.signer, self.presence, self.gossip, self.publisher = signer, presence, gossip, publisher
        self.clock, self.changed = presence.clock, changed
        self.owes_an_answer = self.has_a_new_link = False
        self._beat = 0
        self._told: Status | None = None  # the last that was signed
        self._is_signing = self._was_busy = False
        self._direct_at = self._relay_at = self.clock.now()

    def has_told(self, me: Status) -> bool:
        return not self._is_signing and self._told is not None and self._told.content == me.content

    def settle(self, me: Status, others: tuple[Signed, ...], needs_beats: bool) -> None:
        """`others` are the statuses to store beside ours, in case a relay loses them."""
        if self._is_signing:
            self._was_busy = True
            return
        now, told = self.clock.now(), self._told
        is_new = not self.has_told(me)
        is_quiet = now - max(self._relay_at, self.publisher.sent_at) >= RELAY_BEAT_SECONDS
        by_relay = is_new or self.owes_an_answer or (needs_beats and is_quiet)
        is_due = self.has_a_new_link or (
            now - self._direct_at >= DIRECT_BEAT_SECONDS and self.gossip.links.open
        )
        if not by_relay and not is_due:
            return
        self._beat += 1
        status = self._told = me._replace(beat=self._beat)
        self._is_signing, self._direct_at, self.has_a_new_link = True, now, False
        if by_relay:
            self._relay_at, self.owes_an_answer = now, False
        is_chatter = told is not None and (told.said, told.name) != (me.said, me.name)
        text = status.text()

        def signed(signature: str) -> None:
            self._is_signing = False
            own = self.presence.statuses[status.key] = Signed(status, Claim(status.key, text, signature))
            self.gossip.tell_status(own)
            if by_relay:
                message = {"status": own.wire, "others": [each.wire for each in others]}
                is_urgent = is_new and not is_chatter
                self.publisher.post("status", message, is_required=is_new, is_urgent=is_urgent)
                self.publisher.flush()
            if is_new or self._was_busy:
                self._was_busy = False
                self.changed()

        self.signer.sign(text, signed)
