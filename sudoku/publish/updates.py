"""Bring a changed lesson into a learner's copy, and keep every cell that they wrote or changed."""

import time
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import chain, count, pairwise
from pathlib import Path

from sudoku.classroom.intake.systems import true_name
from sudoku.course.fingerprints import fingerprint
from sudoku.course.lessons import handed_out
from sudoku.course.notebook import Cell, Notebook, Unreadable, parse_notebook, read_notebook
from sudoku.course.staging import write_files
from sudoku.files import Files
from sudoku.words import plural

BACKUPS = "backups"
_CHANGED = "*The lesson has changed the next cell. Yours is kept as you left it. The new one is:*"


def name_cells(notebook: Notebook) -> None:
    """Give each cell an id of its own. Colab and older editors save none."""
    taken = {""}
    for cell in notebook.cells:
        names = chain([cell.id], (f"{fingerprint(cell.source)}-{n}" for n in count()))
        cell.id = next(name for name in names if name not in taken)
        taken.add(cell.id)


def stamp(notebook: Notebook) -> None:
    """Record how each cell was handed out, so that a learner's changes show."""
    cells = " ".join(f"{cell.id}:{fingerprint(cell.source)}" for cell in notebook.cells)
    notebook.metadata = (notebook.metadata or {}) | {"sudoku": {"cells": cells}}


def has_been_used(path: Path) -> bool:
    """Whether a notebook was saved with a cell run or changed since it was handed out."""
    try:
        notebook = read_notebook(path, outputs=True)
    except (OSError, Unreadable):
        return True
    given = handed_out(notebook).values()
    cells = notebook.cells
    return any(
        c.last_run.get("execution_count") or fingerprint(c.source) not in given for c in cells
    )


@dataclass(frozen=True)
class Update:
    """A learner's file, and what it would hold with the new text in."""

    path: Path
    content: bytes
    clashes: int = 0  # cells that both the learner and the lesson have changed

    def apply(self) -> str:
        """Replace the file, keep a backup, and say so."""
        folder, day = self.path.parent, time.strftime("%Y-%m-%d")
        names = (f"{BACKUPS}/{self.path.name}.{day}-{n}.bak" for n in count(1))
        backup = next(name for name in names if not (folder / name).exists())
        write_files(folder, {backup: self.path.read_bytes(), self.path.name: self.content})
        line = f"Updated {self.path.name}. The file as it was is {folder / backup}."
        if self.clashes:
            line += f" The lesson also changed {plural(self.clashes, 'cell')} of yours: the new "
            line += "text stands above each."
        return line


def updates_for(folder: Path, files: Files) -> Iterator[Update]:
    """One for each notebook, or file of exercises, that was copied from another version."""
    for path in sorted(folder.iterdir()):
        name = true_name(path.name) if path.suffix == ".ipynb" else path.name  # 02_sets (1).ipynb
        if not (content := files.get(path.name) or files.get(name)):
            continue
        if path.suffix == ".py" and path.is_file() and path.read_bytes() != content:
            yield Update(path, content)
        elif path.suffix == ".ipynb" and path.is_file():
            try:
                mine, new = read_notebook(path, outputs=True), parse_notebook(name, content)
            except Unreadable:
                continue  # whatever it is, it is theirs
            if not new:
                continue
            before = handed_out(mine) or _presumed(new)
            if before != handed_out(new):
                merged, clashes = merge(mine, before, new)
                if [c.source for c in merged.cells] != [c.source for c in mine.cells]:
                    yield Update(path, bytes(merged), clashes)


def _presumed(new: Notebook) -> dict[str, str]:
    """For a copy that does not say how it was handed out, in place of `handed_out`.

    Only the places for answers are taken to be unchanged, so that no stub is put beside an answer.
    Any other cell that differs may be the learner's, and is kept.
    """
    places = new.tagged("exercise", "written", "header")
    return {cell.id: fingerprint(cell.source) for cell in places}


def merge(mine: Notebook, before: dict[str, str], new: Notebook) -> tuple[Notebook, int]:
    """The new lesson with the learner's cells in their places, and the number of clashes."""
    fresh = {cell.id: cell for cell in new.cells}
    kept: dict[str, Cell] = {}
    after: dict[str, list[Cell]] = {"": []}  # the learner's own, by the lesson's cell above them
    above = ""
    for cell, name in zip(mine.cells, _original_ids(mine, before, fresh), strict=True):
        is_untouched = before.get(name) == fingerprint(cell.source)
        if name in fresh:
            above, after[name] = name, []
            if not is_untouched or cell.source == fresh[name].source:
                kept[name] = replace(cell, id=name)
        elif not is_untouched:
            after[above].append(cell)
    cells, clashes = after[""], 0
    theirs = {name for name in after if after[name] or _is_changed(kept.get(name), before)}
    for name in _order([name for name in after if name], [*before], [*fresh], theirs):
        cell = fresh[name]
        if name in kept:
            if fingerprint(cell.source) not in (before.get(name), fingerprint(kept[name].source)):
                clashes += 1
                cells += _beside(cell)
            cells.append(kept[name])
        elif name in after or name not in before:  # what the learner has deleted stays deleted
            cells.append(cell)
        cells += after.get(name, [])
    metadata = (mine.metadata if isinstance(mine.metadata, dict) else {}) | new.metadata
    name_cells(merged := Notebook(mine.name, cells, metadata))
    return merged, clashes


def _is_changed(cell: Cell | None, before: dict[str, str]) -> bool:
    return bool(
        cell and cell.cell_type == "code" and before.get(cell.id) != fingerprint(cell.source)
    )


def _order(mine: list[str], before: list[str], fresh: list[str], theirs: set[str]) -> list[str]:
    """The learner's order of cells, which can decide a mark, with each new one in its place.

    The lesson's new order is taken only if they moved nothing, and their work stays in its order.
    """
    is_unmoved = [name for name in mine if name in before] == [n for n in before if n in mine]
    if is_unmoved and [n for n in mine if n in theirs] == [n for n in fresh if n in theirs]:
        return fresh
    order = list(mine)
    for above, name in pairwise(["", *fresh]):
        if name not in order:
            order.insert(order.index(above) + 1 if above else 0, name)
    return order


def _original_ids(mine: Notebook, before: dict[str, str], fresh: dict[str, Cell]) -> list[str]:
    """Which of our cells each one is, or "". Some editors replace ids, and the text then tells."""
    free = {name: fingerprint(cell.source) for name, cell in fresh.items()} | before
    ids = [cell.id if free.pop(cell.id, None) else "" for cell in mine.cells]
    for i, cell in enumerate(mine.cells):
        if not ids[i]:
            same = (name for name, mark in free.items() if mark == fingerprint(cell.source))
            first_line = cell.source.strip().partition("\n")[0]
            stubs = (n for n in free if n in fresh and "exercise" in fresh[n].tags)
            answered = (n for n in stubs if fresh[n].source.partition("\n")[0] == first_line)
            ids[i] = next(same, "") or next(answered, "")
            free.pop(ids[i], None)
    return ids


def _beside(cell: Cell) -> list[Cell]:
    """The new version of a cell that the learner has changed. New imports have to be run."""
    if "setup" in cell.tags:
        return [Cell("code", cell.source)]
    shown = f"```python\n{cell.source}\n```" if cell.cell_type == "code" else cell.source
    return [Cell("markdown", f"{_CHANGED}\n\n{shown}", tags=("update",))]
