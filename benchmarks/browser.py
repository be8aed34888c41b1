"""What a first and a second visit to the site cost. Run: python benchmarks/browser.py

It needs what the tests marked `site` need. A visit opens lesson 00, and runs its set-up, an answer
and a check. The second keeps the browser's cache. The server is on loopback and does not compress,
so the table also gives the size of the same files after gzip, which most web servers apply.
"""

import gzip
import shutil
import sys
import tempfile
import time
from pathlib import Path

from playwright.sync_api import sync_playwright

sys.path.insert(0, str(Path(__file__).resolve().parent.parent / "tests" / "browser"))

from jupyter_lab import PATIENCE
from jupyter_lite import NO_OTHER_HOST, SiteNotebook, build, serve


def visit(page, url):
    """The seconds until the first check has passed."""
    page.set_default_timeout(PATIENCE * 1000)
    began = time.perf_counter()
    lesson = SiteNotebook(page, f"{url}jupyter/notebooks/index.html?path=00_start_here.ipynb")
    lesson.said("setup")
    lesson.said("blanks-stub", "def blanks_in(unit):\n    return unit.count(0)")
    assert "passed" in lesson.said("blanks-check")
    return time.perf_counter() - began


def main():
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        root = Path(scratch, "www")
        build(root)
        print("\n| Visit | Fetched | After gzip | To the first check |\n|---|---|---|---|")
        with serve(root, cache="max-age=600") as (url, sent):  # as GitHub Pages has it
            for name in "First", "Second":
                with playwright.chromium.launch_persistent_context(
                    Path(scratch, "profile"),
                    executable_path=shutil.which("chromium"),
                    args=NO_OTHER_HOST,
                ) as browser:
                    seconds = visit(browser.new_page(), url)
                files = [path.read_bytes() for path in sent]
                plain = sum(map(len, files)) / 1e6
                packed = sum(len(gzip.compress(file, 6)) for file in files) / 1e6
                print(f"| {name} | {plain:.1f} MB | {packed:.1f} MB | {seconds:.1f} s |")
                sent.clear()


if __name__ == "__main__":
    main()
