"""Runs jobs that use players' processes, several at a time. However it ends, no process is left."""

import signal
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, suppress
from queue import Empty, SimpleQueue
from threading import Lock
from typing import TypeVar

from game.cli.match.players import Player, PlayerProcess

STOPPING = [getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGHUP") if hasattr(signal, name)]

T = TypeVar("T")
Job = tuple[Sequence[Player], Callable[[list[PlayerProcess]], Iterable[T]]]


@contextmanager
def _on_signal(action: Callable[[], None]) -> Iterator[None]:
    with ExitStack() as stack:
        for number in STOPPING:
            with suppress(ValueError):  # only the main thread hears signals
                if signal.getsignal(number) != signal.SIG_IGN:  # as nohup leaves it
                    stack.callback(signal.signal, number, signal.signal(number, lambda *_details: action()))
        yield


def run_jobs(jobs: Sequence[Job[T]], seconds: float, at_once: int) -> Generator[T]:
    """Yields what the jobs yield, as it comes. Each has fresh processes, so what a bot remembers stays in it.

    Ctrl-C raises KeyboardInterrupt only from here, and after all that came before it, so nothing is half written.
    """
    found: SimpleQueue[tuple[T] | Future[None] | None] = SimpleQueue()
    running: set[PlayerProcess] = set()
    lock, has_ended = Lock(), False

    def run(job: Job[T]) -> None:
        players, work = job
        with lock:
            if has_ended:
                return
            running.update(processes := [PlayerProcess(each, seconds) for each in players])
        try:
            for each in work(processes):
                if has_ended:  # and that may be why this game was lost
                    return
                found.put((each,))
        finally:
            for process in processes:
                process.close()
            with lock:
                running.difference_update(processes)

    with _on_signal(lambda: found.put(None)), ThreadPoolExecutor(at_once) as pool:
        try:
            for job in jobs:
                pool.submit(run, job).add_done_callback(found.put)
            left = len(jobs)
            while left:
                try:
                    news = found.get(timeout=0.5)  # Windows hears no Ctrl-C during a wait
                except Empty:
                    continue
                if news is None:
                    raise KeyboardInterrupt
                if isinstance(news, Future):
                    news.result()
                    left -= 1
                else:
                    yield news[0]
        finally:
            with lock:
                has_ended = True
                for process in running:
                    process.close()
