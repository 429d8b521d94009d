"""Ten animals: the ladder's bots, and the emblems that people choose from."""

from game.i18n.messages import N_, _
from game.view.elements import SVG, Element, element

# Translators: the names of the ten bots, from the weakest up. Each is an animal; keep it to one short word.
NAMES = (
    *(N_("Chick"), N_("Mouse"), N_("Frog"), N_("Rabbit"), N_("Dog")),
    *(N_("Cat"), N_("Panda"), N_("Fox"), N_("Owl"), N_("Lion")),
)
# On a square of 48: the outline, which is tinted; the lines inside it; and the eyes and nose, which are dots.
FACES = (
    ("M24 12a15 15 0 1 0 .1 0z", "M24 12q-1-5-5-6m5 6q1-6 5-7M20 30l4-3 4 3-4 4z", "M17 24h0M31 24h0"),
    (
        "M19 18a8 8 0 1 0-8 6q1 11 13 18 12-7 13-18a8 8 0 1 0-8-6q-5-2-10 0z",
        "M16 35l-9 1m11 2-7 4m21-7 9 1m-11 2 7 4",
        "M19 28h0M29 28h0M24 38h0",
    ),
    (
        "M9 21a7 7 0 1 1 12-4h6a7 7 0 1 1 12 4q5 4 4 9-2 10-19 10T5 30q-1-5 4-9z",
        "M13 29q11 9 22 0",
        "M14 16h0M34 16h0",
    ),
    (
        "M16 22Q9 3 16 3q6 0 6 17h4q0-17 6-17 7 0 0 19 7 5 5 13-3 9-13 9t-13-9q-2-8 5-13z",
        "M20 36q4 2 4-2 0 4 4 2m-6 1v3h4v-3",
        "M18 29h0M30 29h0",
    ),
    (
        "M14 11q10-4 20 0 9-1 11 15-4 6-8 0 1 16-13 16T11 26q-4 6-8 0 2-16 11-15z",
        "M14 11q-1 9-3 15m23-15q1 9 3 15M18 33q6 3 6-3 0 6 6 3m-8 2q2 7 4 0",
        "M19 22h0M29 22h0M23 29h2",
    ),
    (
        "M9 22V7l10 7q5-1 10 0l10-7v15q5 19-15 19T9 22z",
        "M20 33q4 2 4-3 0 5 4 3M13 29l-10-1m10 5-9 3m31-7 10-1m-10 5 9 3",
        "M17 24h0M31 24h0",
    ),
    (
        "M17 12a6 6 0 1 0-8 8q-7 21 15 21t15-21a6 6 0 1 0-8-8q-7-3-14 0z",
        "M19 20q-6 0-7 7 3 4 7 0 3-4 0-7m10 0q6 0 7 7-3 4-7 0-3-4 0-7M20 35q4 3 8 0",
        "M17 24h0M31 24h0M23 31h2M11 13l1-1M37 13l-1-1",
    ),
    (
        "M8 5l11 9h10l11-9v17l5 6q-12 5-21 15Q15 33 3 28l5-6z",
        "M8 24q12 2 16 16 4-14 16-16M14 21l6 2m14-2-6 2",
        "M18 24h0M30 24h0M24 40h0",
    ),
    (
        "M8 6l9 5q7-2 14 0l9-5v22q0 15-16 15T8 28z",
        "M17 16a6.5 6.5 0 1 0 .1 0m14 0a6.5 6.5 0 1 0 .1 0M21 29l3 5 3-5M17 36l2 2m12-2-2 2",
        "M17 22h0M31 22h0",
    ),
    (
        "M24 2l5 5 7-2 1 7 7 2-2 7 4 6-6 4v8l-8-1-3 7-5-3-5 3-3-7-8 1v-8l-6-4 4-6-2-7 7-2 1-7 7 2z",
        "M24 12q12 0 11 13-1 11-11 11T13 25q-1-13 11-13M20 31q4 2 4-3 0 5 4 3",
        "M19 22h0M29 22h0M23 27h2",
    ),
)


def character_name(step: int) -> str:
    return _(NAMES[step - 1])


def drawing(animal: int) -> str:
    """In the colour of the text round it. The page holds each as a symbol."""
    outline, lines, dots = FACES[animal - 1]
    return (
        '<g fill="none" stroke="currentColor" stroke-width="1.8" stroke-linecap="round" stroke-linejoin="round">'
        f'<path fill="currentColor" fill-opacity=".16" d="{outline}"/><path d="{lines}"/>'
        f'<path stroke-width="3.6" d="{dots}"/></g>'
    )


def face_svg(animal: int) -> str:
    return f'<svg aria-hidden="true"><use href="#face-{animal}"/></svg>'


def face(step: int) -> Element:
    return element("span", class_=f"face seat{step % 4 + 1}", **{SVG: face_svg(step)})
