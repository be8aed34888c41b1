"""Questions on brute force, recursion and backtracking."""

from itertools import product

from sudoku.backtracking import evaluate
from sudoku.board.faults import clashes
from sudoku.board.picture import draw
from sudoku.geometry import Lists, Position, cell_name, positions, units_of
from sudoku.grid import next9_grids
from sudoku.questions.model import Dice, Question, choose, one_version, run
from sudoku.rules import is_valid


def _small_board(dice: Dice, blanks: int) -> tuple[Lists, list[Position]]:
    """A legal 4x4 board, and its blanks in reading order."""
    digits, rows = dice.shuffled(range(1, 5)), dice.shuffled([0, 2]) + dice.shuffled([1, 3])
    board = [[digits[(shift + c) % 4] for c in range(4)] for shift in rows]
    cells = sorted(dice.shuffled(positions(4))[:blanks])
    for r, c in cells:
        board[r][c] = 0
    return board, cells


def ways_to_fill(dice: Dice) -> Question | None:
    n = dice.pick([3, 5, 6])
    board, blanks = _small_board(dice, n)
    ways = len(list(product(range(1, 5), repeat=len(blanks))))
    wrong = {
        4 * n: f"That adds 4 for each of the {n} blanks. The choices multiply.",
        n**4: f"That is {n} ** 4. The number of blanks is the power.",
        9**n: "A 4x4 board has only four digits to try in a blank.",
    }
    why = f"Each of the {n} blanks multiplies the count by 4, legal or not: 4 ** {n}."
    text = "How many full boards does brute force make from this 4x4 board?"
    return choose(dice, text, (ways, why), wrong, picture=draw(board))


def verdict(dice: Dice) -> Question | None:
    board, _ = _small_board(dice, dice.pick([0, 0, 1, 3, 6]))
    if dice.roll(0, 2) == 0:
        board[dice.roll(0, 3)][dice.roll(0, 3)] = dice.roll(1, 4)
    facts = "It breaks no rule, and " + ("is full." if all(map(all, board)) else "has a blank.")
    if not is_valid(board):
        facts = f"The digit in {cell_name(min(clashes(board)))} (counted from 1) is repeated."
    reasons = {
        "`ABANDON`": "`ABANDON` is for a board that is not legal, whether it is full or not.",
        "`ACCEPT`": "`ACCEPT` is for a board that is both legal and full.",
        "`CONTINUE`": "`CONTINUE` is for a legal board with a blank.",
    }
    right, text = f"`{evaluate(board).name}`", "Which verdict does `evaluate` give this 4x4 board?"
    return choose(dice, text, (right, f"{facts} {reasons[right]}"), reasons, picture=draw(board))


def legal_children(dice: Dice) -> Question | None:
    board, blanks = _small_board(dice, dice.roll(9, 12))
    r, c = blanks[0]
    legal = [child[r][c] for child in next9_grids(board) or [] if is_valid(child)]
    wrong = {"`[1, 2, 3, 4]`": "Those are all the children. Some of them repeat a digit."}
    for skipped in units_of((r, c), 4):
        cells = [p for unit in units_of((r, c), 4) if unit != skipped for p in unit.cells]
        allowed = sorted({1, 2, 3, 4} - {board[y][x] for y, x in cells})
        wrong[f"`{allowed}`"] = f"You did not check the {skipped.kind}."
    text = "This 4x4 board's children fill the marked blank. Which digits give legal children?"
    why = "Only these digits are absent from the blank's row, column and mini-square."
    return choose(dice, text, (f"`{legal}`", why), wrong, picture=draw(board, marks=[(r, c)]))


def call_order(dice: Dice) -> Question | None:
    code = f"""
        def walk(values):
            if len(values) == 0:
                return []
            first = [values[0]]
            rest = walk(values[1:])
            return ___

        print(walk({dice.digits(dice.roll(3, 4))}))"""
    versions = {
        "first + rest": "Each call puts its own item before what the deeper calls return.",
        "rest + first": "Each call puts its own item after what the deeper calls return.",
        "first": "The result of the recursive call is thrown away.",
        "rest": "Each call passes up the base case's result, and adds nothing to it.",
    }
    return one_version(dice, code, versions)


