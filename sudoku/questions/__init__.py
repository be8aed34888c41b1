"""Seeded questions whose answers are computed. Practice, polls and quizzes all draw on them."""

import difflib

from sudoku.errors import SudokuError
from sudoku.questions import bugs, containers, costs, indexing, logic, search_trees
from sudoku.questions.model import LETTERS, Dice, Kind, Option, Question

__all__ = ["LESSONS", "LETTERS", "TOPICS", "Option", "Question", "question", "topic_named"]

_RECURSION: list[Kind] = [
    search_trees.call_order,
    search_trees.how_many_calls,
    bugs.DIGITS_ONLY.wrong_line,
]

# A topic's questions use only what its lesson and the earlier ones teach.
TOPICS: dict[str, list[Kind]] = {
    "board": [indexing.index, indexing.copies, indexing.slices, bugs.BLANKS.wrong_line],
    "sets": [
        containers.set_size,
        containers.seen_so_far,
        containers.combine,
        bugs.REPEAT.wrong_line,
    ],
    "mini-squares": [indexing.which_spot, indexing.corner, indexing.flatten, indexing.cut_out],
    "boolean-zen": [logic.staircase, logic.short_circuit, logic.any_and_all, logic.de_morgan],
    "maps": [containers.tally, containers.store, containers.absent_key, bugs.TALLY.wrong_line],
    "testing": [bugs.revealing_test, indexing.trap, bugs.failing_assertion, bugs.GIVENS.wrong_line],
    "efficiency": [costs.big_o, costs.comparisons, costs.halving, costs.scale_up],
    "classes": [containers.two_objects, containers.missing_self, containers.call_a_method],
    "brute-force": [search_trees.verdict, search_trees.ways_to_fill, search_trees.legal_children],
    "backtracking": [search_trees.next_call, *_RECURSION, search_trees.pruned_calls],
}
LESSONS = {f"{number:02}": topic for number, topic in enumerate(TOPICS, start=1)}
TOPICS["all"] = [kinds[i] for i in range(5) for kinds in TOPICS.values() if i < len(kinds)]
TOPICS |= {"recursion": _RECURSION, "big-o": [costs.big_o]}


def topic_named(name: str | int) -> str:
    """The topic that a name or a lesson's number means: "Boolean zen", "04" and 4 are the same."""
    key = "-".join(str(name).lower().replace("_", " ").split())
    topic = LESSONS.get(key.zfill(2), key)
    if topic in TOPICS:
        return topic
    if key.isdigit():
        raise SudokuError(f"Lesson {key} has no questions. Lessons 01 to {max(LESSONS)} have them.")
    advice = "".join(
        f' Did you mean "{near}"?' for near in difflib.get_close_matches(key, TOPICS, 1)
    )
    raise SudokuError(f"There is no topic {name!r}.{advice} The topics are {', '.join(TOPICS)}.")


def question(topic: str | int, seed: int) -> Question:
    """The same question for the same seed. Seeds that follow each other take each kind in turn."""
    topic = topic_named(topic)
    kind, dice = TOPICS[topic][seed % len(TOPICS[topic])], Dice(f"{topic} {seed}")
    while (made := kind(dice)) is None:
        pass
    return made
