"""How quickly the widgets appear and scrub, in real JupyterLab. Run: python benchmarks/widgets.py

It needs Playwright and a Chromium on PATH. Each cell is run five times in one notebook, after the
imports, and the table gives the median time from the order to run it until the browser has painted
the board. A replay's time includes its search.

Scrubbing moves the slider of the example's replay to 200 places spread over the search, and times
each move up to the end of layout.
"""

import shutil
import statistics
import sys
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

sys.path.insert(0, str(Path(__file__).resolve().parent.parent / "tests" / "browser"))

from jupyter_lab import PATIENCE, start_lab

REPEATS = 5
SETUP = "from sudoku import draw, examples\nfrom sudoku.display.widgets import *"
CELLS = [
    "draw(examples.CLASSIC)",
    "play(examples.CLASSIC)",
    "explore_units(examples.CLASSIC)",
    "watch_set(examples.CLASSIC)",
    "watch_counts(examples.CLASSIC)",
    "explore_costs()",
    "replay(examples.PUZZLE_1)",
    "replay(examples.CLASSIC)",
]

APPEAR = """async selector => {
    const app = window.jupyterapp;
    const cell = app.shell.currentWidget.content.activeCell;
    const frame = () => new Promise(requestAnimationFrame);
    cell.model.outputs.clear();
    await frame();
    const start = performance.now();
    const running = app.commands.execute("notebook:run-cell");
    while (!cell.outputArea.node.querySelector(selector)) await frame();
    await frame();
    const taken = performance.now() - start;
    await running;
    return taken;
}"""

SCRUB = """slider => Array.from({length: 200}, (_, n) => {
    const start = performance.now();
    slider.value = (n * 7919) % slider.max;
    slider.dispatchEvent(new Event("input"));
    document.body.offsetHeight;
    return performance.now() - start;
})"""


def report(lab, page):
    lab.arrive(page)
    notebook = lab.open(page, lab.write("benchmark.ipynb", SETUP, *CELLS))
    notebook.run(0)
    print("| Cell | On screen after |\n|---|---:|")
    for index, source in enumerate(CELLS, start=1):
        notebook.select(index)
        selector = "table" if source.startswith("draw") else ".sudoku-live"
        taken = statistics.median(page.evaluate(APPEAR, selector) for _ in range(REPEATS))
        print(f"| `{source}` | {taken:,.0f} ms |")
    moves = notebook.cells.last.get_by_role("slider").evaluate(SCRUB)
    print(f"\nA move of the slider takes {statistics.median(moves):.0f} ms", end=" ")
    print(f"at the median, and {max(moves):.0f} ms at most.")


def main():
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    if not chromium:
        sys.exit("This benchmark needs Chromium, and there is no chromium on PATH.")
    with (
        tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder,
        start_lab(Path(folder)) as lab,
        sync_playwright() as playwright,
    ):
        page = playwright.chromium.launch(executable_path=chromium).new_page()
        page.set_default_timeout(PATIENCE * 1000)
        report(lab, page)


if __name__ == "__main__":
    main()
