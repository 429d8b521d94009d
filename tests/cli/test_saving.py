"""Whatever `match --save` writes can be read."""

from contextlib import closing

import pytest

from game import Game, Record, read_records
from game.cli.match.saving import RecordFiles


@pytest.mark.parametrize(
    ("comment", "games", "split"), [("", 2_001, [2_000, 1]), ("é" * 200_000, 5, [2, 2, 1])], ids=range(2)
)
def test_games_past_a_limit_go_on_in_another_file(tmp_path, comment, games, split):
    record = Record.of_people(Game("2x2"))
    record = record.with_tree(record.tree.with_comment((), comment))
    for name in ("games.txt", "games-2.txt"):
        (tmp_path / name).write_text("earlier")
    with closing(RecordFiles(tmp_path / "games.txt")) as files:
        for _game in range(games):
            files.add(record)
    assert [read_records(path.read_text("utf-8")) for path in files.paths] == [
        [record] * count for count in split
    ]
    assert (tmp_path / "games-2.txt").read_text() == "earlier"
