"""Questions about a small function with one planted bug: find its line, or a test that shows it."""

from collections.abc import Callable
from dataclasses import dataclass
from textwrap import dedent

from sudoku.questions.model import Dice, Question, choose, output, run


@dataclass(frozen=True)
class Function:
    """Right code, a maker of arguments, and bugs: (right text, wrong text), and what that does."""

    code: str
    arguments: Callable[[Dice], object]
    bugs: dict[tuple[str, str], str]

    def plant(self, dice: Dice) -> tuple[str, tuple[str, str], dict[str, str], dict[str, str]]:
        """Code with a bug, the bug, and the right results of calls that it fails and passes."""
        bug, right = dice.pick(self.bugs), dedent(self.code).strip()
        code, name = right.replace(*bug), right[len("def ") : right.index("(")]
        calls = [f"{name}({self.arguments(dice)})" for _ in range(12)]
        passes = {call: result(right, call) for call in calls}
        fails = {c: passes.pop(c) for c in list(passes) if result(code, c) != passes[c]}
        return code, bug, fails, passes

    def wrong_line(self, dice: Dice) -> Question | None:
        code, bug, fails, _ = self.plant(dice)
        if not fails:
            return None
        call, wanted = dice.pick(fails.items())
        lines = list(enumerate(dedent(self.code).strip().splitlines(), start=1))
        at = {edit: next(n for n, line in lines if edit[0] in line) for edit in self.bugs}
        wrong = {
            f"line {at[old, new]}": f"That line is correct, with `{old}` and not `{new}`. {why}"
            for (old, new), why in self.bugs.items()
        }
        text = f"`{call}` should give {wanted}, but it gives {result(code, call)}."
        right = f"line {at[bug]}", f"It needs `{bug[0]}` in place of `{bug[1]}`. {self.bugs[bug]}"
        return choose(dice, f"{text} Which line is wrong?", right, wrong, code, in_order=True)


def result(code: str, call: str) -> str:
    return output(f"{code}\nprint({call})")


# None of these is an exercise, so that practice shows no answer that earns points.
BLANKS = Function(
    '''
    def find_blanks(board):
        """The (r, c) of each blank of a 3x3 board, in reading order."""
        blanks = []
        for r in range(0, 3):
            for c in range(3):
                if board[r][c] == 0:
                    blanks.append((r, c))
        return blanks''',
    lambda dice: [dice.shuffled([0, *dice.digits(5)])[:3] for _ in range(3)],
    {
        ("range(0, 3)", "range(1, 3)"): "Indexes start at 0, so `range(1, 3)` skips the top row.",
        ("range(3)", "range(2)"): "`range(2)` stops before 2, so it skips the last column.",
        ("== 0", '== "0"'): 'A board holds ints, and no int equals the string `"0"`.',
        ("append((r, c))", "append((c, r))"): "In a position the row comes first.",
    },
)
REPEAT = Function(
    '''
    def count_repeats(values):
        """How many times a digit comes up again. Blanks do not count."""
        seen = set()
        repeats = 0
        for value in values:
            if value in seen:
                repeats += 1
            elif value != 0:
                seen.add(value)
        return repeats''',
    lambda dice: dice.row(dice.roll(5, 6))[:4],
    {
        ("set()", "set(values)"): "A set that starts with every value calls every digit a repeat.",
        ("in values", "in values[1:]"): "A loop over `values[1:]` never sees the first value.",
        ("!= 0", ">= 0"): "`>= 0` lets the blanks in, so two blanks count as a repeat.",
        ("seen.add(value)", "seen = {value}"): "`seen = {value}` forgets all the earlier digits.",
    },
)
TALLY = Function(
    '''
    def tally(row):
        """How often each digit occurs. Blanks are not counted."""
        counts = {}
        for cell in row:
            if cell != 0:
                old = counts.get(cell, 0)
                counts[cell] = old + 1
        return counts''',
    lambda dice: dice.row(5)[:3],
    {
        ("!= 0", ">= 0"): "`>= 0` counts the blanks as if they were a digit.",
        ("counts.get(cell, 0)", "counts[cell]"): "`counts[cell]` fails when the key is absent.",
        ("get(cell, 0)", "get(cell, 1)"): "A default of 1 makes every count too large by 1.",
        ("counts[cell] = old + 1", "counts[cell] = 1"): "Storing 1 each time loses the old count.",
        ("in row", "in row[1:]"): "A loop over `row[1:]` never sees the first cell.",
    },
)
GIVENS = Function(
    '''
    def count_givens(row):
        """How many of the row's four cells are not blank."""
        count = 0
        for c in range(4):
            if row[c] != 0:
                count += 1
        return count''',
    lambda dice: [dice.pick([0, 0, 0, 1, 1, digit]) for digit in dice.digits(4)],
    {
        ("range(4)", "range(3)"): "`range(3)` stops before index 3, so it skips the last cell.",
        ("range(4)", "range(1, 4)"): "`range(1, 4)` skips the first cell, which is at index 0.",
        ("!= 0", "> 1"): "`> 1` treats the digit 1 as a blank.",
        ("count += 1", "count = 1"): "`count = 1` loses the old count.",
    },
)
DIGITS_ONLY = Function(
    '''
    def without_blanks(values):
        """The values that are not 0, in the same order."""
        if len(values) == 0:
            return []
        rest = without_blanks(values[1:])
        if values[0] == 0:
            return rest
        return [values[0]] + rest''',
    lambda dice: dice.row(5),
    {
        ("return []", "return [0]"): "What the base case returns ends up in every result.",
        ("values[1:]", "values[2:]"): "`values[2:]` drops two items, and only one was looked at.",
        ("values[0] == 0", "values[0] != 0"): "`!= 0` drops the digits, and keeps the blanks.",
        ("[values[0]] + rest", "[values[0]]"): "Without `rest`, the recursive result is lost.",
    },
)


