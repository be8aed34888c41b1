"""A folder for a saved notebook to run in, and a way to leave this process as it was found."""

import importlib
import linecache
import os
import random
import re
import sys
import warnings
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Any

from sudoku.files import PACKAGE, data_paths

MAX_FILE = 16 << 20  # bytes, of a file that is taken along
_CHANGE_FILES = {
    "builtins": ["open"],
    "io": ["open"],
    "os": ["remove", "unlink", "rename", "replace", "rmdir", "mkdir"],
    "shutil": ["rmtree"],
}


def move_into(root: Path, files: Mapping[str, bytes], sources: Iterable[str]) -> None:
    """Lay out `root` like the course's folder, with `files` beside the notebook, and go there."""
    here, contents = root / "notebooks", {}
    if any(re.search(r"""\bdata["'/\\]""", source) for source in sources):
        data = {name: path.read_bytes() for name, path in data_paths().items()}
        contents = {top / name: data[name] for name in data for top in (root, here)}
    here.mkdir(exist_ok=True)
    for path, content in (contents | {here / name: data for name, data in files.items()}).items():
        if path.resolve().is_relative_to(root.resolve()):
            with suppress(OSError):  # the code that needs it will say so
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_bytes(content)
    os.chdir(here)
    installed = (i for i, entry in enumerate(sys.path) if entry.endswith("-packages"))
    sys.path.insert(next(installed, len(sys.path)), str(here))  # where Jupyter puts it
    sys.dont_write_bytecode = True  # a helper may be written twice in one second
    importlib.invalidate_caches()


def files_named(source: str, folder: Path) -> dict[str, bytes]:
    """The files in a folder that some code names, and those that they name in turn."""
    found: dict[str, bytes] = {}
    present = {"..", *(path.name.partition(".")[0] for path in folder.iterdir())}
    waiting = [source]
    for text in waiting:
        for word in {*re.findall(r"[\w./-]+", text), *re.findall(r"""["']([\w./ -]+)["']""", text)}:
            if re.split(r"(?<=\w)\.|/", word.removeprefix("./"))[0] not in present:
                continue
            module = folder / word.replace(".", "/").strip("/")
            with suppress(OSError):
                for path in (folder / word, Path(f"{module}.py"), *module.glob("*.py")):
                    name = Path(os.path.relpath(path, folder)).as_posix()
                    is_ours = name.startswith("sudoku/") or name in found
                    if not is_ours and path.is_file() and path.stat().st_size <= MAX_FILE:
                        found[name] = path.read_bytes()
                        if path.suffix == ".py":
                            waiting.append(found[name].decode("utf-8", "replace"))
    return found


@contextmanager
def leaving_no_trace(folder: Path) -> Iterator[Path]:
    """A temporary folder. Meanwhile no other can be changed, and `folder`'s modules are unloaded.

    This guards against accidents. It is no protection from hostile code.
    """
    import tempfile  # the grader's processes have their own folders, and start sooner without it

    with ExitStack() as undo:
        root = Path(undo.enter_context(tempfile.TemporaryDirectory(ignore_cleanup_errors=True)))
        undo.callback(os.chdir, os.getcwd())
        undo.callback(random.setstate, random.getstate())
        undo.callback(sys.setrecursionlimit, sys.getrecursionlimit())
        undo.enter_context(warnings.catch_warnings())
        warnings.simplefilter("ignore")
        for table in (os.environ, linecache.cache):
            undo.callback(_put_back, table, dict(table))
        undo.callback(sys.modules.update, _unload(folder) | {"__main__": sys.modules["__main__"]})
        undo.callback(_unload, root / "notebooks")
        changes: list[tuple[object, str, Any]] = [
            (sys, "path", [entry for entry in sys.path if entry != str(folder)]),
            (sys, "dont_write_bytecode", True),
        ]
        for module_name, names in _CHANGE_FILES.items():
            module = importlib.import_module(module_name)
            changes += [(module, n, _only_in(root.resolve(), getattr(module, n))) for n in names]
        for owner, name, value in changes:
            undo.callback(setattr, owner, name, getattr(owner, name))
            setattr(owner, name, value)
        yield root


def _put_back(table: Any, old: dict[str, Any]) -> None:
    for key in set(table) - set(old):
        del table[key]
    table.update(old)


def _unload(folder: Path) -> dict[str, Any]:
    """Take out the modules that were imported from a folder, as against installed under it."""
    found = {}
    for name, module in list(sys.modules.items()):
        details = getattr(module, "__dict__", {})
        path = details.get("__file__") or next(iter(details.get("__path__") or ()), "")
        top = name.partition(".")[0]
        if top != PACKAGE.name and str(path).startswith(os.path.join(folder, top)):
            found[name] = module
    for name in found:
        del sys.modules[name]
    return found


def _only_in(root: Path, change: Callable[..., Any]) -> Callable[..., Any]:
    def guarded(*args: Any, **options: Any) -> Any:
        paths = [*args, options.get("file")][: 2 if change.__name__ in ("rename", "replace") else 1]
        mode = args[1] if len(args) > 1 else options.get("mode", "r")
        if change.__name__ != "open" or set(mode) & set("wax+"):
            for path in (p for p in paths if isinstance(p, str | os.PathLike) and p != os.devnull):
                if not Path(path).resolve().is_relative_to(root):
                    raise PermissionError(f"{path} is not changed while a saved file is marked")
        return change(*args, **options)

    return guarded
