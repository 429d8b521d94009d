"""A relay that we did not write: rust-nostr's. It takes 60 events a minute from each connection."""

import asyncio
import subprocess
import sys
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any


@contextmanager
def outside_relay_at(port: int, address: str = "127.0.0.1", policy: str = "") -> Iterator[None]:
    """Its policy may be one of:

    dates     refuses events that are dated as strfry would not have ephemeral ones
    refuse    refuses every event
    private   lets nobody read who has not signed in
    ten       takes ten events, as khatru does at first
    nostream  has that relay's limits for each key, toward which refused events count
    """
    command = [sys.executable, __file__, str(port), address, policy]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        try:
            assert process.stdout and process.stdout.readline()
            yield
        finally:
            process.kill()


async def _serve(port: str, address: str, policy: str) -> None:
    import nostr_sdk as sdk  # type: ignore[import-untyped]

    class Policy(sdk.WritePolicy):  # type: ignore[misc]
        async def admit_event(self, event: Any, socket_addr: str) -> Any:
            now, is_stored = time.time(), event.kind().is_addressable()
            (tried := attempts[event.author().to_hex()]).append((now, is_stored))
            this_minute = sum(now - at < 60 and kind == is_stored for at, kind in tried)
            if policy == "refuse" or not -60 <= event.created_at().as_secs() - now <= 900:
                return sdk.WritePolicyResult.REJECT("no")
            is_over = this_minute > (24 if is_stored else 60) or sum(now - at < 3600 for at, _ in tried) > 720
            if (policy == "ten" and len(tried) > 10) or (policy == "nostream" and is_over):
                return sdk.WritePolicyResult.REJECT("slow down")
            return sdk.WritePolicyResult.ACCEPT()

    attempts: dict[str, list[tuple[float, bool]]] = defaultdict(list)
    sdk.uniffi_set_event_loop(asyncio.get_running_loop())
    builder = sdk.LocalRelayBuilder().addr(address).port(int(port))
    builder = builder.rate_limit(sdk.RateLimit(max_reqs=20, notes_per_minute=60))
    if policy == "private":
        builder = builder.nip42(sdk.LocalRelayBuilderNip42(mode=sdk.LocalRelayBuilderNip42Mode.READ))
    relay = (builder.write_policy(Policy()) if policy else builder).build()
    await relay.run()
    print("Listening", flush=True)
    await asyncio.Event().wait()


if __name__ == "__main__":
    asyncio.run(_serve(*sys.argv[1:]))
