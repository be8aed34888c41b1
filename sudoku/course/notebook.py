"""Read and write a saved notebook, with the standard library alone."""

import json
import re
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from sudoku.errors import SudokuError


class Unreadable(SudokuError):
    """A file from which no cells can be read."""


@dataclass
class Cell:
    cell_type: str
    source: str
    id: str = ""
    tags: tuple[str, ...] = ()
    metadata: dict[str, Any] = field(default_factory=dict)  # all but the tags
    attachments: Any = None  # pictures pasted into a text cell
    last_run: dict[str, Any] = field(default_factory=dict)  # its outputs, where they are kept

    @property
    def headings(self) -> list[str]:
        prose = re.sub(r"(?ms)^```.*?^```", "", self.source) if self.cell_type == "markdown" else ""
        return re.findall(r"(?m)^#{1,6} +(.*\S)", prose)


@dataclass
class Notebook:
    name: str
    cells: list[Cell]
    metadata: Any = None
    is_damaged: bool = False  # then `cells` are those that come before the damage

    @property
    def title(self) -> str:
        return next((text for cell in self.cells for text in cell.headings), self.name)

    def tagged(self, *tags: str) -> list[Cell]:
        return [cell for cell in self.cells if any(tag in cell.tags for tag in tags)]

    def __bytes__(self) -> bytes:
        """The file, laid out as Jupyter saves it."""
        cells = [_as_json(cell, number) for number, cell in enumerate(self.cells)]
        top = {"cells": cells, "metadata": self.metadata or {}, "nbformat": 4, "nbformat_minor": 5}
        return f"{json.dumps(top, indent=1, sort_keys=True, ensure_ascii=False)}\n".encode()


def code_of(cells: Iterable[Cell]) -> list[str]:
    """The text of each code cell."""
    return [cell.source for cell in cells if cell.cell_type == "code"]


def read_notebook(path: Path, outputs: bool = False) -> Notebook:
    """The whole of a notebook, or else `Unreadable`."""
    notebook = parse_notebook(path.name, path.read_bytes(), outputs)
    if not notebook or notebook.is_damaged:
        raise Unreadable(f"{path} is damaged, or is not a notebook.")
    return notebook


def parse_notebook(name: str, data: bytes, outputs: bool = False) -> Notebook | None:
    """As much as can be read of a notebook, or None for any other kind of file."""
    try:
        top = json.loads(data, strict=False)
    except json.JSONDecodeError as error:
        begun = re.match(r'\s*\{\s*"(cells|metadata|nbformat\w*)"', error.doc)
        return Notebook(name, _whole_cells(error.doc), is_damaged=True) if begun else None
    except UnicodeDecodeError as error:
        is_cut = error.reason in ("unexpected end of data", "truncated data")  # inside a character
        return parse_notebook(name, error.object[: error.start]) if is_cut else None
    except (ValueError, RecursionError):
        return Notebook(name, [], is_damaged=True)
    if not isinstance(top, dict) or not top.keys() & {"cells", "nbformat"}:
        return None
    if not isinstance(top.get("cells"), list):
        raise Unreadable("The notebook has no list of cells. Open it in Jupyter and save it again.")
    return Notebook(name, [_cell(item, outputs) for item in top["cells"]], top.get("metadata"))


def _whole_cells(text: str) -> list[Cell]:
    cells = []
    decoder, comma = json.JSONDecoder(strict=False), re.compile(r"\s*,\s*")
    gap = re.search(r'"cells"\s*:\s*\[\s*', text)
    with suppress(ValueError, RecursionError):
        while gap:
            item, end = decoder.raw_decode(text, gap.end())
            cells.append(_cell(item))
            gap = comma.match(text, end)
    return cells


def _cell(item: Any, outputs: bool = False) -> Cell:
    """A part of the wrong type counts as missing."""
    item = item if isinstance(item, dict) else {}
    metadata = item["metadata"] if isinstance(item.get("metadata"), dict) else {}
    kind, source, id_ = ("".join(_strings(item.get(k))) for k in ("cell_type", "source", "id"))
    tags = _strings(metadata.pop("tags", None))
    run = {key: item[key] for key in ("execution_count", "outputs") if outputs and key in item}
    return Cell(kind, source, id_, tags, metadata, item.get("attachments"), run)


def _strings(value: object) -> tuple[str, ...]:
    return tuple(s for s in (value if isinstance(value, list) else [value]) if isinstance(s, str))


def _as_json(cell: Cell, number: int) -> dict[str, Any]:
    return {
        "cell_type": cell.cell_type,
        "id": cell.id or f"cell-{number}",
        "metadata": cell.metadata | ({"tags": cell.tags} if cell.tags else {}),
        "source": cell.source.splitlines(keepends=True),
        **({"attachments": cell.attachments} if cell.attachments else {}),
        **({"execution_count": None, "outputs": []} if cell.cell_type == "code" else {}),
        **cell.last_run,
    }
