"""The course as a static site: a first page, the slides, and JupyterLite in the folder jupyter/."""

import hashlib
import io
import json
import shutil
import subprocess
import sys
import tempfile
import zipfile
from collections.abc import Sequence
from functools import partial
from importlib import import_module, metadata, util
from itertools import pairwise, takewhile
from pathlib import Path

from markdown_it import MarkdownIt

from sudoku import draw, examples
from sudoku.course import Course
from sudoku.course.notebook import Cell, Notebook, parse_notebook, read_notebook
from sudoku.course.rewording import reword
from sudoku.course.staging import staged, write_files
from sudoku.course.syllabus import FILE_NAME
from sudoku.errors import SudokuError
from sudoku.files import CONTENTS, NOTEBOOKS, PLANS, Files
from sudoku.geometry import peers
from sudoku.publish import in_browser
from sudoku.publish.bundle import zipped
from sudoku.publish.decks import Deck
from sudoku.publish.editions import drop_links
from sudoku.publish.leaks import for_students
from sudoku.publish.student_pack import student_pack
from sudoku.publish.templating import render

BUILT = ".sudoku-site"  # lists the files of the last build, which are all that the next may replace

# They come from this machine, so that the widgets' Python agrees with their front ends.
_PACKAGES = "comm", "ipywidgets", "anywidget", "psygnal", "typing_extensions", "charset_normalizer"
_FRONT_ENDS = (
    "@jupyterlite/pyodide-kernel-extension",
    "@jupyter-widgets/jupyterlab-manager",
    "anywidget",
)
_FROM_THE_KERNEL = "../../../.."  # it runs in extensions/@jupyterlite/NAME/static/
_APPS = "notebooks", "tree", "edit"
_SCRIPTS = Path(__file__).with_name("static")
_SCRIPT_TAG = b'<script type="module" src="../course/course.js"></script></body>'
_SETTINGS = {"@jupyterlab/docmanager-extension:plugin": {"autosaveInterval": 5}}
_AS_WORDS = {"text": "{}", "code_inline": "`{}`", "softbreak": " ", "hardbreak": " "}
_KERNEL = {"name": "python", "display_name": "Python (Pyodide)", "language": "python"}


def build_site(
    course: Course,
    folder: Path,
    paths: Sequence[Path],
    solutions: bool | None,
    pyodide: Path | None,
) -> Files:
    """Write the site in place of any that was built there, and return the course's part of it."""
    if not PLANS.is_file():
        raise SudokuError("A site is made from the whole course, and this is a student's handout.")
    if not util.find_spec("jupyterlite_pyodide_kernel"):
        raise SudokuError(
            "A site needs JupyterLite, which is not installed. Install the package again with its "
            "[site] extra. Or, in the course's folder, run: "
            f'"{sys.executable}" -m pip install -r requirements-site.txt'
        )
    if folder.is_file():
        raise SudokuError(f"{folder} is a file. Name a folder.")
    if pyodide and not (pyodide / "pyodide.mjs").is_file():
        raise SudokuError(f"{pyodide} has no pyodide.mjs. Name the folder of an unpacked Pyodide.")
    in_a_browser = partial(reword, course, "browser")
    contents, _, wheel = student_pack(course, paths, solutions, in_a_browser, _use_pyodide)
    contents = {n: content for n, content in contents.items() if n != FILE_NAME}
    contents |= _worked_copies(course, paths, solutions) | {in_browser.YOUR_WORK: _your_work()}
    packages = {"sudoku_course": _with_start_up(wheel)} | {n: _installed(n) for n in _PACKAGES}
    wheels = {f"wheels/{name}-0-py3-none-any.whl": data for name, data in packages.items()}
    scripts = {f"course/{path.name}": path.read_bytes() for path in _SCRIPTS.glob("*.js")}
    files = {f"jupyter/{name}": content for name, content in (wheels | scripts).items()}
    files |= {".nojekyll": b"", "index.html": _first_page(course, paths, contents)}
    for path in paths:
        files[f"slides/{path.stem}.html"] = Deck(course, path, "browser").page(notes=False)
    with staged(folder) as stage:
        addresses = [_address(name, content) for name, content in wheels.items()]
        jupyter = stage.path.resolve() / "jupyter"
        _build_jupyterlite(jupyter, contents, addresses, pyodide, course.syllabus.title)
        write_files(stage.path, files)
        new, listed = _files_in(stage.path), folder / BUILT
        old = set(listed.read_text(encoding="utf-8").splitlines()) if listed.exists() else set()
        if theirs := sorted(name for name in new - old if (folder / name).exists()):
            raise SudokuError(
                f"{folder / theirs[0]} is not from an earlier site, so nothing was written. "
                "Move it away, or choose another folder."
            )
        stage.remove.extend((old - new) & _files_in(folder))
        (stage.path / BUILT).write_text("\n".join(sorted(new)), encoding="utf-8")
    return contents | files


def _worked_copies(course: Course, paths: Sequence[Path], solutions: bool | None) -> Files:
    """Those that may be shown, and that are still true of the lesson as the course has it."""
    syllabus = for_students(course, [path.name[:2] for path in paths], solutions).syllabus
    changed = (e for e in course.as_written if syllabus.skips(e) or syllabus.points_for(e))
    left_out = syllabus.hidden | {e.lesson for e in (*changed, *course.own, *course.drawn)}
    copies = {}
    for path in paths:
        worked = NOTEBOOKS / "solutions" / path.name
        if path.name[:2] not in left_out and course.as_taught(path) == path and worked.is_file():
            copies[f"solutions/{path.name}"] = read_notebook(worked, outputs=True)
    for notebook in copies.values():
        drop_links(notebook, keep={copy.name for copy in copies.values()})
        reword(course, "browser", notebook)
        _use_pyodide(notebook)
    return {name: bytes(notebook) for name, notebook in copies.items()}


