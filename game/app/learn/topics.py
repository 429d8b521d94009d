"""The names of the puzzles' grades and themes."""

from game.i18n.messages import N_

GRADES = {"easy": N_("Easy"), "medium": N_("Medium"), "hard": N_("Hard")}
PUZZLE_TITLES = {
    "easy": N_("Puzzle {number}, easy"),
    "medium": N_("Puzzle {number}, medium"),
    "hard": N_("Puzzle {number}, hard"),
}
THEMES = {
    "double-deal": N_("Double-deal"),
    "loop": N_("Loops"),
    "take-all": N_("Taking all"),
    "hard-hearted": N_("Hard-hearted handout"),
    "count": N_("The count"),
    "sacrifice": N_("Sacrifice"),
    "order": N_("Order of giving"),
    "price": N_("Worth of control"),
    "preemptive": N_("Preemptive sacrifice"),
    "short-chains": N_("Short chains"),
    "nimstring": N_("Nimstring"),
}
