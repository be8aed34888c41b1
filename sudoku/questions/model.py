"""What a question is, and the means of making one: dice, and code that is really run."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from random import Random
from textwrap import dedent
from typing import Any, TypeVar

from sudoku.board.picture import Picture

T = TypeVar("T")
LETTERS = "ABCD"
GAP = "___"  # the place in a piece of code where its versions differ


@dataclass(frozen=True)
class Option:
    """One answer, and why it is right or wrong. In all words, backticks surround code."""

    text: str
    explanation: str


@dataclass(frozen=True)
class Question:
    """A question with three or four options. `answer` is the index of the right one."""

    text: str
    code: str
    picture: Picture | None
    options: tuple[Option, ...]
    answer: int

    @property
    def explanation(self) -> str:
        return self.options[self.answer].explanation

    @property
    def listing(self) -> str:
        """The code with line numbers, which an option may refer to."""
        return numbered(self.code)

    def feedback(self, choice: int) -> list[str]:
        """What to tell someone who chose the option at that index."""
        if choice == self.answer:
            return [f"{LETTERS[choice]} is right. {self.explanation}"]
        wrong = f"{LETTERS[choice]} is not right. {self.options[choice].explanation}"
        return [wrong, f"The answer is {LETTERS[self.answer]}. {self.explanation}"]

    def __str__(self) -> str:
        options = "\n".join(f"{LETTERS[i]}. {o.text}" for i, o in enumerate(self.options))
        parts = [self.text, self.listing, repr(self.picture) if self.picture else "", options]
        return "\n\n".join(filter(None, parts))


def numbered(code: str) -> str:
    lines = enumerate(code.split("\n") if code else [], start=1)
    return "\n".join(f"{number:2}  {line}".rstrip() for number, line in lines)


class Dice:
    """Seeded choices. Python promises the same results in every version for `random()` alone."""

    def __init__(self, seed: str) -> None:
        self._random = Random(seed).random

    def roll(self, low: int, high: int) -> int:
        return low + int(self._random() * (high - low + 1))

    def shuffled(self, items: Iterable[T]) -> list[T]:
        return sorted(items, key=lambda _: self._random())

    def pick(self, items: Iterable[T]) -> T:
        return self.shuffled(items)[0]

    def digits(self, count: int) -> list[int]:
        """Digits that all differ."""
        return self.shuffled(range(1, 10))[:count]

    def row(self, count: int) -> list[int]:
        """A few digits and blanks, in which repeats are likely."""
        values = [0, *self.digits(count - 2)]
        return [self.pick(values) for _ in range(count)]


# A kind makes a question, or None when the dice gave a case that would make a poor one.
Kind = Callable[[Dice], Question | None]
Reasons = Mapping[Any, str]  # from an answer, or a version of some code, to its explanation


def run(code: str, **names: Any) -> dict[str, Any]:
    """The variables that the bank's own code leaves behind."""
    exec(dedent(code), names)
    return names


def output(code: str) -> str:
    """What the code prints, or the error that it raises, as the text of an option."""
    printed: list[object] = []
    try:
        run(code, print=lambda *values: printed.extend(values))
    except Exception as error:
        return f"an error: `{type(error).__name__}`"
    return f"`{' '.join(map(str, printed))}`"


def choose(
    dice: Dice,
    text: str,
    right: tuple[object, str],
    wrong: Reasons,
    code: str = "",
    picture: Picture | None = None,
    in_order: bool = False,
) -> Question | None:
    """The right answer and its reason, among those wrong answers that differ from it."""
    answer = Option(str(right[0]), right[1])
    others = [Option(str(value), why) for value, why in wrong.items() if str(value) != answer.text]
    if len(others) < 2:
        return None
    options = dice.shuffled([answer, *dice.shuffled(others)[: len(LETTERS) - 1]])
    if in_order:
        options.sort(key=lambda option: option.text)
    return Question(text, dedent(code).strip(), picture, tuple(options), options.index(answer))


def prints(dice: Dice, code: str, why: str, wrong: Reasons) -> Question | None:
    """Ask what the code prints. `wrong` has what a learner might expect it to print."""
    shown = {f"`{value}`": reason for value, reason in wrong.items()}
    return choose(dice, "What does this print?", (output(code), why), shown, code)


def one_version(dice: Dice, code: str, versions: Reasons) -> Question | None:
    """Fill the gap with one version. The wrong options are what the easily confused others do."""
    shown, lines = dice.pick(versions), dedent(code).strip().splitlines()
    n, line = next((n, line.strip()) for n, line in enumerate(lines, start=1) if GAP in line)
    wrong = {
        output(code.replace(GAP, v)): f"For that, line {n} would be `{line.replace(GAP, v)}`. {why}"
        for v, why in versions.items()
    }
    code = code.replace(GAP, shown)
    right = output(code), f"Look at line {n}. {versions[shown]}"
    return choose(dice, "What does this print?", right, wrong, code)
