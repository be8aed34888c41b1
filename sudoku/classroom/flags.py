"""A doubt about a submission, which the teacher has to look at."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Flag:
    """With `withhold`, the mark may be wrong through no fault of the code: it is not entered."""

    reason: str
    next_step: str
    withhold: bool
