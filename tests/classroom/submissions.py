"""Answers to lesson 02 as students write them, and notebooks to put them in."""

import json

MISSING = "def missing_digits(values):\n    return set(range(1, 10)) - set(values)\n"
DATA = """def has_only_valid_data(board):
    return all(cell in set(range(10)) for row in board for cell in row)
"""
REPEAT = """def contains_nonzero_repeat(values):
    digits = [value for value in values if value != 0]
    return len(set(digits)) < len(digits)
"""
ROWS = "def rows_are_valid(board):\n    return not any(map(contains_nonzero_repeat, board))\n"
COLUMNS = """def columns_are_valid(board):
    return not any(contains_nonzero_repeat(list(column)) for column in zip(*board))
"""
RIGHT = [MISSING, DATA, REPEAT, ROWS, COLUMNS]


def markdown(text, *tags):
    return {"cell_type": "markdown", "metadata": {"tags": list(tags)}, "source": text}


def notebook(*cells, **metadata):
    """A notebook's text. A string is a code cell."""
    cells = [{"cell_type": "code", "source": c} if isinstance(c, str) else c for c in cells]
    return json.dumps({"cells": cells, "metadata": metadata, "nbformat": 4, "nbformat_minor": 4})
