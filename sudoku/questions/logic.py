"""Questions on conditions. Two conditions are the same when their truth tables are."""

from itertools import product

from sudoku.questions.model import Dice, Question, choose, one_version, run

_ROWS = list(product([True, False], repeat=2))
_NAMES = ["full", "valid", "blank", "seen", "given", "solved", "stuck"]


def _simplify(dice: Dice, a: str, b: str, body: str) -> Question | None:
    code = f"def test({a}, {b}):\n    {body}"

    def written(p: bool, word: str, q: bool) -> str:
        return f"{'' if p else 'not '}{a} {word} {'' if q else 'not '}{b}"

    def table(source: str) -> list[bool]:
        return [run(source)["test"](*row) for row in _ROWS]

    forms = [(p, word, q) for p, q in _ROWS for word in ("and", "or")]
    tables = {form: table(f"test = lambda {a}, {b}: {written(*form)}") for form in forms}
    truth = table(code)
    p, word, q = next(form for form in forms if tables[form] == truth)
    other = "or" if word == "and" else "and"
    mistakes = {
        (p, other, q): f"It has `{other}` where `{word}` is needed.",
        (not p, word, not q): "Each side has a `not` too many or too few.",
        (not p, other, not q): "That is the exact opposite.",
    }
    wrong = {}
    for form, why in mistakes.items():
        i = next(i for i in range(4) if tables[form][i] != truth[i])
        wrong[f"`return {written(*form)}`"] = (
            f"{why} For `test{_ROWS[i]}` it gives `{not truth[i]}` in place of `{truth[i]}`."
        )
    rare = word == "and"
    x, y = _ROWS[truth.index(rare)]
    why = f"Both give `{rare}` only when `{a}` is `{x}` and `{b}` is `{y}`."
    text = f"`{a}` and `{b}` are bools. Which line can replace the whole body of this function?"
    return choose(dice, text, (f"`return {written(p, word, q)}`", why), wrong, code)


def staircase(dice: Dice) -> Question | None:
    a, b = dice.shuffled(_NAMES)[:2]
    x, y = (dice.pick([n, f"not {n}", f"{n} == True", f"{n} == False"]) for n in (a, b))
    early = dice.pick([True, False])
    nested = [f"if {x}:", f"    if {y}:", f"        return {early}"]
    in_turn = [f"if {x}:", f"    return {early}", f"if {y}:", f"    return {early}"]
    lines = [*dice.pick([nested, in_turn]), f"return {not early}"]
    return _simplify(dice, a, b, "\n    ".join(lines))


def de_morgan(dice: Dice) -> Question | None:
    a, b = dice.shuffled(_NAMES)[:2]
    x, y = (dice.pick([name, name, f"not {name}"]) for name in (a, b))
    return _simplify(dice, a, b, f"return not ({x} {dice.pick(['and', 'or'])} {y})")


def short_circuit(dice: Dice) -> Question | None:
    a, b, c = (f"ask({digit}, {dice.pick([True, False])})" for digit in dice.digits(3))
    code = """
        asked = []

        def ask(number, answer):
            asked.append(number)
            return answer

        ___
        print(asked)"""
    versions = {
        f"{a} and {b} and {c}": "`and` stops at the first `False`.",
        f"{a} or {b} or {c}": "`or` stops at the first `True`.",
        f"{a} or {b} and {c}": "It means `a or (b and c)`, and each stops as soon as it knows.",
        f"({a} or {b}) and {c}": "The last call runs only if the parentheses give `True`.",
        f"all([{a}, {b}, {c}])": "The whole list is made before `all` looks at it.",
    }
    return one_version(dice, code, versions)


def any_and_all(dice: Dice) -> Question | None:
    a, b, c = dice.digits(3)
    rows = dice.shuffled([[a, b], dice.shuffled([c, 0]), [0, 0], []])[:3]
    versions = {
        "all(cell != 0": "It asks whether no cell is blank. `all` of nothing is `True`.",
        "any(cell != 0": "It asks whether some cell is filled. `any` of nothing is `False`.",
        "all(cell == 0": "It asks whether no cell is filled. `all` of nothing is `True`.",
        "any(cell == 0": "It asks whether some cell is blank. `any` of nothing is `False`.",
    }
    whole = {f"{start} for cell in row)": why for start, why in versions.items()}
    return one_version(dice, f"rows = {rows}\nprint([___ for row in rows])", whole)
