"""Writes a built site into a folder that may hold the user's own files too."""

import json
import os
import tempfile
from contextlib import ExitStack, suppress
from hashlib import sha256
from pathlib import Path, PurePosixPath

from game.errors import CommandError

LISTING = "dots-and-boxes-files.json"  # what the last build wrote
LISTING_VERSION = 1
MOST_NAMED = 8


def _hash(content: bytes) -> str:
    return sha256(content).hexdigest()


def _listed(out: Path) -> set[str]:
    """Those that are still as we wrote them. One that has been changed is now the user's."""
    with suppress(ValueError, TypeError, KeyError, AttributeError):
        listing = json.loads((out / LISTING).read_bytes())
        hashes, paths = listing["files"].items(), list(map(PurePosixPath, listing["files"]))
        if listing["version"] == LISTING_VERSION and not any(
            p.is_absolute() or ".." in p.parts for p in paths
        ):
            present = {path: hash for path, hash in hashes if (out / path).is_file()}
            return {
                LISTING,
                *(path for path, hash in present.items() if _hash((out / path).read_bytes()) == hash),
            }
    raise CommandError(
        f"{out / LISTING} is damaged, or from a newer version, so the earlier build's files cannot be told "
        "from yours. Nothing was written. Give --out another folder."
    )


def _clashes(out: Path, paths: list[str], ours: set[str]) -> list[str]:
    """The files in our way, and whatever stands where we need a folder."""
    taken = {
        path for path in paths if os.path.lexists(out / path) and (path not in ours or (out / path).is_dir())
    }
    folders = {parent for path in paths for parent in (out / path).parents if parent.is_relative_to(out)}
    blocked = {str(each.relative_to(out)) for each in folders if os.path.lexists(each) and not each.is_dir()}
    return sorted(taken | blocked)


def _swap(out: Path, drafts: Path, paths: list[str], stale: set[str]) -> None:
    """Only renames, so that each step can be undone if a later one fails."""
    with ExitStack() as undo:

        def move(source: Path, target: Path) -> None:
            for folder in [each for each in reversed(target.parents) if not each.exists()]:
                folder.mkdir()
                undo.callback(folder.rmdir)
            source.replace(target)
            undo.callback(target.replace, source)

        for path in [*paths, *stale]:
            if os.path.lexists(out / path) and not (out / path).is_dir():
                move(out / path, drafts / "old" / path)
            if path not in stale:
                move(drafts / "new" / path, out / path)
        undo.pop_all()


def write_site(out: Path, files: dict[str, bytes]) -> None:
    """Replaces what an earlier build wrote, and nothing else. If it fails, the folder is as it was."""
    if out.exists() and not out.is_dir():
        raise CommandError(f"{out} is a file. Give --out a folder.")
    ours = _listed(out) if (out / LISTING).is_file() else set()
    listing = {"version": LISTING_VERSION, "files": {path: _hash(files[path]) for path in sorted(files)}}
    files = files | {LISTING: json.dumps(listing, indent=1).encode()}
    if clashes := _clashes(out, list(files), ours):
        raise CommandError(
            f"{out} has files that are not a build of this game, or were changed since, under names that it needs: "
            f"{', '.join(clashes[:MOST_NAMED])}{', …' * (len(clashes) > MOST_NAMED)}. "
            f"Nothing was written. Move them, or give --out a new folder, such as {out / 'dots-and-boxes'}."
        )
    out.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=out, prefix=".dots-and-boxes-") as drafts:
        for path, content in files.items():
            Path(drafts, "new", path).parent.mkdir(parents=True, exist_ok=True)
            Path(drafts, "new", path).write_bytes(content)
        # Assets come before the pages that name them, so that a live site works throughout.
        order = sorted(files, key=lambda path: not path.startswith("assets/"))
        _swap(out, Path(drafts), order, ours - files.keys())
