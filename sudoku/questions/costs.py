"""Questions on what code costs. Every cost is counted, as `count_operations` counts it."""

from math import log, log2
from textwrap import indent

from sudoku.efficiency import count_operations
from sudoku.questions.model import Dice, Question, choose, prints, run

_SMALL, _LARGE = 16, 64
_ORDERS = {  # how each grows from the small size to the large, and the code that it describes
    "O(1)": (1, "work that does not grow with n"),
    "O(log n)": (log2(_LARGE) / log2(_SMALL), "halving until nothing is left"),
    "O(n)": (4, "a fixed amount of work for each item"),
    "O(n log n)": (4 * log2(_LARGE) / log2(_SMALL), "one halving loop for each item"),
    "O(n²)": (16, "a pass through the list for each item"),
}
_BODIES = {  # what to do with a value `a`
    "if a == values[0]:\n    found += 1": "does one comparison",
    "if a in values[:4]:\n    found += 1": "searches four items at most",
    "if a in values:\n    found += 1": "searches a list with `in`, which is a hidden loop",
    "if a in members:\n    found += 1": "does one lookup in a set",
    "for b in values:\n    if a < b:\n        found += 1": "loops over all n items",
    "for b in values[:3]:\n    if a < b:\n        found += 1": "loops over only three items",
    "i = len(values) - 1\nwhile i > 0:\n    if a < values[i]:\n        found += 1\n"
    "    i = i // 2": "halves `i` until it is 0",
}


def big_o(dice: Dice) -> Question | None:
    inner, k = dice.pick(_BODIES), dice.roll(2, 5)
    over_a_few = f"for a in values[len(values) - {k}:]:"
    loops = {
        "for a in values:": "For each of the n items",
        "for a in values + values:": "For each of 2n items",
        "for a in values[len(values) // 2:]:": "For half of the n items",
        over_a_few: f"For each of the last {k} items",
    }
    loop, setup = dice.pick(loops), "members = set(values)\n" if "members" in inner else ""
    body = f"{setup}found = 0\n{loop}\n{indent(inner, '    ')}\nreturn found"
    code = f"def work(values):\n{indent(body, '    ')}"
    if setup and loop == over_a_few:
        return None  # making the set would be the whole cost, which is a trick question
    small, large = (count_operations(run(code)["work"], range(1, n + 1)) for n in (_SMALL, _LARGE))
    order = min(_ORDERS, key=lambda name: abs(log(large / small / _ORDERS[name][0])))
    why = f"{loops[loop]}, it {_BODIES[inner]}. Big-O leaves out constant factors. The count is "
    why += f"{small:,} operations for n = {_SMALL}, and {large:,} for n = {_LARGE}."
    wrong = {
        name: f"{name} describes {what}. This code grows "
        + ("faster." if growth < _ORDERS[order][0] else "more slowly.")
        for name, (growth, what) in _ORDERS.items()
    }
    text = "`values` is a list of n different ints. What is the smallest big-O that fits `work`?"
    return choose(dice, text, (order, why), wrong, code)


def comparisons(dice: Dice) -> Question | None:
    *values, absent = dice.digits(dice.roll(5, 8))
    cells = dice.shuffled([absent, *dice.shuffled(values)[:2]])
    code = f"allowed = {values}\nfor cell in {cells}:\n    print(cell in allowed)"
    each = [count_operations(lambda a, b: a[0] in b, [cell], values) for cell in cells]
    wrong = {
        len(cells): "That counts each `in` as one step. On a list, `in` is a loop.",
        len(cells) * len(values): "That is the worst case. A search stops at its first match.",
        sum(each) - len(values): f"To find that {absent} is absent, it compares every item.",
        sum(each) - 2: "The item that matches is compared too.",
    }
    why = f"Each search goes from the front to a match or the end: {' + '.join(map(str, each))}."
    text = "How many times does this compare a cell with an item of `allowed`?"
    return choose(dice, text, (sum(each), why), wrong, code)


def halving(dice: Dice) -> Question | None:
    size = dice.roll(12, 200)
    code = f"""
        left = {size}
        rounds = 0
        while left > 0:
            left = left // 2
            rounds += 1
        print(rounds)"""
    sizes = [size >> shift for shift in range(size.bit_length() + 1)]
    wrong = {
        size // 2: "That is `left` after one round. Each round halves it again.",
        len(sizes) - 2: "The loop also runs when `left` is 1, to make it 0.",
        len(sizes): "The loop does not run when `left` is 0.",
    }
    return prints(dice, code, f"`left` goes {', '.join(map(str, sizes))}.", wrong)


def scale_up(dice: Dice) -> Question | None:
    n, times = dice.pick([5, 10, 20]), dice.roll(3, 5)
    each, slope = dice.pick([2, 3, 5]), dice.roll(0, 2)
    work = run(f"def work(n):\n    return sum({each} for _ in range(n**{slope}))")["work"]
    reasons = {
        work(n) * times**power: f"With slope {power}, {times} times the size multiplies the cost "
        f"by {times} ** {power}, which is {times**power}."
        for power in range(3)
    }
    wrong = {work(n) * times * 2: "A slope is a power of the size, not a factor.", **reasons}
    text = f"On a log-log plot, a function's cost is a straight line with slope {slope}. For "
    text += f"n = {n} it takes {work(n)} operations. How many does it take for n = {n * times}?"
    return choose(dice, text, (work(n * times), reasons[work(n * times)]), wrong)