def _calls(code: str, name: str, call: str) -> list[object]:
    """The first argument of every call of a function, in order."""
    names, calls = run(code), []
    function = names[name]

    def recorded(first: object) -> object:
        calls.append(first)
        return function(first)

    names[name] = recorded
    eval(call, names)
    return calls


def how_many_calls(dice: Dice) -> Question | None:
    largest_n = {"f(n - 1)": 7, "f(n - 2)": 11, "f(n // 2)": 40, "f(n - 1) + f(n - 2)": 4}
    recursion = dice.pick([*largest_n, "f(n - 1) + f(n - 1)"])
    n, base = dice.roll(3, largest_n.get(recursion, 3)), dice.roll(0, 1)
    code = f"def f(n):\n    if n <= {base}:\n        return 1\n    return 1 + {recursion}"
    calls = _calls(code, "f", f"f({n})")
    wrong = {
        len(calls) + 1: "A base case returns at once, and makes no further call.",
        len(set(calls)): "A call counts each time that it is made, even with the same `n`.",
        len(calls) - 1: "The first call and each base case count as calls too.",
        2: "Each recursive call runs the whole function again, and may make calls of its own.",
    }
    why = f"In order, the calls have n = {', '.join(map(str, calls))}."
    text = f"How many calls of `f` does `f({n})` make in all, counting the first?"
    return choose(dice, text, (len(calls), why), wrong, code)


def _word_search(dice: Dice) -> tuple[str, list[str], list[str], str]:
    """A backtracking search: its code, the words that it tries, all words, and what it prunes."""
    letters = "".join(dice.shuffled("XYZ")[:2])
    banned = dice.pick(letters) + dice.pick(letters)
    code = f"""
        def extend(word):
            if "{banned}" in word:
                return
            if len(word) == 3:
                print(word)
            else:
                for letter in "{letters}":
                    extend(word + letter)"""
    tried = _calls(code.replace("print", "len"), "extend", 'extend("")')
    words = ["".join(word) for n in range(4) for word in product(letters, repeat=n)]
    return code, list(map(str, tried)), words, banned


def pruned_calls(dice: Dice) -> Question | None:
    code, tried, words, banned = _word_search(dice)
    kept = [word for word in tried if banned not in word]
    wrong = {
        len(words): f"That is the whole tree. Nothing below `{banned}` is tried.",
        len(kept): "A word needs a call of its own before it can be abandoned.",
        sum(len(word) == 3 for word in kept): "That counts only the words that are printed.",
    }
    why = f"After the empty word come {', '.join(tried[1:])}."
    text = 'How many calls of `extend` does `extend("")` make in all, counting the first?'
    return choose(dice, text, (len(tried), why), wrong, code)


def next_call(dice: Dice) -> Question | None:
    code, tried, words, banned = _word_search(dice)
    i = dice.roll(1, len(tried) - 2)
    word, after = tried[i : i + 2]
    ends = banned in word or len(word) == 3
    across = words[(words.index(word) + 1) % len(words)]
    wrong = {
        f'`"{across}"`': "That goes across a level. A depth-first search follows one path.",
        f'`"{word[:-1]}"`': "That call is already open. Its loop goes on, with no new call for it.",
        f'`"{word + words[1]}"`': f"The call for `{word}` never reaches its loop.",
    }
    why = f"The call for `{word}` goes down to its first child."
    if ends:
        why = f"The call for `{word}` ends, and the latest loop that has a letter left goes on."
    text = (
        f'You run `extend("")`, and the search has just started the call `extend("{word}")`. '
        "Which word does the next call get?"
    )
    return choose(dice, text, (f'`"{after}"`', why), wrong, code)
