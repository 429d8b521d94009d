"""The `dots-and-boxes` command."""

import argparse
import sys
from collections.abc import Sequence
from pathlib import Path

from game.build import options
from game.build.config import read_config
from game.build.site import build
from game.cli.engine import run_engine
from game.cli.match import command as match
from game.cli.match import tournament
from game.cli.serve import serve
from game.cli.show import Drawing, show
from game.errors import CommandError


def _build(chosen: argparse.Namespace) -> None:
    flags = {"base_url": chosen.base_url, "relays": chosen.relay, "ice": chosen.ice, "online": chosen.online}
    given = {name: value for name, value in flags.items() if value is not None}
    build(chosen.out, read_config(chosen.config)._replace(**given))
    print(f"The site is in {chosen.out}")


def _relay(chosen: argparse.Namespace) -> None:
    from game.relay.server import run_relay  # most commands need no websockets

    run_relay(chosen.host, chosen.port, chosen.store)


def _check_online(chosen: argparse.Namespace) -> None:
    from game.relay.check import check_online

    check_online(chosen.relay or read_config(chosen.config).relays or options.RELAYS)


def _show(chosen: argparse.Namespace) -> None:
    show(chosen.file, chosen.game, chosen.move, Drawing(chosen.svg, chosen.marks, chosen.chains, chosen.alt))


def parser() -> argparse.ArgumentParser:
    top = argparse.ArgumentParser(prog="dots-and-boxes", description="Dots & Boxes for 2-4 players.")
    commands = top.add_subparsers(required=True, metavar="COMMAND")
    listening = argparse.ArgumentParser(add_help=False)
    listening.add_argument("--port", type=options.port, help="0 picks a free one")
    listening.add_argument("--host", default="127.0.0.1", help="the address to listen on (default: loopback)")
    configured = argparse.ArgumentParser(add_help=False)
    configured.add_argument(
        "--config", type=Path, metavar="FILE", help="the site's settings (default: site.toml)"
    )

    command = commands.add_parser(
        "serve", parents=[listening, configured], help="build the site if needed, and serve it"
    )
    command.set_defaults(run=lambda chosen: serve(chosen.host, chosen.port, read_config(chosen.config)))

    command = commands.add_parser("build", parents=[configured], help="write the static site")
    command.add_argument("--out", type=Path, required=True, metavar="DIR")
    add = command.add_argument
    add("--base-url", type=options.base_url, metavar="URL", help="where it will be hosted, for link previews")
    add("--relay", type=options.relay_url, action="append", metavar="URL", help="replaces the public relays")
    add("--ice", type=options.ice_servers, metavar="JSON", help="replaces the STUN and TURN list; [] is none")
    add("--online", action=argparse.BooleanOptionalAction, help="offer Online, or leave it out")
    command.set_defaults(run=_build)

    command = commands.add_parser("engine", help="speak the bot protocol on standard input and output")
    command.add_argument("--pyodide", action="store_true", help="run in the pinned Pyodide, under Node")
    command.set_defaults(run=lambda chosen: run_engine(chosen.pyodide))

    match.add_arguments(commands.add_parser("match", help="play two bots against each other"))
    tournament.add_arguments(
        commands.add_parser("tournament", help="play a round robin of bots, and rate them")
    )

    command = commands.add_parser("relay", parents=[listening], help="run a relay for Online")
    command.add_argument("--store", type=Path, metavar="FILE", help="keep events in this SQLite file")
    command.set_defaults(run=_relay)

    command = commands.add_parser(
        "check-online", parents=[configured], help="try whether relays accept, forward and store events"
    )
    add = command.add_argument
    add(
        "--relay", type=options.relay_url, action="append", metavar="URL", help="instead of the site's relays"
    )
    command.set_defaults(run=_check_online)

    command = commands.add_parser("show", help="print the board and the score of a record")
    command.add_argument("file", type=Path, metavar="FILE")
    command.add_argument("--game", type=int, metavar="N", help="which game of several, from 1")
    command.add_argument("--svg", type=Path, metavar="OUT", help="also write the board as a picture")
    add = command.add_argument
    add("--move", type=int, metavar="N", help="the position after N lines, instead of the last")
    add("--marks", default="", help="for the picture, such as a1-b1:good,a1-a2:bad,b2:A")
    add("--chains", action="store_true", help="mark the chains in the picture")
    add("--alt", default="", metavar="TEXT", help="the picture's alt text, instead of a description")
    command.set_defaults(run=_show)
    return top


def main(arguments: Sequence[str] | None = None) -> int:
    chosen = parser().parse_args(arguments)
    try:
        chosen.run(chosen)
    except (KeyboardInterrupt, BrokenPipeError):
        return 130
    except (CommandError, OSError) as error:
        print(f"dots-and-boxes: {error}", file=sys.stderr)
        return 1
    return 0
