"""The flags about a run: lost marks that need not be the fault of the student's code."""

import re
import sys
from collections.abc import Iterator
from dataclasses import dataclass, field

from sudoku.checking import Outcome, Result
from sudoku.checking.faults import FAULTY_EXERCISE
from sudoku.classroom.flags import Flag
from sudoku.classroom.intake.submission import Work
from sudoku.classroom.isolation.remote import Failure
from sudoku.course.definitions import answers_in_text
from sudoku.running.reach import Needs
from sudoku.running.stops import STOPS

_RUN_IT = "Run the notebook in Jupyter, and give the mark that `progress()` shows."
_MISSING = "If it needs a file, ask for that. If it needs a package, install it. Then grade again."
_LIMITS = {
    "clock": "Grade this file again on a machine that is less busy.",
    "time": _RUN_IT,
    "crash": _RUN_IT,
}
# Errors that may not happen on the student's computer, which has other packages and files.
_ELSEWHERE = re.compile(
    r"(ModuleNotFound|Import|FileNotFound|MissingFile|Permission|OS|URL|Memory|EOF|Usage)Error"
    r"|Exception: File .* not found"  # IPython's, for `%run`
)
_MAY_MAKE_ANY_NAME = re.compile(r"import +\*|%run|_magic\(.run|\b(exec|globals|setattr)\(")
_COLAB = "# Commented out IPython magic"
_COMMENTED = Outcome(stopped="commented")
_COMMENTED_MAGIC = re.compile(r"^ *# (%%\w.*(\n#.*)*|%(?!matplotlib|pip)\w.*)", re.M)


@dataclass
class Run:
    """What came of one attempt. The dicts are by exercise."""

    results: dict[str, Result] = field(default_factory=dict)
    needs: dict[str, Needs] = field(default_factory=dict)  # of those that lost points
    troubles: dict[str, Outcome] = field(default_factory=dict)  # an error or a stop in its calls
    by_hand: dict[str, str] = field(default_factory=dict)  # why the checker gave up
    failures: list[Failure] = field(default_factory=list)
    is_replaced: bool = False  # a stub, an import or a variable may have replaced an answer

    @property
    def may_be_forgiven(self) -> bool:
        pairs = ((needs, failure) for needs in self.needs.values() for failure in self.failures)
        return self.is_replaced or any(_may_depend(*pair) for pair in pairs)


def doubts_about(work: Work, run: Run) -> list[Flag]:
    """One flag for each cause, and none where no point was lost."""
    results = run.results.values()
    lost, failures = [r.name for r in results if not r], [*run.failures, *_commented_out(work)]
    flags = [Flag(*cause, True) for name in lost for cause in _causes(name, run, failures)]
    unwritten = [r.name for r in results if r.status == "not_attempted"]
    for name, cell in answers_in_text(work.cells, unwritten).items():
        reason = f"`{name}` is in cell {cell}, a Markdown or raw cell, so it was not run."
        flags.append(Flag(reason, "Make it a code cell and grade again, or mark it by hand.", True))
    if lost and work.python > sys.version_info[:2]:
        theirs, ours = ("{}.{}".format(*version) for version in (work.python, sys.version_info))
        reason = f"The notebook was written on Python {theirs}, and marked on Python {ours}."
        step = f"Install the course on Python {theirs} or newer, and grade again with that."
        flags.append(Flag(f"{reason} That may have cost points.", step, True))
    tried = [r for r in results if r.status != "not_attempted"]
    errors = {None if r.score else run.troubles.get(r.name) for r in tried}
    only = errors.pop() if len(errors) == 1 and len(tried) > 2 else None
    if only and only.error and not flags:
        reason = f"Every answer fails on one error: `{only.error}`."
        flags.append(
            Flag(reason, "See whether one slip hides right answers, and mark those.", True)
        )
    return list(dict.fromkeys(flags))


def _causes(name: str, run: Run, failures: list[Failure]) -> Iterator[tuple[str, str]]:
    causes = [f for f in failures if f.outcome.stopped or _ELSEWHERE.match(f.outcome.error)]
    effects = [f for f in failures if f.outcome.error.startswith("NameError")] if causes else []
    needs, trouble = run.needs.get(name), run.troubles.get(name, Outcome())
    if run.results[name].mistake == FAULTY_EXERCISE:
        yield str(run.results[name].blocks[0]), "Mend the exercise, and grade again."
    elif name in run.by_hand:
        yield run.by_hand[name], _RUN_IT
    elif needs and any(_may_depend(needs, failure) for failure in causes + effects):
        cause = next((failure for failure in causes if _may_depend(needs, failure)), causes[0])
        if cause.outcome == _COMMENTED:
            step = "Ask for the notebook itself."
        else:
            step = _MISSING if cause.outcome.error else _RUN_IT
        yield f"{cause.note} A lost mark may depend on it.", step
    elif trouble.stopped in _LIMITS:
        yield f"An answer {STOPS[trouble.stopped].what}.", _LIMITS[trouble.stopped]
    elif _ELSEWHERE.match(trouble.error):
        yield f"An answer raised `{trouble.error}`.", _MISSING


def _may_depend(needs: Needs, failure: Failure) -> bool:
    """False only for an answer that stands by itself, and that the unrun code does not define."""
    if needs.lacks_a_name or failure.is_ours:  # our cells make variables, and change no answer
        return needs.lacks_a_name
    names = "|".join(re.escape(str(name)) for name in needs.names)
    code = failure.unrun.replace("\\n", "\n")  # the code in a magic is a string
    defines = re.search(rf"\b(def|class) +({names})\b|\b({names})\b(?!\()", code)
    return bool(needs.reads_data or defines or _MAY_MAKE_ANY_NAME.search(code))


def _commented_out(work: Work) -> Iterator[Failure]:
    """Colab's export to `.py` turns a magic into a comment, and with `%%time` the whole cell."""
    for _, source in work.code if work.is_script else ():
        for found in _COMMENTED_MAGIC.finditer(source) if _COLAB in source else ():
            magic = found[1].split()[0]
            note = f"Colab's export to `.py` has commented out the code with `{magic}`."
            yield Failure(note, _COMMENTED, found[1])
