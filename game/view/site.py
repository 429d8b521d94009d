"""What the site's owner chose in site.toml, as far as Python in the page needs it.

A page whose owner changed any of it calls `adopt` before the game starts; see game/build/branding.py.
"""

from game.i18n.messages import English


class Site:
    has_online = has_strangers = True
    is_renamed = False
    palette: dict[str, str] = {}  # noqa: RUF012  The light theme's colours, where they are the owner's.


def adopt(wording: dict[str, str], **choices: object) -> None:
    English.wording = wording
    for name, value in choices.items():
        setattr(Site, name, value)
