"""Checks, widgets and plots only show things, so a saved notebook is given ones that do nothing."""

import builtins
import dis
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from sudoku.checking.frames import origin

sudoku = sys.modules["sudoku"]  # an import would point against the layers
_MODULES = (
    *("IPython.", "anywidget.", "ipywidgets.", "matplotlib.", "seaborn."),
    *(f"sudoku.{name}." for name in ("display", "expectations", *sudoku._LAZY.values())),
)


class Silent:
    """Takes whatever is done to it."""

    __all__ = ()

    def __call__(self, *args: Any, **options: Any) -> Any:
        is_decorator = len(args) == 1 and not options and callable(args[0])
        return args[0] if is_decorator else self

    def __getattr__(self, name: str) -> Any:
        if name.startswith("__"):
            raise AttributeError(name)
        return sys._getframe(1).f_globals.get(name, self) if name == "get_ipython" else Silent()

    def __iter__(self) -> Iterator["Silent"]:
        """As many as are asked for, as in `figure, (left, right) = subplots(1, 2)`."""
        caller = sys._getframe(1)
        step, number = caller.f_code.co_code[caller.f_lasti : caller.f_lasti + 2]
        return iter([self] * (number if dis.opname[step] == "UNPACK_SEQUENCE" else 0))

    def __mro_entries__(self, bases: object) -> tuple[type, ...]:
        return (Silent,)

    def __exit__(self, *error: object) -> None:
        pass

    def _itself(self, *args: object) -> "Silent":
        return self

    __enter__ = __getitem__ = __setitem__ = _itself


class _Package:
    """`sudoku`, less what it loads on first use, which is the tutor."""

    def __getattr__(self, name: str) -> Any:
        if name in sudoku._LAZY or f"sudoku.{name}.".startswith(_MODULES):
            return Silent()._itself if name in sudoku._LAZY else Silent()
        return getattr(sudoku, name)


@contextmanager
def silenced() -> Iterator[None]:
    """For the learner's imports alone. Nothing else in this process sees a change."""
    real = builtins.__import__

    def quiet(name: str, globals: Any = None, locals: Any = None, *args: Any, **more: Any) -> Any:
        if globals is None or origin(sys._getframe(1).f_code) != "learner":
            return real(name, globals, locals, *args, **more)
        if f"{name}.".startswith(_MODULES):
            return _Package() if name.startswith("sudoku") and not any(args[:1]) else Silent()
        if name == "sudoku" and args and args[0]:
            real(name, None, None, [n for n in args[0] if n != "*" and not hasattr(_Package(), n)])
            return _Package()
        module = real(name, globals, locals, *args, **more)
        return _Package() if module is sudoku else module

    builtins.__import__ = quiet
    try:
        yield
    finally:
        builtins.__import__ = real
