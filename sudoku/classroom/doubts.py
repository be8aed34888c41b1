"""The flags about a run: lost marks that need not be the fault of the student's code."""

from collections.abc import Iterator, Sequence

from sudoku.checking import Result
from sudoku.checking.stops import STOPS
from sudoku.classroom.flags import Flag
from sudoku.classroom.intake.submission import Work
from sudoku.classroom.isolation.remote import RemoteSubject
from sudoku.saved.definitions import answers_in_text
from sudoku.saved.loader import ELSEWHERE

_RUN_IT = "Run the notebook in Jupyter, and give the mark that `progress()` shows."
_MISSING = "If it needs a file, ask for that. If it needs a package, install it. Then grade again."
_LIMITS = {
    "clock": "Grade this file again on a machine that is less busy.",
    "time": _RUN_IT,
    "crash": _RUN_IT,
}


def doubts_about(work: Work, results: Sequence[Result], subject: RemoteSubject) -> list[Flag]:
    """One flag for each cause, and none where no point was lost."""
    lost = [result.name for result in results if not result]
    flags = [
        Flag(reason, next_step, withhold=True)
        for name in lost
        for reason, next_step in _causes(name, subject)
    ]
    unwritten = [r.name for r in results if r.status == "not_attempted"]
    for name, cell in answers_in_text(work.cells, unwritten).items():
        reason = f"`{name}` is in cell {cell}, a Markdown or raw cell, so it was not run."
        flags.append(Flag(reason, "Make it a code cell and grade again, or mark it by hand.", True))
    tried = [r for r in results if r.status != "not_attempted"]
    errors = {None if r.score else subject.troubles.get(r.name) for r in tried}
    only = errors.pop() if len(errors) == 1 and len(tried) > 2 else None
    if only and only.error and not flags:
        reason = f"Every answer fails on one error: `{only.error}`."
        flags.append(
            Flag(reason, "See whether one slip hides right answers, and mark those.", True)
        )
    return list(dict.fromkeys(flags))


def _causes(name: str, subject: RemoteSubject) -> Iterator[tuple[str, str]]:
    if note := subject.doubts.get(name.partition(".")[0]):
        is_missing = ELSEWHERE.match(note.partition("it raised `")[2])
        yield f"{note} A lost mark may depend on it.", _MISSING if is_missing else _RUN_IT
    elif trouble := subject.troubles.get(name):
        if trouble.stopped in _LIMITS:
            yield f"An answer {STOPS[trouble.stopped].what}.", _LIMITS[trouble.stopped]
        elif ELSEWHERE.match(trouble.error):
            yield f"An answer raised `{trouble.error}`.", _MISSING
