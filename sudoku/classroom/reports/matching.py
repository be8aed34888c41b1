"""Find each hand-in's rows in the roster: one student's, a group's, or none."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from html import escape

from sudoku.classroom.flags import NOBODY, OWNER, Flag, Settled
from sudoku.classroom.intake.systems import Person
from sudoku.classroom.reports.roster import Roster, squeezed

_BY_HAND = "Find out whose it is, and say so in `sudoku mark`."
_GROUP = " (group)"  # after its name, which may be a student's too
NOT_COUNTED = Settled("This file does not count, as your marks file says.", "None.", True, OWNER)


@dataclass(frozen=True, slots=True)
class Match:
    """`places` are rows of the roster. With none, a flag says why."""

    places: tuple[int, ...] = ()
    flags: tuple[Flag, ...] = ()
    claims: tuple[int, ...] = ()  # with no places, the rows whose work this may be
    is_moved: bool = False  # by the teacher, so the account that sent it may be somebody else's


class Matcher:
    """Looks people up. A number counts only in the system that gave it."""

    def __init__(self, roster: Roster) -> None:
        self._roster = roster
        self._ids: dict[str, set[int]] = defaultdict(set)
        self._names: dict[str, set[int]] = defaultdict(set)
        self._groups: dict[str, set[int]] = defaultdict(set)
        for row, number in roster.students.items():
            self._ids[number].add(row)
            group = roster.cell(row, "group")
            for spelling in group, escape(group, quote=False):  # Moodle's folder for R&D is Ramp;D
                self._groups[squeezed(spelling)].add(row)
            for text in (roster.name(row), *roster.identifiers(row)):
                for spelling in spellings(text):
                    self._names[spelling].add(row)
        self._names.pop("", None)
        self._groups.pop("", None)

    def is_listed(self, name: str) -> bool:
        """False for a short number, which is as likely to be a lesson's or a section's."""
        return bool(self._named(name)) and not re.fullmatch(r"\d{1,2}", name)

    def match(self, people: Sequence[Person], owners: Mapping[int, str] = {}) -> list[Match]:
        """`owners` has the teacher's word on whose some of the hand-ins are, by position."""
        words = Counter(word for person in people for word in set(_words(person.name)))
        common = {word for word, count in words.items() if count > max(1, len(people) / 2)}
        found = [self._match(person, common) for person in people]
        for i, owner in owners.items():
            given = self._given_to(owner)
            found[i] = replace(given, is_moved=given.places != found[i].places)
        claims = Counter(row for match in found for row in match.places)
        twice = "Another hand-in belongs to the same student in the roster."
        step = "In `sudoku mark`, say which one does not count."
        is_anyone_missing = len(claims) < len(self._roster.students)
        for i, (person, match) in enumerate(zip(people, found, strict=True)):
            if any(claims[row] > 1 for row in match.places):
                found[i] = Match((), (Flag(twice, step, True),), match.places)
            elif (
                is_anyone_missing
                and i not in owners
                and self._is_canvas_group(person, match.places)
            ):
                found[i] = replace(match, flags=(_canvas_group(person),))
        return [replace(m, flags=tuple(replace(f, item=OWNER) for f in m.flags)) for m in found]

    def owners(self) -> list[str]:
        """A name for each student and group that fits no other, with a number if it needs one."""
        roster = self._roster
        groups = {roster.cell(row, "group") for row in roster.students} - {""}
        names = *map(self._name_alone, roster.students), *(name + _GROUP for name in groups)
        return sorted(names, key=squeezed)

    def _name_alone(self, row: int) -> str:
        name = self._roster.name(row)
        own = (text for text in self._roster.identifiers(row) if self._named(text) == {row})
        return name if self._named(name) == {row} else f"{name} ({next(own, '')})"

    def _given_to(self, owner: str) -> Match:
        if squeezed(owner) == NOBODY:
            return Match((), (NOT_COUNTED,))
        numbered = re.fullmatch(r".*\((.+)\)", owner)
        name = numbered[1] if numbered and self._named(numbered[1]) else owner
        group = owner.removesuffix(_GROUP)
        if group != owner and (members := self._groups.get(squeezed(group))):
            match = self._group(Person(group), members)
        else:
            match = self._match(Person(name), set())
        said = Settled(f"Your marks file says that this is the work of {owner}.", "None.", False)
        return replace(match, flags=(said, *match.flags))

    def _match(self, person: Person, common: set[str]) -> Match:
        roster = self._roster
        members = self._groups.get(squeezed(person.name), set())
        if person.system == "Moodle" and not person.id:
            reason = "This is Moodle's default group, which holds everyone who is in no group."
            return Match((), (Flag(reason, _BY_HAND, True),), tuple(members))
        if members and (person.system or not self._named(person.name)):
            return self._group(person, members)
        if person.system == roster.system in ("Canvas", "Moodle"):
            rows = self._ids.get(person.id, set())
            if rows and person.system == "Moodle" and not self._agrees(person, min(rows)):
                reason = f"The roster has number {person.id} under another name. It may be a group."
                step = "Download the worksheet of this same assignment, with its Group column."
                return Match((), (Flag(reason, step, True),))
        else:
            rows = self._named(person.name) or self._within(person, common)
        if len(rows) == 1:
            return Match(tuple(rows))
        reason = f"{len(rows)} students in the roster fit" if rows else "Nobody in the roster fits"
        return Match((), (Flag(f"{reason} this name or number.", _BY_HAND, True),), tuple(rows))

    def _group(self, person: Person, members: set[int]) -> Match:
        """Groups such as A+ and A- are told apart only by their exact names."""
        groups = defaultdict(list)
        for row in sorted(members):
            groups[self._roster.cell(row, "group").casefold().replace(" ", "")].append(row)
        exact = groups.get(person.name.casefold().replace(" ", ""))
        if exact or len(groups) == 1:
            return Match(tuple(exact or sorted(members)))
        reason = f"{len(groups)} groups in the roster fit this name."
        return Match((), (Flag(reason, _BY_HAND, True),), tuple(members))

    def _named(self, name: str) -> set[int]:
        return self._names.get(f"={name.casefold()}") or self._names.get(squeezed(name), set())

    def _within(self, person: Person, common: set[str]) -> set[int]:
        """By what is left of CS_101_20231234_ada without the words that most of the class has."""
        words = [] if person.system else [w for w in _words(person.name) if w not in common]
        letters = "".join(word for word in words if not word.isdigit())
        keys = [letters, *(word for word in words if re.search(r"\d{5}", word))]
        return set().union(*(self._names.get(key, ()) for key in keys))

    def _agrees(self, person: Person, row: int) -> bool:
        """True when either name has all the words of the other, as in any order of them."""
        pair = person.name, self._roster.name(row)
        is_unnamed = pair[1].endswith(person.id)  # as in blind marking
        return is_unnamed or any(
            all(w in squeezed(b) for w in _words(a)) for a, b in (pair, pair[::-1])
        )

    def _is_canvas_group(self, person: Person, places: Sequence[int]) -> bool:
        if person.system != "Canvas" or len(places) != 1 or person.name == person.id:
            return False
        name = self._roster.name(places[0])
        scripts = {unicodedata.name((squeezed(n) or "a")[0], "")[:5] for n in (person.name, name)}
        in_ascii = squeezed(name.encode("ascii", "ignore").decode())  # Müller may come as mller
        is_known = person.name == in_ascii or squeezed(person.name) in self._groups
        return len(scripts) == 1 and not is_known and not self._agrees(person, places[0])


def spellings(name: str) -> list[str]:
    """The keys that a name is found under. The one that starts with = is the exact one."""
    last, _, first = name.partition(",")
    forms = name, first + last, " ".join(name.split()[::-1]), name.partition("@")[0]
    return [*map(squeezed, forms), f"={name.casefold()}"]


def _canvas_group(person: Person) -> Flag:
    return Flag(
        f"“{person.name}” looks like a group's name. Canvas names only one member, so only that "
        "student gets this mark.",
        "Add a column headed Group to the roster, with each student's group, and grade again.",
        withhold=False,
    )


def _words(name: str) -> list[str]:
    return [word for part in re.split(r"[\s_.,/-]+", name) if (word := squeezed(part))]
