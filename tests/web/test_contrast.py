"""Any accent that a snippet gives can be read."""

from random import Random

from game.build.colours import contrast, usual_palettes
from tests.web.scripts import run

SHADES = """([accent, ...papers]) => {
    const colour = script.colourOf(accent);
    return [script.textOn(colour), script.readableOn(colour, papers.map(script.colourOf))];
}"""


def test_text_on_an_accent_and_in_it_is_readable():
    rng = Random(1)
    accents = ["#000000", "#ffffff", "#777777", *(f"#{rng.getrandbits(24):06x}" for _ in range(200))]
    cases = [
        (accent, theme["paper"], theme["sheet"]) for accent in accents for theme in usual_palettes().values()
    ]
    for (accent, *papers), shades in zip(cases, run("page/contrast.js", SHADES, cases), strict=True):
        text, link = (f"#{bytes(shade).hex()}" for shade in shades)
        assert min(contrast(text, accent), contrast(link, *papers)) >= 4.5
        assert link == accent or contrast(accent, *papers) < 4.5
