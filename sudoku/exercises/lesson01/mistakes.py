"""Mistakes in lesson 01's exercises."""

from sudoku.checking import Mistake
from sudoku.exercises.shared.child_checks import blanks_of
from sudoku.exercises.shared.recognising import HAS_TOTAL
from sudoku.geometry import Board, Lists, Position, positions

READ_ROW = (
    Mistake(
        "leaves the digits as characters",
        "Your digits are still characters, as their quotes show. What turns `'5'` into `5`?",
        (
            lambda text: [0 if ch == "." else ch for ch in text],
            lambda text: list(text),
            lambda text: list(text.replace(".", "0")),
        ),
    ),
    Mistake(
        "drops the blanks",
        "Your row has the digits but not the blanks, so the digits have moved to other columns. "
        "What do you add to the list for a dot?",
        (lambda text: [int(ch) for ch in text if ch != "."],),
    ),
    Mistake(
        "blank is a character",
        "Your digits are ints, but your blanks are characters. Which int stands for a blank?",
        (
            lambda text: ["0" if ch == "." else int(ch) for ch in text],
            lambda text: [ch if ch == "." else int(ch) for ch in text],
        ),
    ),
)


IS_FULL = (
    Mistake(
        "one digit is enough",
        "You call a board full as soon as it has one digit, or one full row. Which tells you the "
        "answer at once: one digit, or one blank?",
        (lambda board: any(map(any, board)), lambda board: any(map(all, board))),
    ),
    Mistake(
        "adds up the cells",
        "Your results depend only on the total of the cells. That works for a solved board, but a "
        "full board may break the rules. What is the one thing that a full board cannot have?",
        (
            lambda board: sum(map(sum, board)) == 405,
            lambda board: all(sum(row) == 45 for row in board),
        ),
        sign=HAS_TOTAL,
    ),
)


def _last_rows_first_blank(board: Board) -> Position | None:
    found = [(r, row.index(0)) for r, row in enumerate(board) if 0 in row]
    return found[-1] if found else None


FIRST_BLANK = (
    Mistake(
        "carries on after finding one",
        "You return a blank that is not the first one. `break` ends only the inner loop. What ends "
        "both loops at once?",
        (lambda board: max(blanks_of(board), default=None), _last_rows_first_blank),
        sign="break",
    ),
)


COPY_BOARD = (
    Mistake(
        "shallow copy",
        "Your result holds the original's own rows, and not copies of them. `=` copies nothing, "
        "and `board[:]`, `list(board)` and `board.copy()` copy only the outer list. Where do you "
        "copy each row?",
        (lambda board: board, lambda board: board[:]),
    ),
    Mistake(
        "one row nine times",
        "Your nine rows are all the same list, so a change to one row changes all of them. How "
        "many times does your code make a new row, and how many rows do you need?",
        (lambda board: [sum(board, [])] * 9,),
    ),
)


def _writes_through_a_shallow_copy(board: Lists, r: int, c: int, digit: int) -> Lists:
    copy = board[:]
    copy[r][c] = digit
    return copy


WITH_DIGIT = (
    Mistake(
        "shallow copy",
        "The digit appears in the original too, so the row that you write in belongs to the "
        "original. Do you copy every row first, and then write in that copy?",
        (_writes_through_a_shallow_copy,),
    ),
)


SAME_BOARD = (
    Mistake(
        "one match is enough",
        "You return `True` as soon as one cell, or one row, matches. Which tells you the answer at "
        "once: a match, or a difference?",
        (
            lambda a, b: any(a[r][c] == b[r][c] for r, c in positions()),
            lambda a, b: any(list(a[r]) == list(b[r]) for r in range(9)),
            lambda a, b: any(a[r] == b[r] for r in range(9)),
        ),
    ),
    Mistake(
        "compares the containers",
        "You are wrong only when one board is a `Grid` and the other is a list of lists. A `Grid` "
        "never equals a list, and its rows are tuples, which never equal lists. What can you "
        "compare in both kinds of board?",
        (lambda a, b: a == b,),
    ),
)
