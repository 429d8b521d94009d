"""Makes the static site."""

import base64
import hashlib
import json
import re
import tomllib
from html import escape
from pathlib import Path
from urllib.parse import quote

from game.app.routes import FORM_PARAMETERS, SCREEN_PARAMETERS
from game.build import bot_page, branding, embedding, icons, localising, pictures, publishing
from game.build.bundling import SCRIPTS, python_bundles, script, styles
from game.build.interpreter import interpreter_files, pyscript_files
from game.build.languages import ENGLISH, Catalogue, Language, catalogues
from game.build.licensing import licences
from game.build.markup import proofed, translated, with_markup
from game.build.options import Options
from game.build.output import write_site
from game.build.runtime import packages
from game.build.sources import digest, source, sources_digest
from game.rules.ladder import LEVEL_STEPS, STRENGTH_STEPS

ASSETS = "assets"
SCREEN_STYLES = ("lists", "lobby", "coach")  # of what only Python shows, so they come with it


class Site:
    """The files of one build. Assets are named by their content, so two builds can never be mixed."""

    def __init__(self) -> None:
        self.files: dict[str, bytes] = {}
        self.assets: dict[str, tuple[str, int]] = {}
        self.of_one_language: set[str] = set()  # the paths that most players never need

    def add_file(self, path: str, content: bytes | str) -> None:
        self.files[path] = content.encode() if isinstance(content, str) else content

    def add_asset(self, name: str, content: bytes | str, version: str = "") -> None:
        data = content.encode() if isinstance(content, str) else content
        stem, _, suffix = name.rpartition(".")
        path = f"{ASSETS}/{stem}-{version or digest([data])}.{suffix}"
        self.files[path] = data
        self.assets[name] = path, len(data)

    def add_assets(self, contents: dict[str, str]) -> None:
        """Named by all their contents together, so that a list of them compresses to almost nothing."""
        version = digest(content.encode() for content in contents.values())
        for name, content in contents.items():
            self.add_asset(name, content, version)

    def address(self, name: str) -> str:
        return self.assets[name][0]


def _add_runtime(site: Site, options: Options) -> dict[str, object]:
    pyodide = packages() / "pyodide"
    for name, content in interpreter_files().items():
        site.add_asset(name, content)
    for name, content in python_bundles().items():
        if options.online or name != "room.bin":
            site.add_asset(name, content)
    if options.online:
        site.add_asset("room.js", script(SCRIPTS / "online/signalling.js", NETWORK=options.network))
    layout = styles([source("styles/tournament.css")])
    site.add_asset("tournament.js", script(SCRIPTS / "page/tournament.js", STYLES=layout))
    version, scripts = pyscript_files()
    for name, text in scripts.items():
        site.add_asset(name, text, version)
    site.add_assets(pictures.board_files())
    site.add_asset("screens.css", styles([source(f"styles/{name}.css") for name in SCREEN_STYLES]))
    constants = {
        "PYODIDE_INFO": json.loads((pyodide / "pyodide-lock.json").read_bytes())["info"],
        "PYODIDE_VERSION": json.loads((pyodide / "package.json").read_bytes())["version"],
    }
    for name in ("interpreter.js", "worker.js"):
        site.add_asset(name, script(SCRIPTS / "boot" / name, **constants))
    site.add_asset("bot.js", bot_page.bot_script(constants))
    return constants


def _configure_pyscript(site: Site, page: str) -> str:
    config = tomllib.loads(source("pyscript.toml").read_text(encoding="utf-8"))
    del config["name"]  # which PyScript never shows
    config["interpreter"] = "./" + site.address(config["interpreter"].removeprefix("./"))
    # PyScript loads every plugin for MicroPython too, unless that has a configuration which says not to.
    unused = f"<mpy-config hidden>{json.dumps({'plugins': config['plugins']})}</mpy-config>"
    page = page.replace('config="pyscript.toml"', f"config='{json.dumps(config)}'")
    return page.replace("</body>", f"{unused}\n</body>")


def _without(part: str, page: str) -> str:
    return re.sub(f"(?s)<!-- {part} -->.*?<!-- /{part} -->", "", page)


def _assembled(template: Path, left_out: list[str]) -> str:
    """With its style sheets inlined, so that one request paints the page."""
    page, link = proofed(with_markup(template)), r'<link rel="stylesheet" href="([^"]+)">\n'
    page = re.sub(r"\n\s+", "\n", page)
    for part in ["unbuilt", *left_out]:
        page = _without(part, page)

    def inline(links: re.Match[str]) -> str:
        return f"<style>{styles([template.parent / sheet for sheet in re.findall(link, links[0])])}</style>\n"

    return re.sub(f"(?:{link})+", inline, page)


def _filled_in(page: str, parts: dict[str, str]) -> str:
    """Replaces each `<!-- build:NAME -->`, and drops every other comment."""
    page = re.sub(r"(?s)<!-- (?!build:).+? -->", "", page)
    return re.sub(r"<!-- build:(.+?) -->", lambda found: parts[found[1]], re.sub("\n\n+", "\n", page))


def _add_languages(
    site: Site, options: Options, english: Catalogue, offered: list[Catalogue]
) -> dict[str, tuple[str, int]]:
    """Gives each language's first file, which in turn names its second."""
    others = [each for each in offered if each is not english]
    if not others:
        return {}
    files, before = (
        localising.LanguageFiles(script(SCRIPTS / "i18n/translation.js"), english),
        set(site.files),
    )
    site.add_assets({f"{each.language.tag}.json": files.rest(each) for each in others})
    rests = {each: site.assets.pop(f"{each.language.tag}.json") for each in others}
    site.add_assets({f"{each.language.tag}.js": files.first(each, *rests[each]) for each in others})
    for catalogue in others:
        with catalogue.installed():
            site.add_file(f"manifest-{catalogue.language.tag}.json", publishing.manifest(options))
    site.of_one_language |= site.files.keys() - before | {each.language.page for each in others}
    return {name: asset for name, asset in site.assets.items() if asset[0] in site.of_one_language}


