"""Puts the game in a frame on a blog."""

from tests.browser.playing import button, ready


def frame(host, query="", extra=""):
    return (
        f'<iframe src="{host.url}?embed=1&{query}" title="Game" width="100%" height="560" {extra}></iframe>'
    )


def blog(visit, body, same_site=False, **options):
    """By default on another site than the game: localhost, not 127.0.0.1."""
    visit.host.pages["/blog"] = (
        '<!doctype html><link rel="icon" href="data:,"><style>body{margin:0} iframe{border:0}</style>'
        f'<input autofocus>{body}<div style="height:2000px"></div>'
    )
    site = "127.0.0.1" if same_site else "localhost"
    page = visit(f"http://{site}:{visit.host.server.server_port}/blog", wait=False, installs=True, **options)
    page.wait_for_load_state()
    return page


def games(page):
    return [each.content_frame() for each in page.query_selector_all("iframe")]


def start(game):
    button(game, "Play").click()
    return ready(game)
