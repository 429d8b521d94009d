"""What a review says, and the picture that is shared from it."""

from game import Game
from game.app.analysis.graph import verdict_bar
from game.app.analysis.words import harm, plain_facts, proven_standing
from game.coach.mistakes import Mistake, Verdict, mistakes_in
from game.coach.survey import facts_of
from game.rules.record import Record, Seat
from game.view.picture import INKS, PALETTE, picture
from tests.support import ROOT, ask

LINES = "a1-b1 b1-c1 c1-d1 a2-b2 b2-c2 c2-d2 a4-b4 b4-c4 c4-d4 d3-d4 d2-d3 b3-c3 a3-b3 a1-a2"
LAST_TWO = Game("3x3", 2, LINES.split())


def test_a_review_never_calls_a_guess_proof():
    game = LAST_TWO.play("b1-b2").play("c1-c2")
    won, lost = Verdict(0, 5, 5, 5, "d1-d2"), Verdict(0, -3, -3, -3, "d1-d2")
    [mistake] = mistakes_in(game, [*[None] * 15, won, lost])
    assert mistake == Mistake(15, 0, "lost", "c1-c2", "d1-d2", 4, "win")
    assert proven_standing(Record.of_people(game), won) == "Proven: Blue wins by 5 with best play."
    guess = won._replace(low=-9, high=9)
    [mistake] = mistakes_in(game, [*[None] * 15, guess, lost])
    assert (mistake.kind, mistake.boxes, verdict_bar(guess).is_proven) == ("probably", 0, False)
    assert not proven_standing(Record.of_people(game), guess)
    assert harm(Record.of_people(game), mistake, True).startswith("Estimate")


def test_with_three_players_a_review_only_counts():
    game = Game("2x2", 3, ["a1-b1", "a1-a2", "b1-b2", "b3-c3", "a2-b2"])
    assert facts_of(game) == [(0, 0), (0, 0), (1, 0), (0, 1), (0, 0)]
    said = plain_facts(Record(game, (Seat(),) * 3), facts_of(game))
    assert said == "Blue gave 0 and missed 1. Orange gave 0 and missed 0. Green gave 1 and missed 0."
    assert "two players" in ask(game, analyse=True)["error"]


def test_a_picture_keeps_names_as_text_and_the_pages_colours():
    assert "&lt;script&gt;: 0" in picture(Record(Game("2x2"), (Seat("<script>"), Seat())))
    light = (ROOT / "styles" / "theme.css").read_text().partition("}")[0]
    assert all(f"--{name}: {colour};" in light for name, colour in (PALETTE | INKS).items())
