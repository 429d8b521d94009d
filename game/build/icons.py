"""The site's icon: ours in the players' colours, or the owner's own picture."""

import base64
from pathlib import Path
from xml.etree import ElementTree

from game.build.colours import Palette, mixed
from game.build.runtime import run_node
from game.view.picture import PALETTE

LARGEST_ICON = 1_000_000
INLINE_PIXELS = 64  # for the tab and the header. It is in every page, so it must be small.
SIGNATURES = {b"\x89PNG": "image/png", b"\xff\xd8\xff": "image/jpeg"}
SVG = "http://www.w3.org/2000/svg"


def rasterised(jobs: list[tuple[str, int]]) -> list[bytes]:
    """Each SVG as a PNG of that width."""
    return [*map(base64.b64decode, run_node("raster.mjs", jobs))]


def _square(*parts: str) -> str:
    return f'<svg xmlns="{SVG}" viewBox="0 0 32 32" aria-hidden="true" stroke-linecap="round">{"".join(parts)}</svg>'


def _image(content: bytes) -> str:
    kind = next((kind for start, kind in SIGNATURES.items() if content.startswith(start)), "image/svg+xml")
    return f'<image width="32" height="32" href="data:{kind};base64,{base64.b64encode(content).decode()}"/>'


def _ours(palette: Palette, corner: int) -> str:
    first, second = palette.get("blue", "#0067a3"), palette.get("orange", "#d55e00")
    return _square(
        f'<rect width="32" height="32" rx="{corner}" fill="{PALETTE["sheet"]}"/>',
        f'<path d="M8 8h16v16H8z" fill="{mixed(PALETTE["sheet"], first, 0.19)}"/>',
        f'<path d="M8 24V8h16" fill="none" stroke="{first}" stroke-width="3"/>',
        f'<path d="M8 24h16V8" fill="none" stroke="{second}" stroke-width="3"/>',
        f'<path d="M8 8h.01M24 8h.01M8 24h.01M24 24h.01" stroke="{PALETTE["pencil"]}" stroke-width="6"/>',
    )


def logo(own: bytes | None, palette: Palette) -> str:
    """For a page. The owner's file goes in only as pixels, so none of its styles or scripts does."""
    if not own:
        return _ours(palette, 7)
    return _square(_image(*rasterised([(_square(_image(own)), INLINE_PIXELS)])))


def tile(own: bytes | None, palette: Palette) -> str:
    """For a home screen, which rounds the corners itself, and may show black through anything clear."""
    if not own:
        return _ours(palette, 0)
    return _square(f'<rect width="32" height="32" fill="{PALETTE["sheet"]}"/>', _image(own))


def read_icon(file: Path) -> bytes:
    try:
        if file.stat().st_size > LARGEST_ICON:
            raise ValueError(f"{file} is too big: the limit is {LARGEST_ICON:,} bytes")
        content = file.read_bytes()
    except OSError as error:
        raise ValueError(f"{file} cannot be read: {error.strerror}") from None
    if not content.startswith(tuple(SIGNATURES)):
        try:
            drawing = ElementTree.fromstring(content)
        except (ElementTree.ParseError, LookupError):  # the second is for an unknown encoding
            raise ValueError(f"{file} is not an SVG, PNG or JPEG picture") from None
        if drawing.find(".//{*}text") is not None:
            raise ValueError(
                f"{file} has text, and the build has no fonts. Turn it into paths, or give a PNG"
            )
    drawn, blank = rasterised([(_square(_image(content)), INLINE_PIXELS), (_square(), INLINE_PIXELS)])
    if drawn == blank:
        raise ValueError(f"{file} is damaged or empty: nothing of it could be drawn")
    return content
