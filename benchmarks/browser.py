"""What a first and a second visit to the site cost. Run: python benchmarks/browser.py

It needs what the tests marked `site` need. A visit opens lesson 00, and runs its set-up, an answer
and a check. Each starts the browser again, with the cache and storage of the one before. The server
is on loopback and does not compress, so the table also gives the size of the same files after gzip,
which most web servers apply. Times are from opening the lesson.
"""

import gzip
import shutil
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

from playwright.sync_api import sync_playwright

sys.path.insert(0, str(Path(__file__).resolve().parent.parent / "tests" / "browser"))

from jupyter_lab import PATIENCE
from jupyter_lite import NO_OTHER_HOST, SiteNotebook, build, serve

LATER_VISITS = 5


def visit(page, url):
    """The seconds until the lesson is open, its first cell has run, and a check has passed."""
    page.set_default_timeout(PATIENCE * 1000)
    began = time.perf_counter()
    lesson = SiteNotebook(page, f"{url}jupyter/notebooks/index.html?path=00_start_here.ipynb")
    opened = time.perf_counter()
    lesson.said("setup")
    ran = time.perf_counter()
    lesson.said("blanks-stub", "def blanks_in(unit):\n    return unit.count(0)")
    assert "passed" in lesson.said("blanks-check")
    checked = time.perf_counter()
    lesson.wait_until_compiled()  # a student stays for longer than that
    return opened - began, ran - began, checked - began


def report(name, plain, packed, *seconds):
    times = " | ".join(f"{each:.1f} s" for each in seconds)
    print(f"| {name} | {plain:.1f} MB | {packed:.1f} MB | {times} |")


def main():
    visits = []
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        root = Path(scratch, "www")
        build(root)
        with serve(root, cache="max-age=600") as (url, sent):  # as GitHub Pages has it
            for _ in range(1 + LATER_VISITS):
                with playwright.chromium.launch_persistent_context(
                    Path(scratch, "profile"),
                    executable_path=shutil.which("chromium"),
                    args=NO_OTHER_HOST,
                ) as browser:
                    seconds = visit(browser.new_page(), url)
                files = [path.read_bytes() for path in sent]
                plain = sum(map(len, files)) / 1e6
                packed = sum(len(gzip.compress(file, 6)) for file in files) / 1e6
                visits.append((plain, packed, *seconds))
                sent.clear()
    print("\n| Visit | Fetched | With gzip | Lesson open | First cell | First check |")
    print("|---|---:|---:|---:|---:|---:|")
    report("First", *visits[0])
    report(f"Later (median of {LATER_VISITS})", *map(median, zip(*visits[1:], strict=True)))


if __name__ == "__main__":
    main()
