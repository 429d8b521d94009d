"""The theme's colours, the owner's in their place, and whether they can be read."""

import colorsys
import math
import re
from collections.abc import Iterator
from itertools import combinations

from game.build.sources import source

Palette = dict[str, str]  # by the names of styles/theme.css
Palettes = dict[str, Palette]  # by theme

THEMES = ("light", "dark")
PLAYERS = {"first": "blue", "second": "orange", "third": "green", "fourth": "purple"}
KEYS = PLAYERS | {"accent": "accent", "paper": "paper"}  # from site.toml's names
READABLE = 4.5  # WCAG's contrast for text, and a player's name is written in their colour
BRIGHT = 6.5  # about that of the dark theme's own inks
ALIKE = 24  # the distance in RGB within which two players look the same


def usual_palettes() -> Palettes:
    light, dark = source("styles/theme.css").read_text(encoding="utf-8").split('[data-theme="dark"]', 1)
    colour = r"--([\w-]+): (#\w{6});"
    return {"light": dict(re.findall(colour, light)), "dark": dict(re.findall(colour, dark))}


def _channels(colour: str) -> list[float]:
    return [byte / 255 for byte in bytes.fromhex(colour[1:])]


def _written(*channels: float) -> str:
    return "#" + bytes(round(each * 255) for each in channels).hex()


def _luminance(colour: str) -> float:
    red, green, blue = (
        c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in _channels(colour)
    )
    return float(0.2126 * red + 0.7152 * green + 0.0722 * blue)


def contrast(colour: str, *backgrounds: str) -> float:
    """WCAG's ratio, against the worst of the backgrounds."""
    pairs = (sorted([_luminance(colour), _luminance(each)]) for each in backgrounds)
    return min((lighter + 0.05) / (darker + 0.05) for darker, lighter in pairs)


def mixed(colour: str, other: str, share: float) -> str:
    pairs = zip(_channels(colour), _channels(other), strict=True)
    return _written(*(own + (theirs - own) * share for own, theirs in pairs))


def nearest_readable(colour: str, *backgrounds: str, ratio: float = READABLE) -> str:
    """Of the same hue, made lighter or darker. Failing that, the most readable."""
    hue, lightness, saturation = colorsys.rgb_to_hls(*_channels(colour))
    steps = sorted((step / 200 for step in range(201)), key=lambda step: abs(step - lightness))
    shades = [colour, *(_written(*colorsys.hls_to_rgb(hue, step, saturation)) for step in steps)]
    return max(shades, key=lambda shade: min(contrast(shade, *backgrounds), ratio))


def completed(given: Palettes) -> Palettes:
    """What differs from the usual, with all that follows from it."""
    usual = usual_palettes()
    own = {theme: dict(given.get(theme, {})) for theme in THEMES}
    dark = usual["dark"] | own["dark"]
    for name, colour in own["light"].items():
        if name not in ("paper", *own["dark"]) and colour != usual["light"].get(name):
            own["dark"][name] = nearest_readable(colour, dark["paper"], dark["sheet"], ratio=BRIGHT)
    for theme, palette in own.items():
        whole = usual[theme] | palette
        if whole["paper"] != usual[theme]["paper"]:
            palette["squares"] = mixed(whole["paper"], whole["pencil"], 0.045)
        before = usual[theme] | {"accent": whole["blue"]}
        own[theme] = {name: colour for name, colour in palette.items() if colour != before[name]}
    return {theme: palette for theme, palette in own.items() if palette}


def faults(palettes: Palettes) -> Iterator[str]:
    for theme, usual in usual_palettes().items():
        own = palettes.get(theme, {})
        whole = usual | own
        backgrounds = whole["paper"], whole["sheet"]
        text = [usual[name] for name in ("faint", "good", "bad", *PLAYERS.values()) if name not in own]
        if (ratio := contrast(whole["paper"], *text)) < READABLE:
            yield _too_faint(f"paper.{theme}", whole["paper"], ratio, "the text on it", text)
            continue
        for key, name in KEYS.items():
            if name != "paper" and name in own and (ratio := contrast(own[name], *backgrounds)) < READABLE:
                yield _too_faint(
                    f"{key}.{theme}", own[name], ratio, f"the {theme} theme's paper", [*backgrounds]
                )
        for pair in combinations(PLAYERS, 2):
            one, other = (whole[PLAYERS[key]] for key in pair)
            if math.dist(_channels(one), _channels(other)) * 255 < ALIKE:
                keys = " and ".join(f"colours.{key}.{theme}" for key in pair)
                yield f"{keys} are {one} and {other}, which nobody could tell apart. Change one."


def _too_faint(key: str, colour: str, ratio: float, what: str, against: list[str]) -> str:
    return (
        f"colours.{key}: {colour} has too little contrast with {what}: {math.floor(ratio * 10) / 10} to 1, "
        f"and {READABLE} is needed. Try {nearest_readable(colour, *against)}."
    )


def rules(palettes: Palettes) -> str:
    """CSS, to follow styles/theme.css."""
    blocks = {"light": ":root{%s}", "dark": '@media screen{:root[data-theme="dark"]{%s}}'}
    if "accent" in palettes.get("light", {}):  # the theme has no dark accent of its own to win over that
        palettes = palettes | {"dark": {"accent": "var(--blue)"} | palettes.get("dark", {})}
    return "".join(
        blocks[theme] % ";".join(f"--{name}:{colour}" for name, colour in palette.items())
        for theme, palette in palettes.items()
    )
