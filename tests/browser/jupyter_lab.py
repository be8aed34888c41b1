"""Start JupyterLab as a learner does, and drive its notebooks through a Playwright page."""

import json
import os
import secrets
import subprocess
import sys
import time
from ast import literal_eval
from contextlib import contextmanager, suppress

import nbformat

PATIENCE = 180  # seconds. Every wait is for a condition, so this is reached only by a failure.
KERNEL = {"kernelspec": {"name": "python3", "display_name": "Python 3", "language": "python"}}
SETTINGS = {
    "@jupyterlab/apputils-extension:notification": {"fetchNews": "false", "checkForUpdates": False},
}


class Lab:
    """A running server, whose learner's folder is `course`."""

    def __init__(self, course, url, token):
        self.course, self.url, self.token = course, url, token

    def arrive(self, page):
        """Follow the link that the server prints, and return the notebook that opens."""
        page.goto(f"{self.url}?token={self.token}")
        notebook = Notebook(page, self.course)
        notebook.wait_for_kernel()
        return notebook

    def open(self, page, name, kernel=True):
        """Close every tab without saving, and open one notebook."""
        page.evaluate(
            """async ([path, shouldStart]) => {
                const app = window.jupyterapp;
                for (const tab of [...app.shell.widgets("main")]) tab.dispose();
                const kernelPreference = {shouldStart, canStart: shouldStart};
                const tab = await app.commands.execute("docmanager:open", {path, kernelPreference});
                await tab.revealed;
            }""",
            [name, kernel],
        )
        page.wait_for_function(f"name => {Notebook.PANEL}?.context?.path === name", arg=name)
        notebook = Notebook(page, self.course)
        if kernel:
            notebook.wait_for_kernel()
        return notebook

    def write(self, name, *sources):
        cells = [nbformat.v4.new_code_cell(source) for source in sources]
        nbformat.write(nbformat.v4.new_notebook(cells=cells, metadata=KERNEL), self.course / name)
        return name


@contextmanager
def start_lab(folder, *words):
    """Run `sudoku lab`, or another command, on loopback, with all its settings inside `folder`."""
    homes = ["JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR", "IPYTHONDIR"]
    homes += ["JUPYTERLAB_SETTINGS_DIR", "JUPYTERLAB_WORKSPACES_DIR"]
    token = secrets.token_hex(16)
    env = os.environ | {name: str(folder / name) for name in homes} | {"JUPYTER_TOKEN": token}
    for plugin, settings in SETTINGS.items():
        path = (
            folder / "JUPYTERLAB_SETTINGS_DIR" / f"{plugin.replace(':', '/')}.jupyterlab-settings"
        )
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(json.dumps(settings), encoding="utf-8")
    # nbgrader is among the developers' tools, but a learner does not have its menus.
    labconfig = folder / "JUPYTER_CONFIG_DIR" / "labconfig"
    labconfig.mkdir(parents=True)
    disabled = json.dumps({"disabledExtensions": {"@jupyter/nbgrader": True}})
    (labconfig / "page_config.json").write_text(disabled, encoding="utf-8")
    words = words or ("lab", str(folder / "course"))
    command = [sys.executable, "-m", "sudoku", *words, "--no-browser"]
    command += ["--ip=127.0.0.1", "--port=0", "--allow-root", "--expose-app-in-browser"]
    command += ["--LabApp.extension_manager=readonly"]  # the other one asks the internet
    log = folder / "server.log"
    with log.open("wb") as output:
        server = subprocess.Popen(command, env=env, stdout=output, stderr=subprocess.STDOUT)
    try:
        url = _wait_for_address(server, folder / "JUPYTER_RUNTIME_DIR", log)
        yield Lab(folder / "course", url, token)
    finally:
        server.terminate()
        try:
            server.wait(30)
        except subprocess.TimeoutExpired:
            server.kill()


def _wait_for_address(server, runtime, log):
    deadline = time.monotonic() + PATIENCE
    while server.poll() is None and time.monotonic() < deadline:
        if "is running at" in log.read_text(encoding="utf-8", errors="replace"):
            for info in runtime.glob("jpserver-*.json"):
                with suppress(ValueError):  # it is still being written
                    return json.loads(info.read_text(encoding="utf-8"))["url"]
        time.sleep(0.1)
    raise RuntimeError(f"JupyterLab did not start:\n{log.read_text('utf-8', errors='replace')}")


class Notebook:
    """The notebook that is open in a page."""

    PANEL = "window.jupyterapp.shell.currentWidget"

    def __init__(self, page, course):
        self.page, self.course = page, course
        self.cells = page.locator(".jp-Notebook .jp-Cell")

    @property
    def path(self):
        return self.course / self.page.evaluate(f"{self.PANEL}.context.path")

    def wait_for_kernel(self):
        self.page.wait_for_function(
            """() => {
                const panel = window.jupyterapp?.shell.currentWidget;
                const kernel = panel?.sessionContext?.session?.kernel;
                return panel?.isRevealed && kernel?.connectionStatus === "connected"
                    && kernel.status === "idle" && !document.querySelector("#jupyterlab-splash");
            }"""
        )

    def command(self, name, **arguments):
        script = "async ([name, args]) => { await window.jupyterapp.commands.execute(name, args) }"
        self.page.evaluate(script, [name, arguments])

    def select(self, index):
        self.page.evaluate(f"n => {{ {self.PANEL}.content.activeCellIndex = n }}", index)

    def run(self, index, source=None):
        """Run one cell, with new code if that is given, and return its output area."""
        self.select(index)
        if source is not None:
            cell = f"{self.PANEL}.content.activeCell"
            self.page.evaluate(f"text => {cell}.model.sharedModel.setSource(text)", source)
        self.command("notebook:run-cell")
        return self.cells.nth(index).locator(".jp-OutputArea")

    def restart_and_run_all(self):
        self.page.evaluate(f"{self.PANEL}.sessionContext.restartKernel()")
        self.command("notebook:run-all-cells")

    def show(self, source):
        """Run code in a new last cell, and return its widget once that has come to life."""
        self.select(len(self.sources()) - 1)
        self.command("notebook:insert-cell-below")
        output = self.run(len(self.sources()) - 1, source)
        output.locator(".sudoku-live, [data-mime-type$=stderr]").wait_for()
        assert output.locator(".sudoku-live").count() == 1, output.inner_text()
        return output.locator(".sudoku-live")

    def sources(self):
        """Each cell's type and text."""
        cells = f"{self.PANEL}.model.toJSON().cells"
        return self.page.evaluate(f"{cells}.map(cell => [cell.cell_type, cell.source])")

    def ask(self, expression):
        """The repr of an expression in the notebook's kernel."""
        reply = self.page.evaluate(
            f"""async it => (await {self.PANEL}.sessionContext.session.kernel.requestExecute(
                {{code: "", silent: true, user_expressions: {{it}}}}).done).content""",
            f"repr({expression})",
        )["user_expressions"]["it"]
        assert reply["status"] == "ok", reply
        return literal_eval(reply["data"]["text/plain"])

    def wait_until(self, expression):
        """Wait for something to be true in the kernel, which hears of a move after the page."""
        deadline = time.monotonic() + PATIENCE
        while self.ask(expression) != "True":
            assert time.monotonic() < deadline, f"never true in the kernel: {expression}"

    def save(self):
        self.page.evaluate(f"{self.PANEL}.context.save()")
        return nbformat.read(self.path, as_version=4)

    def shut_down(self):
        self.page.evaluate(f"{self.PANEL}.sessionContext.shutdown()")
