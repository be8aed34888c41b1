"""Rules as data, and the search, the faults and the generator under them."""

import copy
import pickle
from itertools import combinations, product
from random import Random

import pytest
from other_truths import SOLO, MiniSat, must_differ, obeys, regions_in, solo

from sudoku import (
    SearchLimitError,
    SudokuError,
    clashes,
    count_solutions,
    engine,
    examples,
    find_faults,
    generate,
    generator,
    solve,
)
from sudoku.geometry import Unit
from sudoku.variants import Rules, classic, diagonals, jigsaw, king, knight, named, windows

SINGLE = ["diagonals", "knight", "king", "jigsaw:3"]
CASES = [(name, size) for name in SINGLE for size in (6, 9)]
CASES += [("windows", 9), ("diagonals,knight", 9), ("king,windows", 9), ("jigsaw:3,diagonals", 9)]
LINES = classic().units[:18]


def board_with(digits, size=9):
    return [[digits.get((r, c), 0) for c in range(size)] for r in range(size)]


def pairs_of(names, size):
    regions = [unit for unit in named(names, size).units if unit.kind == "region"]
    return must_differ(names, size, {cell: u.number for u in regions for cell in u.cells})


def minisat(size, pairs):
    pytest.importorskip("pysat", reason="MiniSat is missing: pip install -r requirements-dev.txt")
    return MiniSat(size, pairs)


def agree_with_minisat(rules, pairs, seeds):
    """On a new puzzle, on that with givens taken away, and on that with a digit added."""
    sat, counts = minisat(rules.size, pairs), set()
    for seed in seeds:
        rng, puzzle = Random(seed), generate(seed, rules=rules).to_lists()
        [answer] = sat.solutions(puzzle, 2)
        assert obeys(answer, pairs) and solve(puzzle, rules=rules).to_lists() == answer
        cells = list(product(range(rules.size), repeat=2))
        for r, c in rng.sample(cells, 6) + rng.sample([p for p in cells if puzzle[p[0]][p[1]]], 2):
            board = copy.deepcopy(puzzle)
            board[r][c] = 0 if board[r][c] else rng.randint(1, rules.size)
            ours = [grid.to_lists() for grid in engine.solutions(board, 4, rules=rules)]
            theirs = sat.solutions(board, 4)
            assert len({str(grid) for grid in ours}) == len(ours) == len(theirs)
            assert all(obeys(grid, pairs) for grid in ours)
            assert len(ours) == 4 or sorted(ours) == sorted(theirs)
            counts.add(min(len(ours), 2))
    assert {0, 2} <= counts


@pytest.mark.parametrize(("names", "size"), CASES)
def test_peers_and_clashes_are_what_the_rule_says(names, size):
    rules, pairs, rng = named(names, size), pairs_of(names, size), Random(0)
    assert {(a, b) for a in rules.peers for b in rules.peers[a] if a < b} == set(pairs)
    for _ in range(30):
        digits = {cell: rng.randint(1, 3) for cell in rng.sample(list(rules.peers), 6)}
        same = [(a, b) for a, b in pairs if a in digits and digits[a] == digits.get(b)]
        assert clashes(board_with(digits, size), rules=rules) == {c for p in same for c in p}


@pytest.mark.parametrize(("names", "size"), CASES)
def test_minisat_finds_the_same_solutions(names, size):
    agree_with_minisat(named(names, size), pairs_of(names, size), [1])


@pytest.mark.exhaustive
@pytest.mark.parametrize(("names", "size"), CASES)
def test_minisat_finds_the_same_solutions_of_many_more(names, size):
    agree_with_minisat(named(names, size), pairs_of(names, size), range(2, 22))


@pytest.mark.parametrize("seed", range(6))
def test_minisat_agrees_on_a_users_short_units_and_pairs(seed):
    rng, cells = Random(seed), list(product(range(6), repeat=2))
    units = [rng.sample(cells, count) for count in (1, 3, 4)]
    pairs = [rng.sample(cells, 2) for _ in range(5)]
    truth = must_differ("", 6) + pairs + [pair for unit in units for pair in combinations(unit, 2)]
    agree_with_minisat(Rules(6, [*classic(6).units, *units], pairs), truth, [seed])


