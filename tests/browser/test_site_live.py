"""`sudoku site` in Chromium, with a local Pyodide and no other host to be reached."""

import json
import re
import shutil
import subprocess
import sys

import pytest
from drawn import notebook_of
from jupyter_lab import PATIENCE
from jupyter_lite import NO_OTHER_HOST, PYODIDE, SiteNotebook, build, serve, text_of
from learner import COURSE, in_lesson

from sudoku.course.notebook import Cell, Notebook, read_notebook
from sudoku.display.widgets.base import VIEW
from sudoku.publish.answering import fill_in_answers

pytestmark = pytest.mark.site

FIRST = COURSE.lesson_files["00"]
COPY = f"{FIRST.stem} (1).ipynb"
OLD_UPDATE_CELL = "from sudoku.classroom.publish.in_browser import update_lessons\nupdate_lessons()"
RIGHT = "def blanks_in(unit):\n    return unit.count(0)  # Zoë's"
STARTED_COMPILED = "import json, os\njson.__file__.endswith('c'), os.path.isfile(sudoku.__cached__)"
COLOUR = r"\x1b\[[\d;]*m"


@pytest.fixture(scope="module")
def visitor(browser, tmp_path_factory):
    """A page, the folder that is served, and the site's address."""
    pytest.importorskip("jupyterlite_pyodide_kernel", reason="pip install -r requirements-site.txt")
    if not PYODIDE.is_dir():
        pytest.skip("There is no local Pyodide: run .ci/pyodide")
    path = shutil.which("chromium") or shutil.which("chromium-browser")
    root, asked = tmp_path_factory.mktemp("www"), []
    with (
        serve(root, "max-age=600") as (url, _),
        browser.browser_type.launch(executable_path=path, args=NO_OTHER_HOST) as offline,
    ):
        context = offline.new_context(viewport={"width": 1200, "height": 1000})
        context.set_default_timeout(PATIENCE * 1000)
        page = context.new_page()
        page.context.on("request", lambda request: asked.append(request.url))
        page.asked = asked
        page.on("dialog", lambda dialog: dialog.accept())
        yield page, root, url
    assert [a for a in asked if not a.startswith(("blob:", "data:", url.split("cs2")[0]))] == []


def grade(path):
    command = [sys.executable, "-m", "sudoku", "grade", path, "--json"]
    done = subprocess.run(command, stdout=subprocess.PIPE, cwd=path.parent)
    return json.loads(done.stdout)["submissions"][0]["score"]


@pytest.fixture(scope="module")
def lesson(visitor):
    """Lesson 00, opened from the first page."""
    page, root, url = visitor
    build(root, "--lesson=00")
    page.goto(url)
    page.get_by_role("link", name="Start with lesson 00").click()
    opened = SiteNotebook(page)
    assert opened.said("setup") == "Welcome! Everything is working.\n"
    notice(page, "storage").get_by_role("button").click()
    return opened


def test_one_lesson_from_the_first_page_to_the_grader(visitor, lesson, tmp_path):
    page = visitor[0]
    lesson.said("blanks-stub", "def blanks_in(unit):\n    return 9")
    assert "You count every cell" in lesson.said("blanks-check")
    lesson.show("from sudoku import practice, ready, step_through\nstep_through(blanks_in)")
    lesson.show("practice('board')")
    lesson.said("blanks-stub", "def blanks_in(unit):\n    while True:\n        pass")
    assert "not yet" in lesson.said("blanks-check")
    deep = "def f(): f()\ntry: f()\nexcept RecursionError: blanks_in([0])"
    said = lesson.said("tools", f"from sudoku import time_limit\ntime_limit(0.2)\n{deep}")
    assert "Your code was stopped" in said and "in blanks_in" in said
    lesson.said("blanks-stub", RIGHT)
    assert "passed (3 of 3 points)" in lesson.said("blanks-check")

    game = lesson.show("game = play(examples.SMALL)\ngame")
    before = lesson.said("tools", "game.board")
    game.locator(".sk-cell").filter(has_not_text=re.compile(r"\d")).first.click()
    page.keyboard.press("1")
    assert any(lesson.said("tools") != before for _ in range(20))
    plot = "from sudoku.display.plots import plot_search_tree\nplot_search_tree()"
    assert "There is no picture" in lesson.said("tools", plot)
    assert any("matplotlib-3" in address for address in page.asked)

    lesson.write("tools", "")
    assert grade(lesson.download(tmp_path)) == 3
    assert "restart, and run all cells" in lesson.said("tools", "ready()")
    assert re.search(r"00.* 3 of 10", lesson.said("tools", "import sudoku\nsudoku.contents()"))


