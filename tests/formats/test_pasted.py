"""Records as people have them: from mail, chat and forums, damaged, or several to a file."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from game import Game
from game.formats.records import InvalidRecordError, read_record, read_records, write_record
from game.rules.outcome import Forfeit
from game.rules.record import Record, Seat
from tests.support import games

TURNS = ["b1-b2", "c1-c2", "a1-a2", "a2-a3", "b2-c2", "c2-c3", "a1-b1", "a2-b2 a3-b3", "b2-b3 b1-c1 b3-c3"]
MOVES = " ".join(TURNS).split()
SIZE = '[Size "2x2"]\n\n'


def numbered(rows, form="{}. {}\n", start=1):
    return "".join(form.format(number, row) for number, row in enumerate(rows, start))


def before_each_line(prefix, text):
    return "".join(prefix + line for line in text.splitlines(keepends=True))


CLEAN, UNFINISHED = SIZE + numbered(TURNS), SIZE + numbered(TURNS[:4])
WHOLE = Record.of_people(Game("2x2", moves=MOVES))
SIGNATURE = (
    "Cheers,\nJo-Ann :)\nFlat B2, 12 High St.\nLondon W1A 1AA\n+44 20 7946 0000\n555-0100\n<jo@example.org>"
)
WRAPPERS = {
    "reply": lambda text: before_each_line("> ", text),
    "reply to a reply": lambda text: (
        f"Nice!\n\nOn 3 Feb 2026, Jo wrote:\n{before_each_line('> > ', text)}\nAl"
    ),
    "forwarded": lambda text: (
        f"--- Forwarded ---\nFrom: Jo\nDate: 3 Feb 2026 10:15\nSubject: Re: 3-1\n\n{text}"
    ),
    "phone": lambda text: text + "\nSent from my phone\n",
    "signature": lambda text: f"Hi,\n\n{text}\n{SIGNATURE}",
    "signature with a move": lambda text: text + "-- \nJo (2026)\nAlways open with a1-b1\n1. Floor",
    "rule": lambda text: f"____\n{text}-----\n(sent by [Mail](https://example.org/))",
    "fence": lambda text: f"```\n{text}```",
    "named fence": lambda text: f"Look:\n~~~text\n{text}~~~\nWhat do you think?",
    "tight fence": lambda text: f"```{text.strip()}```",
    "forum": lambda text: f'[quote="Jo"][code]{text}[/code][/quote]\nThanks',
    "markup": lambda text: "<pre>" + text.replace("\n", "<br>\n") + "</pre>",
    "quotation marks": lambda text: f"“{text.strip()}”",
    "chat": lambda text: "[03/02/2026, 10:15:02] Blue: " + text,
    "chat on each line": lambda text: before_each_line("\u200e[2/3/26, 10:15:02\u202fAM] Jo B: ", text),
    "chat without brackets": lambda text: before_each_line("03/02/2026, 10:15 - +44 7700 900000: ", text),
    "chat with nicknames": lambda text: before_each_line("[10:15] <jo_b> ", text),
    "bare nicknames": lambda text: before_each_line("<jo_b> ", text),
    "speakers": lambda text: before_each_line("Jo: ", text),
    "chat headings": lambda text: text.replace("\n", "\nJo — Today at 10:15\n"),
    "speakers with times": lambda text: before_each_line("**Jo** (Feb 3, 10:15): ", text),
    "two speakers": lambda text: "Jo: " + text.replace("\n2.", "\nAl: 2.").replace("\n3.", "\n@jo: 3."),
    "edited": lambda text: text.strip() + " 👍 (edited)",
    "link": lambda text: text + "https://example.org/?size=2x2&moves=b1-b2",
    "telephones": lambda text: text + "Jo\nTel: 555\nTel: 12-34",
    "escaped quotes": lambda text: text.replace('"', "&quot;"),
    "words before": lambda text: "Here is my game: " + text,
    "words between": lambda text: text.replace("\n\n", "\n\nAnd the moves:\n"),
    "bullets": lambda text: before_each_line("• ", text),
    "dashes": lambda text: before_each_line("  - ", text),
    "checklist": lambda text: before_each_line("* [ ] ", text),
    "bold": lambda text: re.sub("(.+)", r"**\1**", text),
    "one line": lambda text: " ".join(text.split()),
    "narrow": lambda text: "\n".join(text.split()),
}


@pytest.mark.parametrize("wrapper", WRAPPERS)
@pytest.mark.parametrize("text", [CLEAN, UNFINISHED, SIZE + "\n".join(TURNS[:8]) + "\n"], ids=range(3))
def test_what_a_record_gains_on_its_way_changes_nothing(wrapper, text):
    assert read_record(WRAPPERS[wrapper](text)) == read_record(text)


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        SIZE + numbered(TURNS, "• {1}\n"),
        SIZE + numbered(MOVES),
        SIZE + numbered(TURNS, "Turn {} - {}\n"),
        SIZE + "| Turn | Lines |\n| --- | --- |\n" + numbered(TURNS, "| {} | {} |\n"),
        SIZE + numbered(TURNS, "({}) {}\n", start=0),
        SIZE + numbered(TURNS, "1. {1}\n"),
        SIZE + numbered(" ".join(TURNS[at : at + 2]) for at in range(0, 9, 2)),
        SIZE + numbered(" ".join(MOVES[at : at + 4]) for at in range(0, 12, 4)),
        SIZE + "Moves: " + " ".join(MOVES),
        CLEAN + "3-1",
        CLEAN + "Final score: 3–1\nI should have tried a1-b1 first",
        CLEAN.replace("a2-b2", "a2-b2 (0-1)"),
        CLEAN + '[Scores "3-1"]',
        CLEAN + SIZE,
    ],
    ids=range(15),
)
def test_any_steady_numbering_and_a_true_score_are_accepted(text):
    assert read_record(text) == WHOLE


def test_a_comment_may_be_wrapped_and_tags_in_it_are_only_words():
    text = CLEAN.replace("c1-c2", "c1-c2 {a comment\nover two lines}")
    for source in (text, before_each_line("> ", text)):
        assert read_record(source).tree.at(MOVES[:2]).comment == "a comment over two lines"
    record = read_record(SIZE + '# [Players "3"]\n{ [Resigned "1"]\n[Size "3x3"] }\n' + numbered(TURNS))
    assert record == WHOLE.with_tree(WHOLE.tree.with_comment([], '[Resigned "1"] [Size "3x3"]'))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (CLEAN.replace("3. a1-a2\n", ""), "Line 5: This record lacks turn 3"),
        (CLEAN.replace("3. a1-a2", "3."), "Line 5: No line is given for turn 3"),
        (CLEAN.replace("a2-b2 a3-b3", "a2-b2"), "Line 11: This is numbered 9, but by the rules it is turn 8"),
        (UNFINISHED + "\n1. a1-b1\n2. b1-c1", "Line 8: .* a second game"),
        (CLEAN + "1-3", "Line 12: The score is given as 1-3, but the moves make it 3-1"),
        (UNFINISHED + "Result: 3:1", "Line 7: The score is given as 3:1"),
        (SIZE + "0 6 7 2", "Line 3: 0 is a number, not a line"),
        (SIZE + "1\n2\n3", "Line 3: 1 is a number, not a line"),
        (SIZE + "a1-b1 6 7", "Line 3: 6 is a number, not a line"),
        (SIZE + "top left, then bottom right", "Line 3: 'top' is not a line"),
        (SIZE + "a1-b1\npass\na1-a2", "Line 4: 'pass' is not a line"),
        (SIZE + "a1-b1 [a1-a2] b1-b2", r"Line 3: '\[a1-a2\] b1-b2' is not a tag"),
        (UNFINISHED + "al-bl", "Line 7: 'al-bl' is not a line"),
        (UNFINISHED + "5. top left", "Line 7: 'top' is not a line"),
        (UNFINISHED + "and then a1-b1", "Line 7: 'and' is not a line"),
        (UNFINISHED + "Better: a1-b1", "Line 7: 'Better:' is not a line"),
        (UNFINISHED + "Or: 5. a1-b1\nOr: 5. b1-c1", "Line 7: 'Or:' is not a line"),
        (UNFINISHED + '// [Resigned "1"]', "Line 7: '//' is not a line"),
        ("c2-c3!\n\n" + before_each_line("> ", SIZE + "b1-b2"), "Line 1: This line stands above the tags"),
        ('Last time it was [Players "3"]\n' + UNFINISHED, "Line 1: 'Last' is not a line"),
        (UNFINISHED + "Blue resigns", "Line 7: Write a resignation as a tag"),
        (UNFINISHED + 'Next time try [Players "3"]', "Line 7: 'Next' is not a line"),
        (UNFINISHED + "{never closed\n5. a1-b1 {closed}", "Line 7: This comment is not closed"),
        (UNFINISHED + "(a1-b1", "Line 7: This variation is not closed"),
        (UNFINISHED + "a1-b1)", "Line 7: This \\) closes no variation"),
        (SIZE + "(a1-b1) a1-a2", "Line 3: A variation must follow the move"),
        (SIZE + "a1-b1 (a1-b1 a1-a2)", "A variation repeats the last move"),
        (UNFINISHED + "(4. a1-b1 6. b1-c1)", "Line 7: This is numbered 6"),
    ],
    ids=range(28),
)
def test_what_might_be_another_game_is_refused_with_its_cause(text, cause):
    with pytest.raises(InvalidRecordError, match=cause):
        read_record(text)


@given(games(), st.data())
def test_any_lost_turn_but_the_last_is_named(game, data):
    rows = write_record(Record.of_people(game)).splitlines()
    turns = [row for row in rows if row[:1].isdigit()]
    if len(turns) > 1:
        lost = data.draw(st.integers(1, len(turns) - 1))
        rows.remove(turns[lost - 1])
        with pytest.raises(InvalidRecordError, match=rf"lacks turn {lost}\."):
            read_record("\n".join(rows))


@given(st.lists(games(), min_size=3, max_size=4), st.sampled_from(["", "\n", "\n\n---\n\n"]))
def test_records_written_one_after_another_stay_apart(some, between):
    records = [Record.of_people(game) for game in some]
    assert read_records(between.join(map(write_record, records))) == records


def test_tags_go_with_their_own_game_and_a_bad_game_hides_no_other():
    text = (
        f'{UNFINISHED}[Resigned "1"]\n\nGame 2\n[Event "x"]\n[Seat1 "Jo"]\n{CLEAN}\n'
        f"{SIZE}1. a1-b2 {{oops\n\n{CLEAN}{{well played}}"
    )
    resigned, named, bad, last = read_records(text)
    assert resigned == WHOLE.rewound(4)._replace(forfeits=(Forfeit(0),))
    assert named == WHOLE._replace(seats=(Seat("Jo"), Seat()))
    assert str(bad).startswith("Line 26: ")
    assert last.game == WHOLE.game
    with pytest.raises(InvalidRecordError, match="holds 4 games"):
        read_record(text)


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"], ids=str
)
@pytest.mark.parametrize("title", ["", "Größe – Noël’s game\n"])
def test_every_encoding_gives_the_same_names(encoding, title):
    for name in ("Zoë", "Œuvre™ €", *(["Иван", "李雷", "😀"] if "utf" in encoding else [])):
        record = WHOLE._replace(seats=(Seat(name), Seat()))
        assert read_record((title + write_record(record)).encode(encoding)) == record


def test_each_limit_is_reached_and_no_more():
    game = SIZE + "a1-b1\n"
    assert len(read_records(game * 2_000)) == 2_000
    assert len(read_record(game + "(a1-a2 " * 200 + ")" * 200).tree.branches) == 2
    assert read_record(game.ljust(1_000_000).encode()).game.moves == ("a1-b1",)
    for text, limit in [
        (game * 2_001, "2000"),
        (game + "(a1-a2 " * 201, "200"),
        (game.ljust(1_000_001), "1 MB"),
    ]:
        with pytest.raises(InvalidRecordError, match=rf"the limit is {limit}\."):
            read_record(text)
