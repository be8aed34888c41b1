"""A course's policy on late work, and what it makes of one hand-in."""

import math
from dataclasses import dataclass, field
from datetime import datetime, timedelta

from sudoku.words import plural

COUNTS = ("latest", "best", "on-time")
NO_DEADLINE = datetime.max


@dataclass(frozen=True)
class Lateness:
    """`doubt` says why the penalty cannot be settled."""

    is_late: bool = False
    percent: float = 0
    words: str = ""
    doubt: str = ""


@dataclass(frozen=True)
class LatePolicy:
    """Penalties are percentages of the maximum. Times are on the clock that the download uses."""

    flat: float = 0
    per_day: float = 0
    counts: str = "latest"
    due: datetime | None = None
    extensions: dict[str, datetime] = field(default_factory=dict)

    @property
    def matters(self) -> bool:
        return bool(self.flat or self.per_day) or self.counts == "on-time"

    def lateness(
        self, system: str, time: datetime | None, is_flagged: bool, extension: datetime | None
    ) -> Lateness:
        """`is_flagged` is the system's own word that the work is late."""
        due = extension or self.due
        if due == NO_DEADLINE or not system:
            return Lateness()
        if time and due:
            days = max(0, math.ceil((time - due) / timedelta(days=1)))
            if system == "Moodle" and is_flagged and time == due and not extension:
                days = 1  # by less than a minute: its times have no seconds
            words = f"Handed in {time:%Y-%m-%d %H:%M}, and due {due:%Y-%m-%d %H:%M}"
            if system == "Moodle" and not extension and bool(days) != is_flagged:
                doubt = f"{words}, but Moodle has it as {'late' if is_flagged else 'on time'}."
                return Lateness(is_flagged, doubt=f"{doubt} Is `due` in another time zone?")
            if not days:
                return Lateness()
            percent = min(100, self.per_day * days) if self.per_day else self.flat
            return Lateness(True, percent, f"{words}: {plural(days, 'day')} late")
        if system != "Canvas" and not (system == "Moodle" and time):
            lacks = "The course file has no `due`" if time else "No time of hand-in could be read"
            return Lateness(is_flagged, doubt=f"{lacks}, so this may be late.")
        if not is_flagged:
            return Lateness()
        words = f"{system} says that this is late, but not by how much"
        if extension:
            return Lateness(True, doubt=f"{words}, so the extension cannot be checked.")
        if self.per_day and not self.flat:
            return Lateness(True, doubt=f"{words}, and the course file has no `flat` penalty.")
        return Lateness(True, self.flat, f"{words}, so the penalty is flat")
