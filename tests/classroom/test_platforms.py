"""The editions for a browser and for Colab. tests/browser/test_site_live.py runs the site."""

import json
import re
import sys
import zipfile
from functools import partial
from types import SimpleNamespace

import pytest
from learner import COURSE

from sudoku import examples
from sudoku.cli.site import SITE_PYTHON
from sudoku.course.notebook import Cell, read_notebook
from sudoku.course.rewording import reword
from sudoku.course.staging import write_files
from sudoku.display import beyond, plots
from sudoku.files import companion_files
from sudoku.publish import in_browser, static_site
from sudoku.publish.answering import fill_in_answers
from sudoku.publish.colab import WHEEL, wheel_address
from sudoku.publish.editions import edition

NOTEBOOKS = [*COURSE.lesson_files.values(), *companion_files()]


def prose(*changes):
    cells = (cell for path in NOTEBOOKS for cell in edition(COURSE, path, *changes).cells)
    return [cell.source for cell in cells if cell.cell_type == "markdown"]


def test_every_passage_that_is_replaced_is_still_in_its_cell():
    cells = [cell for path in NOTEBOOKS for cell in read_notebook(path).cells]
    tables = [(c, table) for c in cells for table in c.metadata.get("wording", {}).values()]
    assert tables and [old for c, table in tables for old in table if old not in c.source] == []


@pytest.mark.parametrize(
    ("place", "untrue"),
    [("browser", r"■(?!\*\* button cannot)|Interrupt"), ("colab", r"Kernel →|Run →|\[\*\]")],
)
def test_no_lesson_says_what_is_untrue_there(place, untrue):
    words = re.compile(rf".*({untrue}|JupyterLab|terminal|`sudoku \w|bug icon|start\.py).*")
    texts = prose(partial(reword, COURSE, place))
    assert [found[0] for found in map(words.search, texts) if found] == []


def test_matplotlib_is_fetched_for_a_cell_that_draws_and_not_for_an_import():
    names = [n for n in (*plots.__all__, *beyond.__all__) if n.islower()]
    others = [name for name in names if not in_browser.DRAWS.match(f"shown = {name}(board)")]
    assert others == ["neighbours_in", "run_search"]
    setups = "\n".join(
        c.source for path in NOTEBOOKS for c in edition(COURSE, path).tagged("setup")
    )
    assert not any(map(in_browser.DRAWS.match, setups.splitlines()))


def test_a_second_build_follows_the_course_and_removes_only_its_own_files(build, tmp_path):
    out = tmp_path / "out"
    assert "Worked copies: 02, 03, 04." in build("--lesson=2,3,4").stdout
    (out / "CNAME").write_text("mine")
    (tmp_path / "course.toml").write_text(
        'title = "<CS 2>"\n[lessons.02]\nsolutions = false\n'
        "[lessons.03]\npoints = { mini_square = 9 }\n[lessons.04]\n"
    )
    assert "Worked copies: 04." in build("--lesson=2,3,4").stdout
    assert [path.name[:2] for path in out.rglob("solutions/*")] == ["04"]
    (wheel,) = out.rglob("sudoku_course*.whl")
    course = json.loads(zipfile.ZipFile(wheel).read("sudoku/_course/sudoku-course.json"))
    assert "02" in course["without_solutions"] and (out / "CNAME").read_text() == "mine"
    page = (out / "index.html").read_text(encoding="utf-8")
    assert "<h1>&lt;CS 2&gt;</h1>" in page and page.count("Worked copy") == 1
    assert "<aside" not in (out / "slides" / "04_boolean_zen.html").read_text(encoding="utf-8")
    for link in re.findall(r'href="([^"]*(?:ipynb|slides/[^"]*))"', page):
        assert (out / link.replace("notebooks/index.html?path=", "files/")).is_file()


