"""What other software reads of the site: its icons, its manifest, link previews and oEmbed."""

import json
from html import escape
from urllib.parse import quote

from game.build import icons, pictures
from game.build.options import NAME, Options
from game.i18n.messages import N_, _
from game.view.picture import PALETTE, on_paper, placed

BLURB = N_("Draw lines, close boxes. Play a bot or up to three friends, with no account.")
ICON_SIZES = (180, 192, 512)
CARD_WIDTH, CARD_HEIGHT = 1200, 630
FRAME_WIDTH, FRAME_HEIGHT = 600, 560


def images(options: Options) -> dict[str, bytes]:
    palette = options.palettes.get("light", {})
    jobs = {f"icon-{size}.png": (icons.tile(options.icon, palette), size) for size in ICON_SIZES}
    if options.base_url:
        spots = {"3x3": (30, 175, 280), "5x5": (335, 50, 530), "4x4": (890, 175, 280)}
        boards = [
            placed(pictures.sample_game(size), x, y, side, side) for size, (x, y, side) in spots.items()
        ]
        jobs["preview.png"] = on_paper(CARD_WIDTH, CARD_HEIGHT, *boards, palette=palette), CARD_WIDTH
    return dict(zip(jobs, icons.rasterised(list(jobs.values())), strict=True))


def manifest(options: Options) -> str:
    files = [
        {"src": f"icon-{size}.png", "sizes": f"{size}x{size}", "type": "image/png"} for size in ICON_SIZES
    ]
    about = {
        "name": _(NAME),
        "short_name": _(NAME),
        "description": _(BLURB),
        "start_url": "./",
        "scope": "./",
    }
    paper = (PALETTE | options.palettes.get("light", {}))["paper"]
    look = {"display": "standalone", "background_color": paper, "theme_color": paper}
    return json.dumps(about | look | {"icons": files})


def oembed(base_url: str) -> str:
    frame = (
        f'<iframe src="{escape(base_url)}?embed=1&amp;mode=single" title="{escape(_(NAME))}" '
        f'width="{FRAME_WIDTH}" height="{FRAME_HEIGHT}" loading="lazy" frameborder="0"></iframe>'
    )
    return json.dumps(
        {
            "version": "1.0",
            "type": "rich",
            "title": _(NAME),
            "provider_name": _(NAME),
            "provider_url": base_url,
        }
        | {"html": frame, "width": FRAME_WIDTH, "height": FRAME_HEIGHT}
        | {
            "thumbnail_url": f"{base_url}preview.png",
            "thumbnail_width": CARD_WIDTH,
            "thumbnail_height": CARD_HEIGHT,
        }
    )


def preview_tags(base_url: str, page: str) -> str:
    facts = {
        "type": "website",
        "title": _(NAME),
        "description": _(BLURB),
        "url": base_url + page,
        "image": f"{base_url}preview.png",
        "image:width": str(CARD_WIDTH),
        "image:height": str(CARD_HEIGHT),
        "image:alt": _("Three games of Dots & Boxes under way"),
    }
    discovery = f"{base_url}oembed.json?url={quote(base_url, safe='')}&format=json"
    return "\n".join(
        [
            *(f'<meta property="og:{name}" content="{escape(value)}">' for name, value in facts.items()),
            '<meta name="twitter:card" content="summary_large_image">',
            f'<link rel="alternate" type="application/json+oembed" href="{escape(discovery)}" '
            f'title="{escape(_(NAME))}">',
        ]
    )
