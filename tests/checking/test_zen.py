import pytest

from sudoku.checking.zen import find_long_way


@pytest.mark.parametrize(
    "body",
    [
        "return a(b) == True",
        "return False != ok",
        "return a(b) is True",
        "return True if a(b) else False",
        "if a(b): return True\n else: return False",
        "if a(b): return False\n return True",
        "if a: return False\n elif b: return False\n else: return True",
        "if a(b): ok = True\n else: ok = False\n return ok",
        "if a(b):\n  if c(b): return True\n return False",
        "if a(b):\n  print(b)\n  return True\n return False",
        "ok = True\n if not a(b): ok = False\n elif not c(b): ok = False\n return ok",
        "ok = False\n if a(b):\n  if c(b): ok = True\n return ok",
        "bad = False\n if a(b): bad = True\n if c(b): bad = True\n return not bad",
        "ok = a(b)\n if c(b): pass\n else: ok = False\n return ok and d(b)",
        "b.ok = True\n if a(b):\n  print(b)\n  b.ok = False\n return b.ok",
    ],
)
def test_long_ways_are_found(body):
    assert "bool" in find_long_way(f"def f(b):\n {body}")


@pytest.mark.parametrize(
    "body",
    [
        "return a(b) and not c(b)",
        "for x in b:\n  if x: return False\n return True",
        "if not a(b): return False\n return c(b)",
        "return all(x is not True for x in b)",
        "return False not in [a(b), c(b)]",
        "return x == 1 or x == 0",
        "ok = True\n for x in b:\n  if x: ok = False\n return ok and c(b)",
        "for x in b:\n  if x == 1: return False\n  if x == 2: return True\n return c(b)",
        "rows = a(b)\n squares = c(b)\n return rows and squares",
        "if not a(b): return False\n for x in b:\n  if x: return False\n return True",
    ],
)
def test_plain_code_is_left_alone(body):
    assert find_long_way(f"def f(b):\n {body}") is None
