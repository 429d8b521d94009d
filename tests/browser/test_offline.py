"""What is fetched and when, installing, playing offline, and meeting a new deploy."""

import os
import shutil
import subprocess
import sys
from collections import Counter

import pytest
from playwright.sync_api import expect

from benchmarks.harness import NO_PAUSES
from tests.browser.conftest import Visitors, launch
from tests.browser.playing import button, click, drawn, go_to, my_turn, play_to_the_end, ready
from tests.support import ROOT

REPLACED = "first.state === 'redundant' && navigator.serviceWorker.controller.state === 'activated'"


def kept_for_offline(page):
    page.wait_for_function("navigator.serviceWorker.controller")
    return page


def test_nothing_is_fetched_twice_and_the_worker_waits_for_a_bot(visit, host):
    page = visit("?mode=local", installs=True)
    assert not [path for path in host.requests if any(part in path for part in ("service-", "bots", "hard"))]
    click(kept_for_offline(page), "a1-b1")
    assert page.workers == []
    go_to(page, "Play")
    page.get_by_role("radio", name="Singleplayer").check()
    button(page, "Play").click()
    click(page, "a1-b1")
    my_turn(page)
    fetched = Counter(path for path in host.requests if path.endswith(".bin") or "pyodide" in path)
    assert set(fetched.values()) == {1}
    assert not [path for path in host.requests if "/room-" in path]

    asked = []
    page.on("request", lambda request: asked.append(request.url))
    page.reload()
    assert len(drawn(ready(page))) == 2
    assert asked and not [url for url in asked if ".wasm" in url or "zstd" in url]  # it was kept unpacked


@pytest.fixture
def whole_visit(playwright, host):
    with launch(playwright, whole=True) as browser:
        yield (visitors := Visitors(browser, host))
        assert visitors.errors == visitors.outside == []


def test_it_is_installable_and_plays_offline_after_one_visit(whole_visit, host):
    visit = whole_visit
    page = kept_for_offline(visit(script=NO_PAUSES, installs=True))
    browser = page.context.new_cdp_session(page)
    assert browser.send("Page.getAppManifest")["errors"] == []
    obstacles = browser.send("Page.getInstallabilityErrors")["installabilityErrors"]
    assert {each["errorId"] for each in obstacles} <= {"in-incognito"}
    host.server.shutdown()
    host.server.server_close()
    play_to_the_end(visit("index.html?mode=single&level=hard&size=2x2", context=page.context))
    click(with_book := visit("?mode=single&level=hard&size=4x4", context=page.context), "a1-b1")
    expect(with_book.locator("[data-line][data-by]")).to_have_count(2)
    for view, heading in (("ladder", "The ladder"), ("games", "My games"), ("backup", "Backup")):
        page = visit(f"?view={view}", context=page.context)
        expect(page.get_by_role("heading", name=heading, exact=True)).to_be_visible()
    expect(visit("embed/", context=page.context, wait=False).get_by_label("Snippet")).to_be_visible()


def test_offline_play_comes_back_after_another_site_empties_the_cache(visit, host):
    page = kept_for_offline(visit("?mode=local", script=NO_PAUSES, installs=True))
    kept = "(await (await caches.open((await caches.keys())[0] ?? 'none')).keys()).length"
    count = page.evaluate(f"async () => {kept}")
    page.evaluate("async () => { for (const name of await caches.keys()) await caches.delete(name); }")
    page.reload()
    is_missing = f"!(await caches.keys()).length || {kept} < {count}"
    page.evaluate(f"async () => {{ while ({is_missing}) await new Promise(requestAnimationFrame); }}")
    host.server.shutdown()
    host.server.server_close()
    play_to_the_end(visit("?mode=single&size=2x2", context=page.context))


def test_a_language_that_was_used_opens_offline(visit, host):
    page = kept_for_offline(visit("de.html", installs=True))
    host.server.shutdown()
    host.server.server_close()
    for address in ("de.html?mode=local", "?mode=local&lang=de"):
        expect(visit(address, context=page.context).locator("#status")).to_have_text("Blau ist dran")


def test_the_decoder_is_fetched_only_for_a_file_and_then_works_offline(visit, host, tmp_path):
    def open_file(page):
        page.get_by_label("Choose a file").set_input_files(file)
        expect(page.get_by_role("status")).to_have_text("Zoë’s turn")

    (file := tmp_path / "game.txt").write_text('[Size "2x2"]\n[Seat1 "Zoë"]', "cp1252")
    page = kept_for_offline(visit("?view=import", installs=True))
    assert not [path for path in host.requests if "decoder" in path]
    open_file(page)
    [decoder] = host.folder.glob("assets/decoder-*")
    page.evaluate(
        "async (path) => { while (!(await caches.match(path))) await new Promise(requestAnimationFrame); }",
        f"assets/{decoder.name}",
    )
    host.server.shutdown()
    host.server.server_close()
    open_file(visit("?view=import", context=page.context))


def second_build(folder):
    """A later release, in which both the page's Python and the bots' have changed."""
    for name in ("game", "styles", "embed", "docs"):
        shutil.copytree(ROOT / name, folder / name)
    for name in ("index.html", "pyscript.toml", "package.json", "package-lock.json", "LICENSE"):
        shutil.copy(ROOT / name, folder)
    words, bots = folder / "game/view/words.py", folder / "game/bots/simple.py"
    words.write_text(words.read_text("utf-8").replace('"Your turn"', '"Over to you"'), "utf-8")
    bots.write_text(bots.read_text("utf-8") + "RELEASE = 2\n", "utf-8")
    code = "import game.cli.main as m; m.main(['build', '--out', 'dist', '--no-online'])"
    subprocess.run(
        [sys.executable, "-c", code], cwd=folder, env=os.environ | {"PYTHONPATH": str(folder)}, check=True
    )
    return folder / "dist"


def test_a_new_deploy_reaches_the_next_visit_and_leaves_an_open_game_alone(visit, host, tmp_path):
    old = kept_for_offline(visit("?mode=local&size=2x2", script=NO_PAUSES, installs=True))
    click(old, "a1-b1")
    old.evaluate("() => { window.first = navigator.serviceWorker.controller; }")
    [first_bots] = host.folder.glob("assets/bots-*")
    host.folder = second_build(tmp_path)
    assert not (host.folder / "assets" / first_bots.name).exists()

    new = visit("?mode=single&size=3x3", context=old.context)
    expect(new.get_by_role("status")).to_have_text("Over to you")
    old.wait_for_function(REPLACED)
    assert drawn(old) == {"a1-b1": 1}
    go_to(old, "Play")
    old.get_by_role("radio", name="Singleplayer").check()
    with old.expect_response(f"**/{first_bots.name}") as fetched:
        button(old, "Play").click()
    assert fetched.value.ok and fetched.value.from_service_worker
    expect(old.get_by_role("status")).to_have_text("Your turn")
    play_to_the_end(old)  # against the first build's bots, which the host no longer has

    old.close()
    host.server.shutdown()
    host.server.server_close()
    new.reload()
    expect(ready(new).get_by_role("status")).to_have_text("Over to you")
    new.evaluate(
        "async () => { while ((await caches.keys()).length > 1) await new Promise(requestAnimationFrame); }"
    )
    play_to_the_end(new)


def test_the_site_carries_the_licences_of_what_it_ships(dist):
    text = (dist / "licences.txt").read_text(encoding="utf-8")
    for name in (
        "Mozilla Public License",
        "PYTHON SOFTWARE FOUNDATION",
        "Apache License",
        "chardet 7.8.0 (0BSD)",
        "zstddec",
        "secp256k1",
    ):
        assert name in text
