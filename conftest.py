"""nbval runs every notebook: lax on the learners' copies, strict on the worked ones."""

import sys
from functools import partial
from pathlib import Path
from secrets import token_hex
from tempfile import TemporaryDirectory

import pytest

ROOT = Path(__file__).parent
WITH_PLOTS = "07", "09", "10", "12", "13", "14", "15"


def pytest_configure(config):
    config.option.nbval_sanitize_with = str(ROOT / "tests" / "timings.cfg")
    if nbval := sys.modules.get("nbval.kernel"):
        nbval.RunningKernel.execute_cell_input = run_as_jupyter_does
        if sys.platform != "win32":
            sockets = TemporaryDirectory()
            config.add_cleanup(sockets.cleanup)
            nbval.KernelManager = partial(without_ports, nbval.KernelManager, Path(sockets.name))


def without_ports(manager, folder, **options):
    """Jupyter picks a kernel's ports before the kernel binds them, so another test can take one."""
    return manager(transport="ipc", ip=str(folder / token_hex(4)), **options)


def run_as_jupyter_does(kernel, source, allow_stdin=None):
    """nbval keeps a cell out of the kernel's history, which `ready()` reads."""
    return kernel.kc.execute(source, allow_stdin=allow_stdin, stop_on_error=False)


@pytest.hookimpl(tryfirst=True)  # before pytest and xdist read the marks
def pytest_collection_modifyitems(items):
    for item in items:
        # A lesson's own notebook draws the same plots as its worked copy.
        if item.path.parent.name == "notebooks" and item.path.name[:2] in WITH_PLOTS:
            item.add_marker(pytest.mark.repeat)
        # Tests that share a kernel, or one JupyterLab, stay on one core.
        in_lab = item.get_closest_marker("browser")
        item.add_marker(pytest.mark.xdist_group("lab" if in_lab else item.nodeid.split("::")[0]))


def pytest_collectstart(collector):
    if collector.path.suffix == ".ipynb" and collector.path.parent.name == "solutions":
        collector.compare_outputs = True
