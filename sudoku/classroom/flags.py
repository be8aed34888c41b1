"""A doubt about a submission, which the teacher has to look at."""

from dataclasses import dataclass

# The items of a marks file, besides a lesson's exercises and written answers.
ADJUSTMENT, LATE, TOTAL, COMMENT = "adjustment", "late", "total", "comment"
RELEASE, OWNER = "release", "owner"
NOBODY = "nobody"  # the owner of a file that does not count


@dataclass(frozen=True)
class Flag:
    """With `withhold`, the mark may be wrong through no fault of the code: it is not entered."""

    reason: str
    next_step: str
    withhold: bool
    item: str = ""  # the item of a marks file that settles it, if one does


class Settled(Flag):
    """A flag that the teacher has dealt with. It stays on record, and is no longer a doubt."""


class AwaitingMarks(Flag):
    """The flag that a whole class has until its written answers are marked. It is no doubt."""


class OtherMark(Flag):
    """The gradebook has a mark that we did not send."""


class MarkInDoubt(Flag):
    """The teacher's mark for `item` clashes with another, or may be for other work."""
