"""Lesson 07's model answers."""

from math import log


def comparisons_to_find(values, target):
    """How many items a search from the start compares with the target."""
    count = 0
    for value in values:
        count += 1
        if value == target:
            return count
    return count


def in_sorted(values, target):
    """True when the target is in the sorted list."""
    low, high = 0, len(values) - 1
    while low <= high:
        middle = (low + high) // 2
        if values[middle] == target:
            return True
        if values[middle] < target:
            low = middle + 1
        else:
            high = middle - 1
    return False


def growth_power(size1, cost1, size2, cost2):
    """The slope of the line through two measurements on log-log axes."""
    return log(cost2 / cost1) / log(size2 / size1)


def count_known(new, old):
    """How many items of `new` are also in `old`."""
    known = set(old)
    count = 0
    for item in new:
        if item in known:
            count += 1
    return count