def revealing_test(dice: Dice) -> Question | None:
    function = dice.pick([BLANKS, REPEAT, TALLY, GIVENS])
    code, bug, fails, passes = function.plant(dice)
    if not fails:
        return None
    call, wanted = dice.pick(fails.items())
    why = f"It should give {wanted}, but gives {result(code, call)}. {function.bugs[bug]}"
    hidden = "`{}` gives {}, which is right, so the bug stays hidden."
    wrong = {f"`{other}`": hidden.format(other, value) for other, value in passes.items()}
    text = "This function has one bug. Which call shows it?"
    return choose(dice, text, (f"`{call}`", why), wrong, code)


def failing_assertion(dice: Dice) -> Question | None:
    function = dice.pick([REPEAT, GIVENS])
    code, bug, fails, passes = function.plant(dice)
    lead = dice.roll(0, 3)  # passing tests come first, or "test 1" would be a good guess
    if len(passes) < 3 or not fails:
        return None
    passing = dice.shuffled(passes.items())
    tests = [*passing[:lead], dice.pick(fails.items()), *passing[lead:]][:3]
    program, failed, reasons = code + "\n", "they all pass", {}
    for n, (call, wanted) in enumerate(tests, start=1):
        program += f'\nassert {call} == {wanted.strip("`")}, "test {n}"'
        reasons[f"test {n}"] = (
            f"In test {n} the call gives {result(code, call)}, so the assertion "
            + ("is false." if call in fails else "is true, and a true assertion is silent.")
        )
    try:
        run(program)
    except AssertionError as error:
        failed = str(error)
    why = f"{reasons.get(failed, 'These tests all miss the bug.')} {function.bugs[bug]}"
    for n in range(lead + 2, len(tests) + 1):  # the tests after the one that fails
        reasons[f"test {n}"] = f"The program stops at a false assertion, so test {n} never runs."
    reasons["they all pass"] = "The function has a bug, and one of these tests shows it."
    text = "Which assertion stops this program?"
    return choose(dice, text, (failed, why), reasons, program, in_order=True)