@pytest.mark.exhaustive
def test_work_is_kept_through_a_rebuild(visitor, lesson, expect, tmp_path):
    page, root, url = visitor
    lesson.write("blanks-stub", RIGHT)
    downloaded = lesson.download(tmp_path)
    lesson.write("own-words", "Saved by itself.")
    lesson.wait_until_saved()
    lesson.wait_until_compiled()

    changed = read_notebook(FIRST)
    changed.cells[0].source += "\n\nA new sentence."
    (tmp_path / "mine.ipynb").write_bytes(bytes(changed))
    course = '[lessons.00]\nnotebook = "mine.ipynb"\npoints = { blanks_in = 5 }'
    (tmp_path / "course.toml").write_text(course)
    wheels = sorted(root.rglob("wheels/*"))
    build(root, "--lesson=00", f"--course={tmp_path / 'course.toml'}")
    assert not list(root.rglob("solutions/*.ipynb")) and sorted(root.rglob("wheels/*")) == wheels

    # The cache still has the first build's settings. Work comes back with the lesson open.
    tree = page.context.new_page()
    tree.goto(f"{url}jupyter/tree/index.html")
    expect(notice(tree, "build")).to_contain_text("Reload this page")
    upload(tree, shutil.copy(downloaded, tmp_path / COPY))
    expect(tree.locator(".jp-DirListing-item", has_text=COPY)).to_be_visible()
    upload(tree, downloaded)
    tree.get_by_role("button", name="Overwrite").click()
    assert "Saved by itself." in stored(tree, notice(tree, "replaced").locator("a").inner_text())
    lesson.write("tools", "# typed at that moment")
    expect(notice(page, "reloaded")).to_contain_text("is kept as backups/")
    lesson.command("docmanager:save")
    assert "Zoë's" in stored(page) and "Saved by itself." not in stored(page)

    # This browser has kept the your_work.ipynb of a site in format version 2.
    cells = [Cell("markdown", "# Your work"), Cell("code", OLD_UPDATE_CELL)]
    kept = json.loads(bytes(Notebook("", cells, {"kernelspec": {"name": "python"}})))
    save = "content => jupyterapp.serviceManager.contents.save('your_work.ipynb', content)"
    tree.evaluate(save, {"type": "notebook", "format": "json", "content": kept})
    your_work = SiteNotebook(tree, f"{url}jupyter/notebooks/index.html?path=your_work.ipynb")
    tree.wait_for_function(f"{your_work.PANEL}.model.toString().includes('sudoku.publish')")
    said = your_work.said("cell-1")
    assert f"Updated {FIRST.name}" in said and f"Updated {COPY}" in said
    assert "(5 of 5 points)" in your_work.said(
        "cell-1", f"{RIGHT}\nimport sudoku\nsudoku.check(blanks_in)"
    )
    assert your_work.said("cell-1", STARTED_COMPILED) == "(True, True)"
    assert "self.scan_once(s, idx)" in re.sub(
        COLOUR, "", your_work.said("cell-1", "json.loads('{')")
    )
    tree.close()
    expect(page.get_by_text("A new sentence.").last).to_be_visible()
    lesson.write("tools", "# after the merge")
    assert all(
        text in read(lesson.download(tmp_path)) for text in (RIGHT[-5:], "A new", "after the")
    )
    assert page.locator(".jp-Dialog").count() == 0


def read(path):
    return path.read_text(encoding="utf-8")


def notice(page, subject):
    return page.locator(f"#sudoku-notices [data-subject={subject}]")


def upload(page, path):
    with page.expect_file_chooser() as chooser:
        page.get_by_text("Upload", exact=True).click()
    chooser.value.set_files(path)


def stored(page, name=FIRST.name):
    get = "window.jupyterapp.serviceManager.contents.get(name, {format: 'json', content: true})"
    return page.evaluate(f"async name => JSON.stringify((await {get}).content)", name)


def test_a_student_is_told_what_is_not_working(visitor, expect):
    page, root, url = visitor
    if not (root / "cs2").exists():
        build(root, "--lesson=00")
    with page.context.browser.new_context(service_workers="block") as private:
        private.route("**/pyodide.mjs", lambda route: route.abort())
        private.add_init_script("delete Navigator.prototype.serviceWorker")
        tab = private.new_page()
        tab.goto(f"{url}jupyter/notebooks/index.html?path={FIRST.name}")
        expect(notice(tab, "python")).to_contain_text("could not be fetched from 127.0.0.1")
        expect(notice(tab, "files")).to_contain_text("cannot see your files")
        expect(notice(tab, "storage")).to_contain_text("seven days")


@pytest.mark.exhaustive
@pytest.mark.parametrize("is_cached", [True, False])
def test_an_open_tab_restarts_after_a_rebuild(visitor, is_cached):
    page, root, url = visitor
    build(root, "--lesson=00")
    with page.context.browser.new_context() as context:
        tab = context.new_page()
        tab.set_default_timeout(PATIENCE * 1000)
        lesson = SiteNotebook(tab, f"{url}jupyter/notebooks/index.html?path={FIRST.name}")
        lesson.said("setup")
        build(root, "--lesson=00,01")
        if not is_cached:
            context.new_cdp_session(tab).send("Network.clearBrowserCache")
        tab.evaluate(f"{lesson.PANEL}.sessionContext.restartKernel()")
        assert lesson.said("setup").startswith("Welcome! Everything is working.")


