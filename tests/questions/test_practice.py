"""`practice` at a prompt, and the Python half of its widget."""

import io
import subprocess
import sys

import pytest

from sudoku import practice
from sudoku.display.widgets.question_card import QuestionCard
from sudoku.questions import LETTERS, TOPICS, question


def test_a_prompt_marks_explains_and_goes_on(monkeypatch, capsys):
    first, second = question("sets", 7), question("sets", 8)
    wrong = (second.answer + 1) % len(second.options)
    typed = f"what?\n\nab\n {LETTERS[first.answer].lower()} \n{LETTERS[wrong]}\n"
    monkeypatch.setattr(sys, "stdin", io.StringIO(typed))
    practice(2, seed=7, text=True)
    out = capsys.readouterr().out
    assert f"is right. {first.explanation}" in out
    assert f"is not right. {second.options[wrong].explanation}" in out
    assert f"The answer is {LETTERS[second.answer]}. {second.explanation}" in out
    assert "Question 3." in out and out.endswith("You got 1 of 2 right.\n")


def test_with_nobody_there_it_reads_nothing_and_loads_nothing_heavy():
    code = "import sys, sudoku\nassert 'sudoku.questions' not in sys.modules\nsudoku.practice()\n"
    code += "print(input(), {'IPython', 'matplotlib', 'anywidget'} & set(sys.modules))"
    done = subprocess.run([sys.executable, "-c", code], input=b"unread", capture_output=True)
    assert done.stdout.decode().splitlines() == [
        'To type your answers here, run practice("all", text=True).',
        "unread set()",
    ]


@pytest.mark.parametrize("topic", TOPICS)
def test_the_still_picture_is_the_same_on_every_run_and_has_no_answer(topic):
    one, two = QuestionCard(topic, 1), QuestionCard(topic, 2)
    assert one.card != two.card
    assert (repr(one), one._still_html()) == (repr(two), two._still_html())
    assert not any(option.explanation in repr(one) for option in question(topic, 0).options)


def test_only_the_first_choice_counts_and_a_late_click_is_dropped():
    card = QuestionCard("maps", 5)
    right = card.asked.answer
    assert card.card["marked"] is None
    for message in [{"choice": (right + 1) % 3}, {"choice": right}]:
        card._hear(card, {"seed": 5, **message}, [])
    assert card.card["score"] == "0 of 1 right"
    for message in [{"topic": "sets"}, {"topic": "sets"}, {"choice": 0}]:
        card._hear(card, {"seed": 5, **message}, [])
    assert (card.asked, card.card["marked"]) == (question("sets", 6), None)
