"""Taking a line back, with all that came after it. Everyone who is playing must put its name in their status."""

from game.online.log.state import State

DECLINED = "no "  # before that name


def last_line_of(state: State, seat: int) -> int | None:
    plies = state.record.game.plies if state.record and state.in_play else ()
    return next((at for at in reversed(range(len(plies))) if plies[at].player == seat), None)


def deciders(state: State) -> list[int]:
    return [seat for seat in state.people if not state.bot_in(seat)]


def request_of(state: State, seat: int) -> str:
    """The name of that player's last line, or "". It changes with each takeback, so that none can be replayed."""
    line = last_line_of(state, seat) if seat in deciders(state) else None
    return "" if line is None else f"{state.number}.{state.takebacks}.{line}"