def _use_pyodide(notebook: Notebook) -> None:
    notebook.metadata = (notebook.metadata or {}) | {"kernelspec": _KERNEL}


def _your_work() -> bytes:
    code = f"from {in_browser.__name__} import update_lessons\n\nupdate_lessons()"
    cells = [Cell("markdown", render("your_work.md").decode()), Cell("code", code)]
    return bytes(Notebook(in_browser.YOUR_WORK, cells, {"kernelspec": _KERNEL}))


def _first_page(course: Course, paths: Sequence[Path], contents: Files) -> bytes:
    found = (parse_notebook(n, content) for n, content in contents.items() if n.endswith(".ipynb"))
    notebooks = [notebook for notebook in found if notebook]
    titles = {notebook.name: notebook.title for notebook in notebooks}
    titles[CONTENTS.name] = "Your points so far, and what is next"
    lines = {notebook.name: _opening(notebook) for notebook in notebooks}
    board = draw(examples.CLASSIC, shade=peers((4, 4)), caption="Which digit fits in the centre?")
    return render("site.html", course=course, paths=paths, titles=titles, lines=lines, board=board)


def _opening(notebook: Notebook) -> str:
    """The words of the first paragraph, up to the end of any question that it asks."""
    cells = takewhile(lambda cell: cell.cell_type != "code", notebook.cells)
    text = "\n\n".join(cell.source for cell in cells if "header" not in cell.tags)
    before_any_fold = takewhile(lambda token: token.type != "html_block", MarkdownIt().parse(text))
    for token, inside in pairwise(before_any_fold):
        words = "".join(_AS_WORDS.get(t.type, "").format(t.content) for t in inside.children or ())
        if token.type == "paragraph_open" and words:
            return words[: words.rfind("?") + 1] or words
    return ""


def _address(path: str, content: bytes) -> str:
    """An open tab asks for the last build's wheel, so each build's has the same name.

    The query gets a new one past the browser's cache. It ends in the name, where Pyodide reads it.
    """
    return f"{path}?{hashlib.sha256(content).hexdigest()[:10]}/{Path(path).name}"


def _installed(name: str) -> bytes:
    """A package of this machine, less what is compiled. Each of ours runs without that."""
    found = metadata.distribution(name)
    kept = (f for f in found.files or () if f.suffix not in (".pyc", ".so", ".pyd", ".map"))
    files = {f.as_posix(): f.read_binary() for f in kept if not {"..", "nbextension"} & {*f.parts}}
    return zipped(files)


def _with_start_up(wheel: bytes) -> bytes:
    buffer = io.BytesIO(wheel)
    with zipfile.ZipFile(buffer, "a") as archive:
        archive.writestr(
            zipfile.ZipInfo("sudoku_course.data/data/etc/ipython/startup/00-course.py"),
            f"get_ipython().extension_manager.load_extension({in_browser.__name__!r})",
        )
    return buffer.getvalue()


def _build_jupyterlite(
    out: Path, contents: Files, wheels: list[str], pyodide: Path | None, title: str
) -> None:
    from jupyter_core.paths import jupyter_path

    cdn = import_module("jupyterlite_pyodide_kernel.constants").PYODIDE_CDN_URL
    python = "static/pyodide/" if pyodide else f"{cdn}/"
    packages = ["micropip", "ipython", "jedi", *(f"{_FROM_THE_KERNEL}/{name}" for name in wheels)]
    options = {"indexURL": python, "packages": packages}
    kernel = {"pyodideUrl": "./course/python.js", "loadPyodideOptions": options}
    page = {
        "appName": title,
        "appUrl": "./tree",
        "exposeAppInBrowser": True,
        "litePluginSettings": {"@jupyterlite/pyodide-kernel-extension:kernel": kernel},
        "settingsOverrides": _SETTINGS,
        "sudoku": {"wheel": wheels[0], "pyodide": f"{python}pyodide.mjs"},  # for course.js
    }
    config = {"jupyter-lite-schema-version": 0, "jupyter-config-data": page}
    command = [sys.executable, "-m", "jupyterlite_core", "build", f"--output-dir={out}"]
    command += [*(f"--apps={app}" for app in _APPS), "--no-sourcemaps"]
    command += ["--no-unused-shared-packages", "--ignore-sys-prefix"]
    command += ["--FederatedExtensionAddon.extra_labextensions_path=front-ends"]
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        files = {f"files/{name}": content for name, content in contents.items()}
        write_files(Path(scratch), files | {"jupyter-lite.json": json.dumps(config).encode()})
        for name in _FRONT_ENDS:
            places = (Path(root, name) for root in jupyter_path("labextensions"))
            if not (place := next(filter(Path.is_dir, places), None)):
                raise SudokuError(
                    f"Jupyter's extension {name} is missing. Install the course again."
                )
            shutil.copytree(place, Path(scratch, "front-ends", name))
        done = subprocess.run(
            command, cwd=scratch, capture_output=True, text=True, errors="replace"
        )
    if done.returncode:
        raise SudokuError(f"JupyterLite could not build the site. It said:\n{done.stderr[-2000:]}")
    if pyodide:  # only now, because JupyterLite would point `pyodideUrl` at it
        shutil.copytree(pyodide, out / python)
    for page_file in (out / app / "index.html" for app in _APPS):
        page_file.write_bytes(page_file.read_bytes().replace(b"</body>", _SCRIPT_TAG))


def _files_in(folder: Path) -> set[str]:
    return {path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file()}
