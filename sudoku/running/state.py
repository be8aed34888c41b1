"""Variables that outlive a call. A check puts them back, so that checking twice agrees."""

from collections.abc import Iterable
from typing import Any

from sudoku.running.reach import Binding

_CONTAINERS = (list, set, dict)
_MAX_CONTAINERS = 5_000


def holds_state(binding: Binding) -> bool:
    """True for a variable that a function could change from one call to the next."""
    return isinstance(binding.value, (*_CONTAINERS, int)) and not binding.name.isupper()


class Snapshot:
    """The values of some variables, and the contents of the lists, sets and dicts in them."""

    def __init__(self, bindings: Iterable[Binding]) -> None:
        self._bindings = list(bindings)
        self._contents: dict[int, tuple[Any, Any]] = {}
        self.values = [binding.value for binding in self._bindings]
        waiting = self.values[:]
        while waiting and len(self._contents) < _MAX_CONTAINERS:
            item = waiting.pop()
            if isinstance(item, _CONTAINERS) and id(item) not in self._contents:
                members = dict(item) if isinstance(item, dict) else list(item)
                self._contents[id(item)] = item, members
                waiting += members.values() if isinstance(members, dict) else members

    def restore(self) -> None:
        for binding in self._bindings:
            binding.set(binding.value)
        for container, members in self._contents.values():
            if isinstance(container, list):
                container[:] = members
            elif container != (set(members) if isinstance(container, set) else members):
                container.clear()
                container.update(members)

    def empty(self) -> None:
        """Restore, then clear each container, since calls before the check may have filled it."""
        self.restore()
        for binding in filter(holds_state, self._bindings):
            if isinstance(binding.value, _CONTAINERS):
                binding.value.clear()