def _shared_parts(options: Options, languages: list[Language]) -> dict[str, str]:
    """Of the game's page and the builder's."""
    logo = icons.logo(options.icon, options.palettes.get("light", {}))
    address = quote(logo.replace('"', "'"), safe=" '=:/,;+")
    return {
        "icon": f'<link rel="icon" href="data:image/svg+xml,{address}">',
        "logo": logo.replace(f' xmlns="{icons.SVG}"', ""),
        "style": branding.own_style(options),
        "menu": localising.menu(languages),
    }


def _add_pages(
    site: Site, options: Options, english: Catalogue, offered: list[Catalogue], constants: dict[str, object]
) -> None:
    languages, language_files = (
        [each.language for each in offered],
        _add_languages(site, options, english, offered),
    )
    shared = _shared_parts(options, languages)
    wanted = {"online": options.online, "strangers": options.strangers, "source": options.source}
    left_out = [part for part, is_in in (wanted | {"languages": bool(language_files)}).items() if not is_in]
    constants = constants | {"FILES": site.assets, "ONLINE": options.online}
    constants |= {"SCREEN_PARAMETERS": SCREEN_PARAMETERS, "FORM_PARAMETERS": FORM_PARAMETERS}
    constants |= {"LEVEL_STEPS": LEVEL_STEPS, "STRENGTH_STEPS": STRENGTH_STEPS}
    page_script = script(SCRIPTS / "boot/entry.js", "iife", **constants)
    parts = shared | {
        "alternates": localising.alternates(languages, options.base_url),
        "head": f"<script>{script(SCRIPTS / 'boot/head.js', 'iife', **constants)}</script>",
        "script": f'<script type="text/x-waiting" id="page-script">{page_script}</script>',
        "site": branding.python_preamble(options, english),
    }
    template = _assembled(source("index.html"), left_out)
    for catalogue in offered:
        language = catalogue.language
        with catalogue.installed():
            previews = publishing.preview_tags(options.base_url, language.page) if options.base_url else ""
            own_parts = localising.picture_parts() | {"previews": previews}
        page = translated(template, catalogue.in_markup)
        page = page.replace('<a id="source"', f'<a href="{escape(options.source or "")}"')
        page = page.replace('<html lang="en"', f'<html lang="{language.tag}" dir="{language.direction}"')
        site.add_file(
            language.page or "index.html", _configure_pyscript(site, _filled_in(page, parts | own_parts))
        )
    constants["FILES"] = {name: (f"../{path}", length) for name, (path, length) in language_files.items()}
    builder = script(source("embed/start.js"), "iife", **constants, **embedding.builder_constants())
    page = translated(_assembled(source("embed/index.html"), left_out), english.in_markup)
    site.add_file(
        "embed/index.html",
        _filled_in(
            page, shared | {"bots": embedding.bot_options(), "builder": f"<script>{builder}</script>"}
        ),
    )
    site.add_file("embed/fit.js", source("embed/fit.js").read_bytes())
    site.add_file("embed/example.html", embedding.example_post(options.palettes.get("light", {})))


def _add_embed_files(site: Site) -> None:
    scripts, posters = embedding.embed_files(ASSETS)
    for name, content in scripts.items():
        site.add_asset(name, content)
    for path, content in posters.items():
        site.add_file(path, content)


def _add_service_worker(site: Site, constants: dict[str, object]) -> None:
    """It keeps all but Online, which needs the network anyway. Some parts it keeps only once they are used."""
    once_used = site.of_one_language | set(map(site.address, ("decoder.bin", *bot_page.FILES)))
    assets = {
        path: "sha256-" + base64.b64encode(hashlib.sha256(site.files[path]).digest()).decode()
        for name, (path, _) in site.assets.items()
        if path not in once_used and name not in ("room.bin", "room.js")
    }
    pages = [path for path in site.files if not path.startswith(ASSETS) and path not in site.of_one_language]
    worker = script(
        SCRIPTS / "boot/service-worker.js",
        "iife",
        **constants,
        PAGES=[path.removesuffix("index.html") or "./" for path in pages],
        ASSETS=assets,
        OPTIONAL_ASSETS=sorted(path for path in once_used if path.startswith(ASSETS)),
    )
    site.add_file("service-worker.js", worker)


def build_id(options: Options) -> str:
    return digest([sources_digest().encode(), repr(options).encode()])


def make_site(options: Options) -> Site:
    site = Site()
    offered = [
        each
        for each in catalogues()
        if options.languages is None or each.language.tag in (ENGLISH.tag, *options.languages)
    ]
    branding.rename(offered, options.names)
    [english] = (each for each in offered if each.language == ENGLISH)
    constants: dict[str, object] = {"BUILD": build_id(options), "LANGUAGES": localising.served(offered)}
    with english.installed():
        _add_embed_files(site)
        _add_pages(site, options, english, offered, _add_runtime(site, options) | constants)
        for name, content in publishing.images(options).items():
            site.add_file(name, content)
        site.add_file("manifest.json", publishing.manifest(options))
        site.add_file("licences.txt", licences(options.online))
        _add_service_worker(site, constants)
        if options.base_url:
            site.add_file("oembed.json", publishing.oembed(options.base_url))
    return site


def build(out: Path, options: Options | None = None) -> None:
    write_site(out, make_site(options or Options()).files)
