from sudoku.course.fingerprints import fingerprint, release_1
from sudoku.course.notebook import read_notebook


def test_the_table_is_that_of_the_released_notebooks(released):
    for kind, folder in ("learner", "notebooks"), ("worked", "notebooks/solutions"):
        assert release_1()[kind] == {
            path.name[:2]: {cell.id: fingerprint(cell.source) for cell in read_notebook(path).cells}
            for path in (released / folder).glob("*.ipynb")
        }


def test_an_editors_changes_do_not_count_but_an_indent_does():
    assert fingerprint("if a:\n  b") == fingerprint("\nif a:  \r\n  b\r\n\r\n")
    assert fingerprint("if a:\n  b\n  c") != fingerprint("if a:\n  b\nc")