@pytest.mark.parametrize("size", [4, 6, pytest.param(9, marks=pytest.mark.exhaustive)])
def test_rules_are_refused_just_when_minisat_finds_no_solution(size):
    offered = ["diagonals", "knight", "king", *(["windows"] if size == 9 else ["jigsaw:1"])]
    start = board_with({(size // 2, c): c + 1 for c in range(size)}, size)
    for names in (",".join(some) for n in (1, 2, 3, 4) for some in combinations(offered, n)):
        if minisat(size, pairs_of(names, size)).solutions(start, 1):
            assert len(generate(1, rules=named(names, size))) == size
        else:
            with pytest.raises(SudokuError, match=rf"No {size}x{size} board .* \({names}\)"):
                generate(1, rules=named(names, size))


@pytest.mark.parametrize("names", ["diagonals", "knight", "jigsaw:1"])
def test_every_solution_of_an_empty_board_is_counted(names):
    empty = board_with({}, 4)
    expected = minisat(4, pairs_of(names, 4)).solutions(empty, 1000)
    found = engine.solutions(empty, None, rules=named(names, 4))
    assert len(expected) >= 24 and sorted(grid.to_lists() for grid in found) == sorted(expected)


@pytest.mark.skipif(not SOLO, reason="Solo is missing: apt-get install sgt-puzzles")
@pytest.mark.parametrize(
    ("kind", "size"), [("3x3xdu", 9), ("2x3xdi", 6), ("9jdi", 9), ("6jdi", 6), ("9jx", 9)]
)
def test_solos_puzzles_have_one_solution(kind, size):
    for seed in range(3):
        board, region_of = solo(kind, size, seed)
        names = "diagonals" if "x" in kind[2:] else "classic"
        rules = named(names, size)
        if region_of:
            others = [unit for unit in rules.units if unit.kind != "mini-square"]
            rules = Rules(size, others + regions_in(region_of))
        [answer] = engine.solutions(board, rules=rules)
        assert obeys(answer, must_differ(names, size, region_of))
        assert all(board[r][c] in (0, answer[r][c]) for r, c in rules.peers)
        assert engine.solutions(board) != [answer]


@pytest.mark.parametrize("size", [4, 6, 9])
def test_a_jigsaw_is_connected_irregular_and_quickly_solved(size):
    for seed in range(12):
        rules = jigsaw(seed, size)
        regions = [unit.cells for unit in rules.units if unit.kind == "region"]
        assert len(rules.units) == 3 * size and sorted(sum(regions, ())) == list(rules.peers)
        for region in regions:
            reached = {region[0]}
            for _, (r, c) in product(region, region):
                if any(abs(r - y) + abs(c - x) == 1 for y, x in reached):
                    reached.add((r, c))
            assert len(reached) == size
            assert region not in [unit.cells for unit in classic(size).units]
        assert solve(board_with({}, size), rules=rules, max_steps=2000)


def test_a_seed_always_gives_the_same_jigsaw_and_puzzle():
    def layout(rules):
        numbers = {cell: unit.number for unit in rules.units for cell in unit.cells}
        return "".join(str(numbers[cell]) for cell in sorted(numbers))

    seven = "111222333111222233141523333441525566444555566444566666777788889778889889777999999"
    assert layout(jigsaw(7)) == layout(jigsaw("7")) == seven
    assert layout(jigsaw("spring", 6)) == "111122134442133422335442355566556666"
    assert generate(1, rules=knight(6)).to_line() == "..642.4..........3.5...6............"
    assert len({jigsaw(seed) for seed in (1, -1, 2)}) == 3


def test_a_search_that_is_stuck_starts_again():
    rules, board = jigsaw(3), board_with({(0, 0): 1})
    plain = engine.Search(board, 1, 20_000, variant=rules)
    with pytest.raises(SearchLimitError):
        plain.run()
    assert solve(board, rules=rules, max_steps=20_000)[0][0] == 1


def test_giving_up_is_not_called_no_solution(monkeypatch):
    impossible = named("knight,king,windows")
    assert solve(examples.EMPTY, rules=impossible) is None
    with pytest.raises(SearchLimitError):
        solve(examples.EMPTY, rules=impossible, max_steps=5)
    monkeypatch.setattr(generator, "GUESSES_ON_RULES", 5)
    with pytest.raises(SudokuError, match="gave up .* cannot tell"):
        generate(rules=named("jigsaw:gives-up"))


@pytest.mark.parametrize("cell", [10, -1, "w", None, True])
def test_bad_data_has_no_solution(cell):
    assert count_solutions(board_with({(0, 0): cell}), rules=king()) == 0


def test_classic_rules_are_the_classic_path():
    written_out = Rules(9, [set(unit.cells) for unit in reversed(classic().units)])
    for rules in (classic(), written_out):
        assert generate(1, difficulty="medium", rules=rules) == generate(1, difficulty="medium")
        assert solve(examples.EMPTY, rules=rules) == solve(examples.EMPTY)


def test_faults_name_the_rule():
    def said(rules, *cells):
        faults = find_faults(board_with(dict.fromkeys(cells, 5)), rules=rules)
        return [str(fault).partition(":")[0] for fault in faults]

    assert said(diagonals(), (0, 8), (8, 0)) == ["diagonal 2 repeats 5"]
    assert said(windows(), (1, 5), (3, 7)) == ["window 2 repeats 5"]
    assert said(knight(), (2, 2), (3, 4)) == ["two 5s are a knight's move apart"]
    assert said(king(), (2, 2), (3, 3)) == ["two 5s are a king's move apart"]
    assert said(king(), (2, 2), (2, 3)) == ["row 3 repeats 5"]
    own = Rules(9, [[(0, 0), (8, 7), (4, 3)]], [[(1, 1), (7, 5)]])
    assert said(own, (0, 0), (8, 7), (0, 1)) == ["group 1 repeats 5"]
    assert said(own, (1, 1), (7, 5)) == ["two 5s are a pair that may not match"]


def test_rules_are_a_value():
    rules = diagonals() + knight() + diagonals()
    assert rules.peers and rules.name == "diagonals,knight"
    assert {rules, named("Diagonals, knight"), pickle.loads(pickle.dumps(rules))} == {rules}
    with pytest.raises(AttributeError):
        rules.size = 6
    with pytest.raises(TypeError):
        rules.peers[0, 0] = frozenset()


def test_combined_units_keep_names_of_their_own():
    first, second = (Rules(9, [[(0, 0), (n, n), (8, 7)]]) for n in (4, 5))
    rules = jigsaw(1) + jigsaw(3) + windows() + first + second
    assert len(set(map(str, rules.units))) == len(rules.units) == 18 + 9 + 9 + 4 + 2


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: Rules(9, [[(0, 0)], [(0, 9)]]), r"units\[1\] holds \(0, 9\), which is off"),
        (lambda: Rules(9, [Unit("cage", 1, ((-1, 0),))]), "off the board"),
        (lambda: Rules(9, [[(0, 0), [0, 0]]]), r"\(0, 0\) twice"),
        (lambda: Rules(6, [[(r, c) for r in range(4) for c in range(2)]]), "has 8 cells"),
        (lambda: Rules(9, [[]]), "has 0 cells"),
        (lambda: Rules(9, [(0, 0), (1, 1)]), r"holds 0, which is not a .* outer list"),
        (lambda: Rules(9, [[(0.5, 1)]]), r"not a \(row, column\) cell"),
        (lambda: Rules(9, None), "units should be a list"),
        (lambda: Rules(9, LINES, [[(0, 0), (0, 0)]]), r"pairs\[0\] holds .* twice"),
        (lambda: Rules(9, LINES, [[(0, 0), (0, 1), (0, 2)]]), "A pair is two cells"),
        (lambda: Rules(5, []), "4, 6, 9 or 16"),
        (lambda: knight("9"), "whole number"),
        (lambda: windows(6), "only a 9x9"),
        (lambda: jigsaw(None), "A seed"),
        (lambda: king(6) + king(9), "sizes 6 and 9"),
        (lambda: named("jigsaw"), "jigsaw:SEED"),
        (lambda: named("king,killer"), "no rules called 'killer'"),
        (lambda: solve(examples.CLASSIC, rules=king(6)), "for a 6x6 board, but this one is 9x9"),
        (lambda: find_faults(examples.CLASSIC, rules=classic(6)), "for a 6x6 board"),
        (lambda: solve(examples.CLASSIC, rules=king), "takes a Rules value"),
        (lambda: generate(size=9, rules=king(6)), "for a 6x6 board"),
        (lambda: generate(difficulty="easy", rules=king()), "only for classic rules"),
    ],
)
def test_bad_rules_are_refused_with_the_cause(make, cause):
    with pytest.raises(SudokuError, match=cause):
        make()


def test_min_givens_holds_under_other_rules():
    assert generate(1, min_givens=40, rules=windows()).to_line().count(".") == 41
