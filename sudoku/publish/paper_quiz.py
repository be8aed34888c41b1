"""Paper quizzes and their keys, as HTML pages to print."""

import ast
from collections.abc import Iterable, Iterator
from itertools import islice

from sudoku.files import Files
from sudoku.publish.templating import render
from sudoku.questions import TOPICS, Question, bugs, costs, indexing, topic_named
from sudoku.questions.model import Dice, Kind

QUESTIONS = 6
_REVIEW: dict[str, list[Kind]] = {  # for the topics that have too few kinds to fill a paper
    "board": [indexing.flatten, bugs.GIVENS.wrong_line],
    "sets": [indexing.copies],
    "testing": [indexing.copies],
    "brute-force": [indexing.copies, indexing.trap, costs.big_o],
}
_DATA = ast.Constant, ast.List, ast.Set, ast.Dict, ast.Tuple, ast.Load


def quiz_files(title: str, lessons: Iterable[str], versions: int, seed: int = 0) -> Files:
    """For each lesson, one file with every version of its quiz, and one with their keys."""
    files = {}
    for lesson in lessons:
        topic = topic_named(lesson)
        papers = [paper(topic, seed, version) for version in range(versions)]
        for name, template in ("quiz", "quiz.html"), ("key", "quiz_key.html"):
            page = render(template, title=title, papers=papers, subject=f"Quiz {lesson}: {topic}")
            files[f"{lesson}_{name}.html"] = page
    return files


def paper(topic: str, seed: int, version: int) -> list[Question]:
    """Every version has the same kinds of question in the same order."""
    dice = Dice(f"{topic} {seed}")
    offered = [*dice.shuffled(TOPICS[topic]), *_REVIEW.get(topic, ())]
    kinds = [kind for kind, _ in islice(_unlike(offered * 4, dice), QUESTIONS)]
    dice = Dice(f"{topic} {seed} {version}")
    while len(found := [*_unlike(kinds, dice)]) < len(kinds):
        pass
    return [asked for _, asked in found]


def _unlike(kinds: list[Kind], dice: Dice) -> Iterator[tuple[Kind, Question]]:
    """A question of each kind that can give one whose code is new, its data apart."""
    seen = set()
    for kind in kinds:
        for asked in filter(None, (kind(dice) for _ in range(30))):
            tree = ast.parse(asked.code)
            shape = tuple(type(node) for node in ast.walk(tree) if not isinstance(node, _DATA))
            # One function with two different bugs would show where both of them are.
            key = ("".join(asked.code.split('"""')[1:2]) or shape) if asked.code else kind
            if key not in seen:
                seen.add(key)
                yield kind, asked
                break
