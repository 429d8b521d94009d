"""The kinds of mistake that a player makes most, each with its lesson and an example."""

from functools import partial

from game.app.analysis.saved_analysis import SavedAnalysis
from game.app.games.fault_finder import MOST_REMEMBERED, FaultFinder, Faults, remember, remembered
from game.app.ports import Ports
from game.coach.titles import TITLES
from game.i18n.messages import N_, _, ngettext
from game.storage.save_index import Listing
from game.view.elements import Element, button, card, element, link
from game.view.names import in_a_sentence

FEWEST_GAMES = 3  # in which a mistake can be called common
GAMES_A_PRESS = 20
MOST_SHOWN = 5
# The coach's faults, each with its name and its lesson. One that it cannot explain has neither.
KINDS = {
    "missed": (N_("Overlooking a box"), 6),
    "third_side": (N_("Giving boxes away while safe lines are left"), 1),
    "longer_first": (N_("Giving away more boxes than needed"), 2),
    "took_all": (N_("Taking all, and losing control"), 3),
    "wrong_order": (N_("Taking boxes in the wrong order"), 3),
    "half_hearted": (N_("Opening two boxes at an end"), 9),
    "lost_count": (N_("Losing the count of long chains"), 4),
    **dict.fromkeys(["lost_control", "no_control"], (N_("Letting control slip"), 4)),
    "chain_first": (N_("Giving a long chain before a loop"), 5),
    "needless_deal": (N_("Paying too much for control"), 13),
    "shrank": (N_("Shrinking the value of control"), 15),
    "fed": (N_("Feeding the opponent’s control"), 16),
    "lost_trade": (N_("Losing the trade of short chains"), 18),
}


class Habits:
    """Nothing is worked out until `depth`, the number of the latest games to study, is raised."""

    def __init__(self, ports: Ports, depth: int) -> None:
        self._ports, self.depth, self.failure = ports, min(depth, MOST_REMEMBERED), ""
        self._name = ""
        self._games: dict[str, tuple[str, int]] = {}  # a save and a seat, by their key in the cache
        self._known: dict[str, Faults] = {}
        self._finder: FaultFinder | None = None
        self._in_hand = ""

    def follow(self, name: str, games: list[tuple[Listing, int]]) -> None:
        """The newest game comes first. With no name, they are the games of the device's own player."""
        self._name = name
        self._games = {f"{entry.fingerprint}-{seat}": (entry.id, seat) for entry, seat in games}
        self.study()

    @property
    def _asked(self) -> list[str]:
        return list(self._games)[: self.depth]

    def study(self, more: bool = False) -> None:
        if more and not self._finder:
            self.depth = min(self.depth + GAMES_A_PRESS, MOST_REMEMBERED)
        if self._finder and self._in_hand in self._asked:
            return
        if self._finder:
            self._finder.cancel()
        self._finder, self.failure = None, ""
        self._known |= remembered(self._ports.store) if self.depth else {}
        for key in [key for key in self._asked if key not in self._known]:
            id, seat = self._games[key]
            if save := self._ports.saves.load(id):
                game, done = save.table.record.game, partial(self._note, key)
                self._finder, self._in_hand = (
                    FaultFinder(self._ports.engine, game, seat, done, self._fail),
                    key,
                )
                self._finder.cancel = self._ports.clock.after(0, self._finder.look_back)
                return
            del self._games[key]

    def _note(self, key: str, faults: Faults) -> None:
        self._finder, self._known[key] = None, faults
        remember(self._ports.store, key, faults)
        self.study()

    def _fail(self, cause: str) -> None:
        self._finder, self.failure = None, cause

    def section(self) -> Element | None:
        if len(self._games) < FEWEST_GAMES:
            return None
        title = (
            _("{name}: most common mistakes", name=in_a_sentence(self._name))
            if self._name
            else _("Your most common mistakes")
        )
        if not self.depth:
            return element("section", button(title, "mistakes"), class_="habits")
        studied = [key for key in self._asked if key in self._known]
        rows = self._rows(studied)
        has_more = not (self._finder or self.failure) and self.depth < min(len(self._games), MOST_REMEMBERED)
        return element(
            "section",
            element("h3", title, tabindex="-1"),
            element("p", self._status(len(studied), bool(rows)), class_="note", role="status"),
            element("progress", value=len(studied), max=len(self._asked), hidden=not self._finder),
            element("ol", *rows, class_="list games", hidden=not rows),
            button(_("Study older games too"), "mistakes") if has_more else None,
            class_="habits",
        )

    def _status(self, count: int, has_found: bool) -> str:
        if self._finder or self.failure:
            return _("Studying game {number} of {total}…", number=count + 1, total=len(self._asked))
        if has_found:
            return ngettext(
                "In the latest {count} finished game. Only what the coach can prove and explain is counted.",
                "In the latest {count} finished games. Only what the coach can prove and explain is counted.",
                count,
            )
        return ngettext(
            "The coach found no mistake that it can prove and explain in the latest {count} finished game.",
            "The coach found no mistake that it can prove and explain in the latest {count} finished games.",
            count,
        )

    def _rows(self, studied: list[str]) -> list[Element]:
        examples: dict[tuple[str, int], list[str]] = {}
        for key in studied:
            for at, kind in self._known[key].items():
                if kind in KINDS:
                    examples.setdefault(KINDS[kind], []).append(f"{at} {self._games[key][0]}")
        commonest = sorted(examples, key=lambda kind: -len(examples[kind]))[:MOST_SHOWN]
        return [_row(place, *kind, examples[kind]) for place, kind in enumerate(commonest)]

    def open_example(self, example: str) -> None:
        """In its game's review, at the position in which it was made."""
        at, id = example.split(" ", 1)
        ports, address = self._ports, {"view": "review", "game": id}
        if save := ports.saves.load(id):
            cursor = SavedAnalysis(address, ports.saves, ports.navigator, ports.clock).cursor
            cursor.go(save.table.record.game.moves[: int(at)])
            ports.navigator.push(address | {"at": str(cursor.place)})


def _row(place: int, name: str, lesson: int, examples: list[str]) -> Element:
    times = ngettext("{count} time", "{count} times", len(examples))
    about = {"aria_describedby": f"habit-{place}"}
    actions = element(
        "div",
        link(_("Lesson: {title}", title=_(TITLES[lesson])), f"lesson={lesson}", class_="button", **about),
        button(_("Example"), "example", examples[0], **about),
    )
    return element("li", card("div", None, _(name), times, id=f"habit-{place}"), actions)
