"""Questions on lists of lists, mini-squares and the boards that make good tests."""

from sudoku import rules
from sudoku.board.picture import draw
from sudoku.geometry import Position, positions, spot_of, units_of
from sudoku.questions.model import Dice, Question, choose, one_version, prints


def index(dice: Dice) -> Question | None:
    digits, r, c = dice.digits(9), dice.roll(0, 2), dice.roll(0, 2)
    board = [digits[:3], digits[3:6], digits[6:]]
    wrong = {
        board[c][r]: f"That is `board[{c}][{r}]`. The first index picks the row, not the column.",
        str(board[r]): f"That is `board[{r}]`. The second index picks one cell from that row.",
    }
    if r and c:
        wrong[board[r - 1][c - 1]] = "You counted from 1. Indexes start at 0."
    why = f"`board[{r}]` is the row `{board[r]}`, and index {c} picks a cell from it."
    return prints(dice, f"board = {board}\nprint(board[{r}][{c}])", why, wrong)


def slices(dice: Dice) -> Question | None:
    row, a = dice.digits(8), dice.roll(1, 3)
    b = a + dice.roll(2, 4)
    wrong = {
        str(row[a : b + 1]): f"A slice stops before its second number, so index {b} is left out.",
        str(row[a - 1 : b - 1]): "You counted from 1. Indexes start at 0.",
        str(row[a - 1 : b]): f"Those are items {a} to {b}, counted from 1. A slice uses indexes.",
    }
    why = f"The slice holds the items from index {a} up to, but not including, index {b}."
    return prints(dice, f"row = {row}\nprint(row[{a}:{b}])", why, wrong)


def copies(dice: Dice) -> Question | None:
    digits, r = dice.digits(7), dice.roll(0, 1)
    code = f"""
        board = {[digits[:2], digits[2:4]]}
        guess = ___
        guess[{r}][{dice.roll(0, 1)}] = {digits[4]}
        guess[{1 - r}] = {digits[5:]}
        print(board)"""
    shallow = dice.pick(["board[:]", "list(board)", "board.copy()"])
    versions = {
        "board": "`=` makes an alias, so both changes reach `board`.",
        shallow: "A shallow copy shares its rows, but has its own outer list.",
        "[row[:] for row in board]": "Every row is copied, so no change reaches `board`.",
    }
    return one_version(dice, code, versions)


def which_spot(dice: Dice) -> Question | None:
    r, c = dice.pick(positions())
    spot = spot_of((r, c))
    wrong = {
        spot_of((c, r)): "You swapped the row and the column. Spots go in reading order.",
        r // 3 + c // 3 + 1: "Each step down passes three mini-squares, so multiply it by 3.",
        r % 3 * 3 + c % 3 + 1: "You used `%`, which gives the place inside the mini-square.",
        spot - 1: "You counted the spots from 0. They start at 1.",
    }
    why = f"It is {r} // 3 = {r // 3} down and {c} // 3 = {c // 3} across, and spots start at 1: "
    why += f"{r // 3} * 3 + {c // 3} + 1 = {spot}."
    return choose(dice, f"Which spot holds the cell `board[{r}][{c}]`?", (spot, why), wrong)


def corner(dice: Dice) -> Question | None:
    versions = {
        "(spot - 1) // 3 * 3, (spot - 1) % 3 * 3": "That is the corner: `top`, and then `left`.",
        "spot // 3 * 3, spot % 3 * 3": "Without the `- 1`, it lands one mini-square too far on.",
        "(spot - 1) // 3, (spot - 1) % 3": "Without `* 3`, it counts mini-squares and not cells.",
        "(spot - 1) % 3 * 3, (spot - 1) // 3 * 3": "`%` says how far across, so `left` is first.",
    }
    return one_version(dice, f"spot = {dice.roll(1, 9)}\nprint(___)", versions)


def cut_out(dice: Dice) -> Question | None:
    digits, spot, r = dice.digits(9), dice.roll(2, 9), dice.roll(0, 2)
    board = [[digits[(y * 3 + y // 3 + x) % 9] for x in range(9)] for y in range(9)]
    for y, x in dice.shuffled(positions())[:30]:
        board[y][x] = 0
    square, (down, across) = rules.mini_square(board, spot), divmod(spot - 1, 3)
    turned = rules.mini_square(board, across * 3 + down + 1)
    wrong = {
        f"`{[row[r] for row in square]}`": "That is a column. One index picks a row.",
        f"`{turned[r]}`": "You counted the spots downwards. They go in reading order.",
        f"`{board[down + r][across : across + 3]}`": "You did not multiply the corner by 3.",
    }
    why = f"Spot {spot} has its corner at ({down * 3}, {across * 3}), and its rows count from 0."
    text = f"What is `mini_square(board, {spot})[{r}]` on this board? A blank is 0."
    return choose(dice, text, (f"`{square[r]}`", why), wrong, "", draw(board, labels="index"))


def flatten(dice: Dice) -> Question | None:
    digits, c = dice.digits(6), dice.roll(0, 2)
    code = f"""
        values = []
        for row in {[digits[:3], digits[3:]]}:
            ___
        print(values)"""
    versions = {
        "values.append(row)": "`append` adds the whole row as one item.",
        "values.extend(row)": "`extend` adds each item of the row, which flattens the rows.",
        "values = row": "`=` replaces the list each time, so only the last row is left.",
        f"values.append(row[{c}])": "One cell from each row makes a column.",
    }
    return one_version(dice, code, versions)


def trap(dice: Dice) -> Question | None:
    kind, digit = dice.pick(["row", "column", "mini-square"]), dice.roll(1, 9)
    first = dice.pick(positions())
    cells: dict[tuple[str, ...], Position] = {}  # a second cell for each way of sharing units
    for cell in dice.shuffled(p for p in positions() if p != first):
        cells[tuple(unit.kind for unit in units_of(first) if cell in unit.cells)] = cell
    wrong = {
        f"`{cell}`": f"The cells share a {' and a '.join(shared)}, so another check says `False`."
        for shared, cell in cells.items()
        if shared and shared != (kind,)
    }
    wrong[f"`{cells[()]}`"] = "The cells share no unit, so the board is valid, and it says so."
    text = f"An `is_valid` has every check except the {kind} check. A board has one {digit}, at "
    text += f"`{first}`, and no other digit. Where does a second {digit} show the bug?"
    why = f"The cells share only a {kind}, so it says `True` about a board that is not valid."
    return choose(dice, text, (f"`{cells[kind,]}`", why), wrong)
