import os
import signal
import subprocess
import sys
import threading
import time
from fractions import Fraction

import numpy as np
import pytest

import grundy


def command(*arguments):
    program = os.path.join(os.path.dirname(sys.executable), "grundy")
    return subprocess.run([program, *arguments], capture_output=True, text=True)


@pytest.mark.parametrize("game", ["2,4,7", [7, 2, 4], {2, 4, 7}, np.array([2, 4, 7])])
def test_a_period_from_any_spelling(game):
    found = grundy.period(game)
    assert (found.status, found.preperiod, found.period) == ("proved", 8, 3)
    assert found.word == "00112203(102)"
    assert f"{found}\n" == command("period", "2,4,7").stdout


def test_an_unproved_period_says_so():
    assert grundy.period([1, 2, 300], limit=200).status == "observed"
    assert grundy.period([1, 7, 8], seed="0111").period == 29
    with pytest.raises(grundy.Undecided, match="limit"):
        grundy.solve([1, 2, 300], 10**9, limit=200)


def test_a_sequence_is_an_array():
    values = grundy.sequence("1,3,4", to=1e6)
    assert values.dtype == np.int64 and values.shape == (1_000_001,) and values.flags.writeable
    assert values[:7].tolist() == [0, 1, 0, 1, 2, 3, 2]
    assert np.array_equal(grundy.sequence("1,3,4", 99, outcomes=True), values[:100] > 0)
    assert grundy.summary("1,3,4", 7**30 - 1)["cold"] == 2 * 7**29


def test_integers_of_any_size():
    heap = 10**5000
    solution = grundy.solve("nim", [heap, 5])
    assert (solution.outcome, solution.grundy) == ("N", heap ^ 5)
    assert solution.moves == [(1, heap, [5])]
    assert "0" * 5000 in repr(solution)
    assert grundy.solve("2,5,7", 10**100, plus=[("nim", 1)]).grundy == 0
    assert grundy.heaps("nim", 10**30, start=10**30).grundy.tolist() == [10**30]


def test_other_kinds_of_game():
    assert grundy.solve("wythoff", (3, 4), outcomes=True).moves == [(1, (3, 4), [(1, 2)])]
    assert grundy.solve("chomp", [(2, 1), (1, 1)]).grundy == 1
    assert grundy.solve("cumulative:2,3", 7).score == 1
    assert grundy.solve("self-interest:3,5", 14).totals["aa_opponent"] == 5
    assert grundy.solve("golden-nugget", 3).outcome == "L"
    assert grundy.heaps("golden-nugget", 3).value.tolist() == ["0", "1", "{1|0}", "1/2"]
    table = grundy.table("wythoff", to=(2, 2))
    assert table.query("grundy == 0")[["x", "y"]].values.tolist() == [[0, 0], [1, 2], [2, 1]]
    assert "kayles" in grundy.games().game.tolist()


def test_a_sweep_is_a_frame():
    table = grundy.sweep(size=3, max=64)
    assert (len(table), table.preperiod.sum(), table.period.sum()) == (41_664, 2_800_878, 2_928_973)
    assert table.period.dtype == np.int64 and table.game[0] == "{1,2,3}"
    stepped = grundy.sweep("a,b", a=range(1, 6, 2), b="a+1..6", where="b = 6")
    assert stepped.game.tolist() == ["{1,6}", "{3,6}", "{5,6}"]
    cut = grundy.sweep(games=[[1, 2], "2,5,7"], limit=25)
    assert cut.status.tolist() == ["proved", "unknown"] and cut.period.isna().tolist() == [0, 1]
    assert grundy.sweep(max=3, where="size > 5").empty


def test_records_checks_and_fits():
    sweep = grundy.Sweep(max=8)
    assert sweep.records().period.tolist() == [2, 4, 6, 8, 10, 12, 22, 25]
    assert sweep.summary()["games"] == 255
    assert sweep.check("period <= 2*largest").counterexamples.game[0] == "{2,5,7}"
    period = grundy.fit("2,5,c", c=range(8, 100)).period
    assert (period.status, period.modulus) == ("fitted", 7)
    assert period.classes[1] == (1, "c + 2", [Fraction(2), Fraction(1)])
    assert period(1004) == grundy.period([2, 5, 1004]).period


def test_a_function_is_a_game():
    def kayles(pins):
        for rest in (pins - 1, pins - 2):
            yield from ([left, rest - left] for left in range(rest + 1))

    assert np.array_equal(grundy.sequence(kayles, 60), grundy.sequence("kayles", 60))
    assert grundy.period(kayles, limit=200).status == "observed"
    assert grundy.solve(kayles, [4, 1], misere=True).outcome == "N"

    def queen(square):
        x, y = square
        steps = [(k, 0) for k in range(1, x + 1)] + [(0, k) for k in range(1, y + 1)]
        steps += [(k, k) for k in range(1, min(x, y) + 1)]
        return [(x - dx, y - dy) for dx, dy in steps]

    ours, theirs = grundy.solve(queen, (7, 9)), grundy.solve("wythoff", (7, 9))
    assert ours.grundy == theirs.grundy and sorted(ours.moves) == sorted(theirs.moves)


def test_faulty_rules_raise():
    with pytest.raises(ZeroDivisionError):
        grundy.solve(lambda heap: [1 // heap], 2)
    with pytest.raises(ValueError, match="earlier position"):
        grundy.solve(lambda heap: [heap], 2)
    with pytest.raises(ValueError, match="option of heap 0 cannot be negative"):
        grundy.sequence(lambda heap: [heap - 1], 2)


def test_bad_input_has_the_message_of_the_command_line():
    with pytest.raises(ValueError) as refusal:
        grundy.period([2, 0, 7])
    refused = command("period", "2,0,7")
    assert (refused.returncode, refused.stderr) == (2, f"error: {refusal.value}\n")
    for call in [
        lambda: grundy.period([1.5]),
        lambda: grundy.period(None),
        lambda: grundy.sequence("1,2", -1),
        lambda: grundy.solve("nim", 1e30),
        lambda: grundy.sweep(max=500),
        lambda: grundy.sweep(size=3),
        lambda: grundy.plot("1,2", kind="pie"),
    ]:
        with pytest.raises(ValueError):
            call()
    with pytest.raises(grundy.Undecided, match="memory"):
        grundy.sweep(max=20, memory=1 << 20)


def test_results_show_in_a_notebook(tmp_path):
    def rules(heap):
        return range(max(heap - 2, 0), heap)

    page = grundy.period(grundy.Game(rules, name="<b>"), limit=50)._repr_html_()
    assert "&lt;b&gt;" in page and "<img" in page
    picture = grundy.plot(grundy.sweep("2,5,c", c=range(8, 40)), color="c % 7")
    assert picture._repr_png_().startswith(b"\x89PNG")
    picture.save(tmp_path / "periods.svg")
    assert "2,5,c" in (tmp_path / "periods.svg").read_text()


def test_a_long_call_lets_other_threads_run_and_stops_on_ctrl_c():
    def interrupt():
        time.sleep(0.3)
        signal.raise_signal(signal.SIGINT)

    threading.Thread(target=interrupt).start()
    with pytest.raises(KeyboardInterrupt):
        grundy.Sweep(max=36).summary()
