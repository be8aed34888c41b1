import io

import pytest

from sudoku import generate, load_all


@pytest.mark.parametrize("layout", ["line", "rows", "grid"])
def test_text_loads_again_and_starts_with_the_seeds_puzzle(command, layout):
    done = command("generate", "-n", 3, "--seed", 5, "--size", 6, "--format", layout, "-o", "-")
    puzzles = load_all(io.StringIO(done.stdout))
    assert (len(set(puzzles)), puzzles[0], done.stderr) == (3, generate(5, 6), "")


def test_without_a_seed_it_names_the_one_that_it_chose(command):
    done = command("generate")
    assert done.stdout.strip() == generate(done.stderr.split()[-1]).to_line()


def test_no_puzzle_is_made_twice(command):
    made = command(
        "generate", "-n", 300, "--size", 4, "--min-givens", 15, "--seed", 1
    ).stdout.split()
    assert len(made) == len(set(made)) == 300


@pytest.mark.parametrize("name, start", [("set.txt", b""), ("set.PDF", b"%PDF")])
def test_a_file_is_replaced_only_with_force(command, tmp_path, name, start):
    (tmp_path / name).write_bytes(b"mine")
    done = command("generate", "-o", name)
    assert (done.returncode, (tmp_path / name).read_bytes()) == (2, b"mine")
    assert "--force" in done.stderr
    assert command("generate", "-o", name, "--force", "--seed", 1).returncode == 0
    assert (tmp_path / name).read_bytes().startswith(start or generate(1).to_line().encode())


@pytest.mark.parametrize(
    "args, cause",
    [
        ("-o . --force", "is a folder"),
        ("-o nowhere/a.txt", "no folder"),
        ("-o a.txt -d evil", "easy, medium"),
        ("-o a.txt --title Quiz", "for a PDF"),
        ("-o a.pdf --per-page 3", "1, 2, 4 or 6"),
        ("-o a.pdf --paper a3", "a4 or letter"),
    ],
)
def test_a_bad_request_says_why_and_writes_nothing(command, tmp_path, args, cause):
    done = command("generate", *args.split())
    assert (done.returncode, list(tmp_path.iterdir())) == (2, [])
    assert cause in done.stderr
