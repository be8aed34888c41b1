"""`practice`: questions without end, in a widget or at a plain prompt."""

import sys
from itertools import count
from random import SystemRandom

from sudoku.questions import LETTERS, question, topic_named
from sudoku.running.kernel import only_shows, running_shell


@only_shows
def practice(topic: str | int = "all", *, seed: int | None = None, text: bool = False) -> None:
    """Ask a fresh question, mark it, explain it and offer another. No points change.

    `topic` is a name such as "sets", or a lesson's number. The same `seed` asks the same questions
    again. With `text=True`, as outside a notebook, you type your answers.
    """
    topic = topic_named(topic)
    first = SystemRandom().randrange(10**9) if seed is None else seed
    if hasattr(running_shell(), "kernel") and not text:
        from IPython.display import display

        from sudoku.display.widgets.question_card import QuestionCard

        display(QuestionCard(topic, first))
    elif text or (sys.stdin and sys.stdin.isatty()):
        _ask_at_prompt(topic, first)
    else:  # nobody may be there to answer, as when a grader runs a notebook
        print(f'To type your answers here, run practice("{topic}", text=True).')


def _ask_at_prompt(topic: str, first: int) -> None:
    right = 0
    for done in count():
        asked = question(topic, first + done)
        letters, reply = list(LETTERS[: len(asked.options)]), "?"
        print(f"\nQuestion {done + 1}. {asked}\n")
        while reply not in letters:
            try:
                reply = input(f"Type {', '.join(letters)}, or Q to stop: ").strip(" .").upper()
            except (EOFError, KeyboardInterrupt):
                reply = "Q"
            if reply == "Q":
                print(f"You got {right} of {done} right.")
                return
        right += letters.index(reply) == asked.answer
        print(*asked.feedback(letters.index(reply)), sep="\n")
