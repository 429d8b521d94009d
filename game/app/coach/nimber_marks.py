"""Each region's nimber, written on the board."""

from collections.abc import Iterable
from math import dist

from game.coach.findings import RegionNimber
from game.rules.board import Board
from game.view.layout import box_centre


def nimber_marks(board: Board, regions: Iterable[RegionNimber]) -> str:
    return "".join(_mark(board, region) for region in regions)


def _mark(board: Board, region: RegionNimber) -> str:
    """In the box that is nearest to all the others."""
    centres = [box_centre(board, box) for box in region["boxes"]]
    x, y = min(centres, key=lambda centre: sum(dist(centre, other) for other in centres))
    return (
        f'<g class="length"><circle cx="{x}" cy="{y}" r="24"/>'
        f'<text x="{x}" y="{y}" dy=".35em" direction="ltr">*{region["nimber"]}</text></g>'
    )