@pytest.mark.parametrize(
    ("opening", "line"),
    [
        (
            "**Is `a < b`\nin [a set](02_sets.ipynb)?** Read on.",
            "Is <code>a &lt; b</code> in a set?",
        ),
        (
            "![A board](b.png)\n\n---\n\nNo question. 1 < 2 & {so}",
            "No question. 1 &lt; 2 &amp; {so}",
        ),
        ("<details><summary>Answer</summary>\n\nFolded away.\n\n</details>", ""),
    ],
)
def test_the_first_page_has_the_opening_of_a_teachers_lesson(opening, line, build, tmp_path):
    lesson = read_notebook(COURSE.lesson_files["02"])
    lesson.cells[0].source = f"# Mine\n\n{opening}"
    note = Cell("markdown", "For me alone.", metadata={"slideshow": {"slide_type": "notes"}})
    lesson.cells.insert(0, note)
    course = b'[lessons.02]\nnotebook = "mine.ipynb"\n[lessons.08]'
    write_files(tmp_path, {"mine.ipynb": bytes(lesson), "course.toml": course})
    build("--lesson=2,8")
    page = (tmp_path / "out" / "index.html").read_text(encoding="utf-8")
    assert re.findall(r"</h3>\n<p>(.*)</p>", page) == [line, "Is this board valid? Is it solved?"]
    assert re.findall(r"(\d+) points", page) == ["10", "20"] and "<table" in page


def test_the_sites_slides_have_the_sites_wording(build, tmp_path):
    build("--lesson=6")
    slides = (tmp_path / "out" / "slides" / "06_testing.html").read_text(encoding="utf-8")
    assert "breakpoint()" in slides and "bug icon" not in slides


def test_a_site_does_not_replace_somebody_elses_page(build, tmp_path):
    write_files(tmp_path / "out", {"index.html": b"mine"})
    assert "is not from an earlier site" in build("--lesson=0").stderr
    assert [(p.name, p.read_text()) for p in (tmp_path / "out").iterdir()] == [
        ("index.html", "mine")
    ]


def test_a_site_says_when_its_python_is_newer_than_the_graders(build, monkeypatch):
    for version, is_said in ((3, 9), False), ((3, 99), True):
        monkeypatch.setattr(sys.modules["sudoku.cli.site"], "SITE_PYTHON", version)
        assert ("newer than this one" in build("--lesson=0").stdout) == is_said


def test_the_sites_python_is_the_kernels():
    constants = pytest.importorskip("jupyterlite_pyodide_kernel.constants")
    assert "{}.{}".format(*SITE_PYTHON) == constants.PYODIDE_PYTHON_VERSION


def test_a_site_says_what_it_lacks(build, monkeypatch):
    assert "has no pyodide.mjs" in build("--pyodide=.").stderr
    monkeypatch.setattr(static_site.util, "find_spec", lambda name: None)
    assert "pip install" in build().stderr


@pytest.mark.parametrize(
    ("given", "address"),
    [
        ("https://example.org/cs%202/", f"https://example.org/cs%202/{WHEEL}"),
        (f"https://example.org/{WHEEL}?a=1&b=2", f"https://example.org/{WHEEL}?a=1&b=2"),
        ('https://example.org/$x {y}"`', f"https://example.org/%24x%20%7By%7D%22%60/{WHEEL}"),
    ],
)
def test_the_wheels_address_stays_text(given, address):
    assert wheel_address(given) == address


@pytest.mark.parametrize("given", ["", "example.org", "https://[", "https://example.org/my.whl"])
def test_an_address_that_cannot_work_is_refused(given, command, tmp_path):
    assert command("handout", "out", "--colab", given).returncode == 2
    assert not (tmp_path / "out").exists()


def test_a_colab_notebook_is_graded_with_no_remark_on_its_first_cell(command, cli, tmp_path):
    command("handout", "out", "--lesson=0", "--colab=https://example.org")
    lesson = read_notebook(tmp_path / "out" / "00_start_here.ipynb")
    assert f'--no-deps "https://example.org/{WHEEL}"' in lesson.cells[0].source
    assert (tmp_path / "out" / WHEEL).is_file()
    fill_in_answers(COURSE, lesson)
    (tmp_path / "ada.ipynb").write_bytes(bytes(lesson))
    (graded,) = json.loads(cli("grade", "ada.ipynb", "--json").stdout)["submissions"]
    assert (graded["score"], graded["notes"], graded["flags"]) == (10, [], [])


def test_a_widget_passes_on_what_colab_needs(monkeypatch):
    from sudoku.display.widgets import base, play

    shown, url = [], "https://example.org/manager.js"
    colab = SimpleNamespace(_widgets=SimpleNamespace(_installed_url=url))
    colab.enable_custom_widget_manager = lambda: None
    monkeypatch.setitem(sys.modules, "google.colab.output", colab)
    monkeypatch.setattr(base, "display", lambda data, raw, metadata=None: shown.append(metadata))
    play(examples.SMALL)._ipython_display_()
    assert shown[1][base.VIEW]["colab"] == {"custom_widget_manager": {"url": url}}
