"""Build the course's site, serve it from loopback under a sub-path, and drive its notebooks."""

import subprocess
import sys
import threading
import time
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from jupyter_lab import PATIENCE, Notebook

PYODIDE = Path(sys.prefix, "pyodide")  # .ci/pyodide makes it
NO_OTHER_HOST = ["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"]  # for workers too


def build(root, *options):
    command = [
        sys.executable,
        "-m",
        "sudoku",
        "site",
        root / "cs2" / "sudoku",
        "--pyodide",
        PYODIDE,
    ]
    subprocess.run([*command, *options], check=True)


@contextmanager
def serve(root, cache="no-cache", policy=""):
    """The site's address, and a list that gets the path of each file that is sent."""
    sent = []

    class Handler(SimpleHTTPRequestHandler):
        def end_headers(self):
            self.send_header("Cache-Control", cache)
            if policy:
                self.send_header("Content-Security-Policy", f"connect-src {policy}")
            super().end_headers()

        def copyfile(self, source, target):
            sent.append(Path(source.name))
            super().copyfile(source, target)

        def log_message(self, *args):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Handler, directory=root)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/cs2/sudoku/", sent
        finally:
            server.shutdown()


class SiteNotebook(Notebook):
    """The notebook that a page is opening. Its file is in the browser."""

    def __init__(self, page, address=None):
        super().__init__(page, None)
        if address:
            page.goto(address)
        page.wait_for_function(
            f"window.jupyterapp && {self.PANEL}?.sessionContext?.session?.kernel"
        )
        page.evaluate(
            f"""() => {{
                const cells = {self.PANEL}.content;  // otherwise those out of sight are not drawn
                cells.notebookConfig = {{...cells.notebookConfig, windowingMode: "none"}};
            }}"""
        )

    def json(self):
        return self.page.evaluate(f"{self.PANEL}.model.toJSON().cells")

    def index(self, cell_id):
        return [cell["id"] for cell in self.json()].index(cell_id)

    def write(self, cell_id, source):
        model = f"{self.PANEL}.model.cells.get({self.index(cell_id)}).sharedModel"
        self.page.evaluate(f"text => {model}.setSource(text)", source)

    def said(self, cell_id, source=None):
        """Run a cell, and return its outputs as text."""
        self.run(self.index(cell_id), source)
        return text_of(self.json()[self.index(cell_id)])

    def wait_until_saved(self):
        self.page.wait_for_function(f"!{self.PANEL}.model.dirty")

    def wait_until_compiled(self):
        """Until the browser has what the next start needs. The packages are stored last."""
        stored = """async () => {
            const cache = await caches.open(new URL("../course/", location).href);
            return (await cache.keys()).some(key => key.url.endsWith("packages.zip"));
        }"""
        deadline = time.monotonic() + PATIENCE
        while not self.page.evaluate(stored):
            assert time.monotonic() < deadline, "the kernel stored no compiled code"
            self.page.wait_for_timeout(200)

    def download(self, folder):
        self.page.get_by_role("menuitem", name="File", exact=True).click()
        with self.page.expect_download() as download:
            self.page.locator(".lm-Menu-item").get_by_text("Download", exact=True).click()
        download.value.save_as(path := folder / download.value.suggested_filename)
        return path


def text_of(cell):
    parts = (
        out.get("text") or out.get("traceback") or out.get("data", {}).get("text/plain", "")
        for out in cell.get("outputs", ())
    )
    return "\n".join("".join(part) for part in parts)
