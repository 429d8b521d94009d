"""A build replaces what an earlier one wrote, and nothing else."""

from pathlib import Path

import pytest

from game.build.output import LISTING, write_site
from game.errors import CommandError

FIRST = {"index.html": b"one", "manifest.json": b"{}", "assets/core-1.zip": b"1", "oembed.json": b"{}"}
SECOND = {"index.html": b"two", "manifest.json": b"[]", "assets/core-2.zip": b"2", "embed/fit.js": b""}
THEIRS = {
    "assets/holiday.png": b"png",
    "assets/app-0123456789.js": b"js",
    "CNAME": b"c",
    "preview.png": b"png",
}


def fill(folder, files):
    for path, content in files.items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_bytes(content)


def files_of(folder):
    found = {path.relative_to(folder).as_posix(): path for path in folder.rglob("*")}
    return {name: path.read_bytes() for name, path in found.items() if path.is_file() and name != LISTING}


def test_a_second_build_leaves_the_users_files_alone(tmp_path):
    fill(tmp_path, THEIRS)
    write_site(tmp_path, FIRST)
    write_site(tmp_path, SECOND)
    assert files_of(tmp_path) == SECOND | THEIRS


@pytest.mark.parametrize("name", ["manifest.json", "index.html", "embed", "index.html/inside", LISTING])
def test_a_clash_stops_the_build_before_it_writes(tmp_path, name):
    fill(tmp_path, {name: b"theirs"})
    with pytest.raises(CommandError, match=f"{name.partition('/')[0]}.*Nothing was written"):
        write_site(tmp_path, SECOND)
    assert [path.read_bytes() for path in tmp_path.rglob("*") if path.is_file()] == [b"theirs"]


def test_a_file_of_ours_that_the_user_has_changed_is_theirs(tmp_path):
    write_site(tmp_path, FIRST)
    fill(tmp_path, {"oembed.json": b"theirs"})
    write_site(tmp_path, SECOND)
    fill(tmp_path, {"index.html": b"theirs"})
    with pytest.raises(CommandError, match=r"index\.html"):
        write_site(tmp_path, FIRST)
    assert files_of(tmp_path) == SECOND | {"oembed.json": b"theirs", "index.html": b"theirs"}


def test_a_listing_cannot_reach_outside_its_folder(tmp_path):
    fill(tmp_path, {f"site/{LISTING}": b'{"version":1,"files":{"../notes":""}}', "notes": b"theirs"})
    with pytest.raises(CommandError, match="damaged"):
        write_site(tmp_path / "site", SECOND)


@pytest.mark.parametrize(("step", "count"), [("write_bytes", 5), ("replace", 10)])
def test_a_build_that_fails_at_any_step_leaves_the_last_site_whole(tmp_path, monkeypatch, step, count):
    write_site(tmp_path, FIRST)
    listing, real = (tmp_path / LISTING).read_bytes(), getattr(Path, step)
    for failing in range(count):
        calls = iter(range(99))

        def fail_once(*arguments, calls=calls, failing=failing):
            if next(calls) == failing:
                raise OSError("The disk is full.")
            return real(*arguments)

        monkeypatch.setattr(Path, step, fail_once)
        with pytest.raises(OSError, match="full"):
            write_site(tmp_path, SECOND)
        assert (files_of(tmp_path), (tmp_path / LISTING).read_bytes()) == (FIRST, listing)
