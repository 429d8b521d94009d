"""The native tools, on small jobs, held against the search that ships."""

import shutil
from io import BytesIO
from struct import iter_unpack, unpack

import pytest

from game.bots import network
from game.bots.budget import Budget
from game.bots.options import solver_for
from game.bots.strings import GROUND
from tests.support import ROOT
from tools.make_network import Generation, make_network
from tools.native import Program

pytestmark = pytest.mark.skipif(not shutil.which("c++"), reason="these tools need a C++ compiler")


# One test, so that the program is compiled once however the tests are shared out.
def test_the_tools(tmp_path):
    program = Program(tmp_path, ("-O1", "-march=native"))
    generations = [Generation({8: 300}, 0, 0, (0, 0)), Generation({}, 0, 2, (0.01, 0.01))]
    generations += [Generation({9: 5}, 1, 1, (0.01, 0.01))]
    weights = make_network(program, generations, table_bits=16)
    assert len(weights) == len((ROOT / "game" / network.FILE).read_bytes())
    assert network.Network(weights).move_score != network.NETWORK.move_score
    shipped = program.make("shipped", "prove", ROOT / "game" / network.FILE, 1, 16, 10, 20)
    check_that_both_run_the_same_network(examples_in(shipped))
    (tmp_path / "native").unlink()  # a second run has nothing left to do
    assert make_network(program, generations, table_bits=16) == weights
    check_the_proofs(examples_in(tmp_path / "proven-0")[:60])


def examples_in(path):
    data, examples = BytesIO(path.read_bytes()), []
    while head := data.read(8):
        count, loose_count, boxes, _joints, target, chance, weight, has_priors = unpack("4Bb3B", head)
        lengths = unpack(f"{loose_count}b", data.read(loose_count))
        strings = [(n, a, GROUND if b == 63 else b) for n, a, b in iter_unpack("3B", data.read(3 * count))]
        examples.append((strings, lengths, boxes, target, chance, weight))
        data.read(has_priors * (count + loose_count))
    return examples


def check_the_proofs(examples):
    search = solver_for(Budget(600, 10**8)).search
    assert {chance for *_, chance, _weight in examples} == {0, 255}
    for strings, lengths, boxes, target, chance, _weight in examples:
        loose = search.loose(lengths)
        assert search.reaches(search.graph(strings, boxes - loose.boxes), loose, target) == bool(chance)


def check_that_both_run_the_same_network(examples):
    """The native tools weigh an example by how sure the network was, so that shows what they made of it."""
    assert len(examples) > 40
    agreed = 0
    for strings, lengths, _boxes, target, chance, weight in examples:
        numbers = {
            joint: at for at, joint in enumerate(sorted({end for _, *ends in strings for end in ends}))
        }
        numbers[GROUND] = GROUND
        evaluation = network.Evaluation([(n, numbers[a], numbers[b]) for n, a, b in strings], lengths)
        error = abs(bool(chance) - evaluation.chance(target))
        agreed += weight == (5 if error < 0.03 else 2 if error < 0.12 else 1)
    assert agreed > 0.95 * len(examples)
