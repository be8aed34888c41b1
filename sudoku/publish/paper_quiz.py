"""Paper quizzes and their keys, as HTML pages to print."""

from collections.abc import Iterable

from sudoku.files import Files
from sudoku.publish.templating import render
from sudoku.questions import TOPICS, Question, question, topic_named

QUESTIONS = 6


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
    """Every version has the same kinds of question in the same order, and no answer twice."""
    kinds = len(TOPICS[topic])
    first = (seed * 1000 + version + 1) * 1000 * kinds
    chosen: dict[object, Question] = {}
    for attempt in range(1000):
        asked = question(topic, first + attempt * kinds + len(chosen) % kinds)
        chosen.setdefault(asked.options[asked.answer], asked)
        if len(chosen) == QUESTIONS:
            break
    return list(chosen.values())
