"""Compile what the site's kernel has imported, so that static/python.js can start the next with it.

Only Pyodide's own version of Python can do that, so it is not done when the site is built.
"""

import asyncio
import marshal
import sys
from collections.abc import Callable
from importlib.util import MAGIC_NUMBER, cache_from_source, source_hash
from io import BytesIO
from pathlib import Path
from zipfile import ZipFile

_HEADER = MAGIC_NUMBER + b"\3\0\0\0"  # PEP 552: Python ignores the file once its source has changed


async def keep_compiled(library: Path, put: Callable[[str, bytes], object]) -> None:
    """Give `put` each archive that has changed. `library` is the standard library's zip."""
    specs = [getattr(module, "__spec__", None) for module in list(sys.modules.values())]
    sources = {Path(spec.origin) for spec in specs if spec and str(spec.origin).endswith(".py")}
    if new := [path for path in sources if library in path.parents]:
        with ZipFile(buffer := BytesIO(library.read_bytes()), "a") as archive:
            for path in new:
                name = path.relative_to(library).as_posix()
                archive.writestr(f"{name}c", await _compiled(path, archive.read(name)))
        put("library.zip", buffer.getvalue())
    cached = {p: Path(cache_from_source(p)) for p in sources if "site-packages" in p.parts}
    old = {path: file.read_bytes() for path, file in cached.items() if file.is_file()}
    fresh = {path: await _compiled(path, path.read_bytes(), old.get(path, b"")) for path in cached}
    if fresh != old:
        with ZipFile(buffer := BytesIO(), "w") as archive:
            for path, file in cached.items():
                archive.writestr(file.relative_to(file.anchor).as_posix(), fresh[path])
        put("packages.zip", buffer.getvalue())


async def _compiled(path: Path, source: bytes, old: bytes = b"") -> bytes:
    await asyncio.sleep(0)  # a cell that is waiting runs first
    header = _HEADER + source_hash(source)
    return old if old.startswith(header) else header + marshal.dumps(compile(source, path, "exec"))
