import json
import os
import re
import socket
import subprocess
import sys
import urllib.request
import zipfile

import pytest

from game import Game
from game.cli.main import main
from tests.support import ROOT


@pytest.fixture(autouse=True)
def away_from_site_toml(tmp_path, monkeypatch):
    """A fork's own must not decide what these tests see."""
    monkeypatch.chdir(tmp_path)


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    """Starts the command from a wheel, which is built from an sdist, far from the checkout."""
    folder = tmp_path_factory.mktemp("installed")
    subprocess.run([sys.executable, "-m", "build", "-n", "-o", folder, ROOT], check=True, capture_output=True)
    zipfile.ZipFile(next(folder.glob("*.whl"))).extractall(folder)
    code = "import sys, game.cli.main as m; assert 'installed' in m.__file__; sys.exit(m.main())"
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    return lambda *words: subprocess.Popen([sys.executable, "-c", code, *words], cwd=folder, **pipes)


@pytest.mark.parametrize("flags", [[], ["--pyodide"]])
def test_the_engine_survives_any_line(installed, flags):
    good = b'{"size":"3x3","level":"hard","nodes":100,"id":"\xe2\x80\xa8"}'
    bad = [b"", b"\xff\xfe\x00", b"[" * 60_000, b"x" * 3_000_000, b'{"size":"\\ud800"}', b"a\rb"]
    with installed("engine", *flags) as engine:
        output, _ = engine.communicate(b"\n".join([*bad, b"\xef\xbb\xbf" + good + b"\r", good]))
    replies = [json.loads(line) for line in output.splitlines()]
    assert ["error" in reply for reply in replies] == [True] * len(bad) + [False] * 2
    assert replies[-1]["move"] in Game("3x3").legal_moves
    assert engine.returncode == 0


def test_serve_prints_an_address_that_serves_the_game_as_its_owner_named_it(installed, tmp_path):
    (file := tmp_path / "club.toml").write_text(
        'name = "Squares"\ncolours.accent = "#a51c30"\nlanguages = []'
    )
    with installed("serve", "--port", "0", "--config", file) as server:
        try:
            address = re.search(r"http://127\.0\.0\.1:\d+/", server.stdout.readline().decode())[0]
            with urllib.request.urlopen(address) as response:
                assert response.headers["Access-Control-Allow-Origin"] == "*"
                assert re.search(b'(?s)<title>Squares</title>.*data-line="a1-b1"', response.read())
        finally:
            server.terminate()


def test_build_replaces_an_earlier_build_and_keeps_other_files(installed, tmp_path):
    (tmp_path / "CNAME").write_text("example.org")
    assert main(["build", "--out", str(tmp_path)]) == 0
    page = (tmp_path / "index.html").read_bytes()
    (tmp_path / "assets" / "theirs.png").touch()
    with installed("build", "--out", tmp_path) as command:
        assert command.wait() == 0
    assert (tmp_path / "index.html").read_bytes() == page
    assert (tmp_path / "CNAME").exists()
    assert (tmp_path / "assets" / "theirs.png").exists()


def test_build_refuses_to_write_over_another_site(tmp_path, capsys):
    source = (ROOT / "index.html").read_bytes()
    (tmp_path / "index.html").write_bytes(source)
    assert main(["build", "--out", str(tmp_path)]) == 1
    assert "not a build" in capsys.readouterr().err
    assert (tmp_path / "index.html").read_bytes() == source


def test_a_port_in_use_is_named(capsys):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert main(["serve", "--port", str(taken.getsockname()[1])]) == 1
    assert "in use" in capsys.readouterr().err


def test_a_missing_node_is_named(tmp_path):
    command = [sys.executable, "-c", "import game.cli.main as m; m.main()", "engine", "--pyodide"]
    environment = os.environ | {"PATH": str(tmp_path)}
    done = subprocess.run(command, cwd=ROOT, env=environment, capture_output=True, text=True)
    assert "Install Node.js 20" in done.stderr
