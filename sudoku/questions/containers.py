"""Questions on sets, maps and objects."""

from sudoku.questions.model import Dice, Question, one_version, prints


def seen_so_far(dice: Dice) -> Question | None:
    digits = dice.digits(5)
    start = dice.shuffled([0, *digits[: dice.roll(2, 4)]])
    repeat = dice.pick(value for value in start if value)
    code = f"""
        def walk(values):
            seen = set()
            for value in values:
                if value in seen:
                    return seen
                if value != 0:
                    seen.add(value)
            return seen

        print(sorted(walk({[*start, repeat, digits[4]]})))"""
    seen = sorted(start)[1:]
    wrong = {
        str([0, *seen]): "The second `if` keeps the blank out of the set.",
        str(sorted([*seen, repeat])): f"A set never holds a value twice, so it has one {repeat}.",
        str(sorted([*seen, digits[4]])): f"`return` ends the loop before it reaches {digits[4]}.",
    }
    why = f"The walk skips the blank, and stops at the second {repeat}, which it has seen before."
    return prints(dice, code, why, wrong)


def combine(dice: Dice) -> Question | None:
    digits = dice.digits(5)
    row = str(dice.shuffled(digits[:3]))[1:-1]
    column = str(dice.shuffled(digits[dice.roll(1, 2) :]))[1:-1]
    versions = {
        "in_row | in_column": "The union has the values that are in either set.",
        "in_row & in_column": "The intersection has the values that are in both sets.",
        "in_row - in_column": "This difference has the values that are only in the row.",
        "in_column - in_row": "This difference has the values that are only in the column.",
    }
    code = f"in_row = {{{row}}}\nin_column = {{{column}}}\nprint(sorted(___))"
    return one_version(dice, code, versions)


def set_size(dice: Dice) -> Question | None:
    row = dice.shuffled([0, 0, *dice.row(dice.roll(5, 7))])
    wrong = {
        len(row): "That is the length of the list. A set keeps only one copy of each value.",
        len(set(row) - {0}): "To a set, 0 is a value like any other, so one 0 stays.",
        len(set(row)) + row.count(0) - 1: "The blanks are repeats too, and become one 0.",
        sum(row.count(v) == 1 for v in row): "A value that repeats stays in the set, once.",
    }
    why = f"The set keeps one copy of each value: {str(sorted(set(row)))[1:-1]}."
    return prints(dice, f"row = {row}\nprint(len(set(row)))", why, wrong)


def tally(dice: Dice) -> Question | None:
    code = f"""
        tally = {{}}
        for digit in {[value or 9 for value in dice.row(5)]}:
            tally[digit] = ___
        print(tally)"""
    versions = {
        "tally.get(digit, 0) + 1": "It reads the old count, or 0 for a new digit, and adds 1.",
        "tally.get(digit, 1) + 1": "A new digit starts from the default, 1, and then gets 1 more.",
        "tally.get(digit, 0)": "It stores the old count back without adding to it.",
        "tally[digit] + 1": "It reads a key that is absent, which raises a `KeyError`.",
    }
    return one_version(dice, code, versions)


def store(dice: Dice) -> Question | None:
    a, b, c, x, y, value = dice.digits(6)
    key = dice.pick([a, b, c])
    versions = {
        f"counts[{key}] = {value}": "`=` replaces an old key's value, or adds a new key.",
        f"counts[{key}] += {value}": "`+=` reads the old value first, so the key has to be there.",
        f"counts.get({key}, {value})": "`get` only reads. It never changes the dict.",
        f"counts[{value}] = {key}": "The key is in the square brackets, and the value after `=`.",
    }
    return one_version(dice, f"counts = { {a: x, b: y} }\n___\nprint(counts)", versions)


def absent_key(dice: Dice) -> Question | None:
    a, b, c, _ = dice.shuffled(range(1, 5))
    counts = {a: 4, b: dice.roll(1, 3), c: dice.roll(1, 4)}
    versions = {
        "counts if counts[d] < 4": "A loop over the keys never meets the digit that has no key.",
        "range(1, 5) if counts.get(d, 0) < 4": "`get` gives 0 for the digit that has no key.",
        "range(1, 5) if counts[d] < 4": "One digit has no key, so reading it raises a `KeyError`.",
    }
    return one_version(dice, f"counts = {counts}\nprint([d for d in ___])", versions)


_SCORE = """
    class Score:
        def __init__(self, start):
            self.points = start

        def add(self, points):
            {}

    """


def two_objects(dice: Dice) -> Question | None:
    start, x, y = dice.digits(3)
    code = _SCORE.format("self.points = self.points + points") + (
        f"a = Score({start})\n    b = ___\n    a.add({x})\n    b.add({y})\n    "
        "print(a.points, b.points)"
    )
    versions = {
        "a": "`=` makes an alias, so there is one object, and it gets both calls.",
        "Score(a.points)": "Calling the class makes a new object, with its own attribute.",
        "a.points": "`b` is then an int and not a `Score`, so it has no method `add`.",
    }
    return one_version(dice, code, versions)


def missing_self(dice: Dice) -> Question | None:
    start, x, y = dice.digits(3)
    code = f"a = Score({start})\n    a.add({x})\n    a.add({y})\n    print(a.points)"
    versions = {
        "self.points = self.points + points": "It adds to the object's attribute.",
        "points = self.points + points": "Without `self.`, it changes only the method's variable.",
        "self.points = points": "Each call replaces the attribute with its argument.",
        "self.points = start + points": "`start` exists only inside `__init__`.",
    }
    return one_version(dice, _SCORE.format("___") + code, versions)


def call_a_method(dice: Dice) -> Question | None:
    code = f"""
        class Row:
            def __init__(self, cells):
                self.cells = cells

            def _blanks(self):
                return self.cells.count(0)

            def givens(self):
                return len(self.cells) - ___

        print(Row({dice.row(dice.roll(4, 6))}).givens())"""
    versions = {
        "self._blanks()": "It calls the helper on the same object, and subtracts the blanks.",
        "_blanks()": "Without `self.`, Python looks for a function outside the class.",
        "self._blanks(self)": "Python passes `self` for you, so this is one argument too many.",
    }
    return one_version(dice, code, versions)