@pytest.mark.exhaustive
@pytest.mark.parametrize(
    ("script", "policy"), [("delete WorkerGlobalScope.prototype.caches", ""), ("", "'self'")]
)
def test_python_starts_again_where_compiled_code_cannot_be_used(visitor, script, policy):
    page, root, _ = visitor
    build(root, "--lesson=00")
    loader = next(root.rglob("course/python.js"))
    loader.write_text(f"{script};\n{read(loader)}", encoding="utf-8")
    with serve(root, policy=policy) as (url, _), page.context.browser.new_context() as context:
        context.set_default_timeout(PATIENCE * 1000)
        address = f"{url}jupyter/notebooks/index.html?path={FIRST.name}"
        lesson = SiteNotebook(context.new_page(), address)
        lesson.said("setup")
        if policy:
            lesson.wait_until_compiled()
        lesson.page.evaluate(f"{lesson.PANEL}.sessionContext.restartKernel()")
        said = lesson.said("setup", f"import sudoku\n{STARTED_COMPILED}")
        assert said == f"(False, {bool(policy)})"


@pytest.fixture(scope="module")
def kernel(visitor):
    """The lessons take turns in one page, since a kernel is slow to start."""
    page, root, url = visitor
    build(root)
    page.context.new_cdp_session(page).send("Network.clearBrowserCache")  # of other tests' builds
    return SiteNotebook(page, f"{url}jupyter/notebooks/index.html?path=your_work.ipynb")


@pytest.mark.exhaustive
def test_ready_knows_a_fresh_run_in_the_browser(visitor):
    page, root, url = visitor
    build(root, "--lesson=08")
    name = COURSE.lesson_files["08"].name
    lesson = SiteNotebook(page, f"{url}jupyter/notebooks/index.html?path={name}")
    lesson.command("notebook:run-all-cells")
    assert lesson.said("ready").startswith("Not ready yet: 0 of 20 points")


@pytest.mark.exhaustive
@pytest.mark.parametrize("number", COURSE.lesson_files)
def test_every_lesson_runs_and_earns_what_the_grader_gives(number, visitor, kernel, tmp_path):
    page, root, _ = visitor
    notebook = read_notebook(next(root.rglob(f"files/{number}_*.ipynb")))
    fill_in_answers(COURSE, notebook)
    kernel.run([kind for kind, _ in kernel.sources()].index("code"), "%reset -f in\n%reset -f")
    page.evaluate(f"text => {kernel.PANEL}.model.fromString(text)", bytes(notebook).decode())
    kernel.wait_until_saved()
    kernel.command("notebook:run-all-cells")
    cells = [cell for cell in kernel.json() if cell["cell_type"] == "code"]
    outputs = [output for cell in cells for output in cell["outputs"]]
    assert [out for out in outputs if out["output_type"] == "error"] == []
    text, total = "\n".join(map(text_of, cells)), sum(e.points for e in in_lesson(number))
    (tmp_path / "outputs.txt").write_text(text, encoding="utf-8")  # to read after a failure
    assert f"Lesson {number}: {total:g} of {total:g} points" in text
    assert "so it was stopped" not in text and "Cannot tell how" not in text
    widgets = sum(VIEW in output.get("data", {}) for output in outputs)
    page.wait_for_function(
        "n => document.querySelectorAll('.sudoku-live').length == n", arg=widgets
    )
    assert grade(kernel.download(tmp_path)) == total


@pytest.mark.exhaustive
@pytest.mark.parametrize("number", ["08", "11"])
def test_a_variant_runs_in_the_browser_with_no_key(number, visitor, tmp_path):
    page, root, url = visitor
    (tmp_path / "course.toml").write_text(f"lessons.{number}.variant = 2")
    build(root, f"--lesson={number}", f"--course={tmp_path / 'course.toml'}")
    context = page.context.browser.new_context()  # with no earlier copy of the lesson
    context.set_default_timeout(PATIENCE * 1000)
    name = COURSE.lesson_files[number].name
    lesson = SiteNotebook(context.new_page(), f"{url}jupyter/notebooks/index.html?path={name}")
    for cell in notebook_of(number, 2, answered=True).tagged("exercise"):
        lesson.write(cell.id, cell.source)
    lesson.command("notebook:run-all-cells")
    outputs = [output for cell in lesson.json() for output in cell.get("outputs", ())]
    assert [out for out in outputs if out["output_type"] == "error"] == []
    assert f"Lesson {number}: 20 of 20 points" in lesson.said("progress")
    context.close()
