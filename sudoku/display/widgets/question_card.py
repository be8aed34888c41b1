"""One question at a time. Python marks each choice, so the page never holds the answer early."""

from html import escape
from typing import Any

import traitlets

from sudoku.board.picture import Markup
from sudoku.checking.result import words_html
from sudoku.display.widgets.base import Widget, static
from sudoku.questions import TOPICS, Question, question


def _html(asked: Question) -> str:
    code = f"<pre>{escape(asked.listing)}</pre>" if asked.code else ""
    picture = asked.picture._repr_html_() if asked.picture else ""
    return f"<p>{words_html(asked.text)}</p>{code}{picture}"


class QuestionCard(Widget):
    """`card` is all that the page shows. `asked` is the question on it."""

    _esm = static("common.js", "questions.js")
    card: "traitlets.Dict[str, Any]" = traitlets.Dict().tag(sync=True)

    def __init__(self, topic: str, seed: int) -> None:
        super().__init__(data={"topics": list(TOPICS)})
        self._topic, self._marks = topic, dict[int, bool]()
        self._ask(topic, seed)
        self.on_msg(self._hear)

    def _ask(self, topic: str, seed: int) -> None:
        self.asked = question(topic, seed)
        options = [words_html(option.text) for option in self.asked.options]
        self._show(topic=topic, seed=seed, question=_html(self.asked), options=options, marked=None)

    def _show(self, **changes: object) -> None:
        score = f"{sum(self._marks.values())} of {len(self._marks)} right" if self._marks else ""
        self.card = {**self.card, **changes, "score": score}

    def _hear(self, _widget: object, message: dict[str, Any], _buffers: object) -> None:
        seed = self.card["seed"]
        if message["seed"] != seed:
            return  # a second click, on a question that has gone
        if "topic" in message:
            self._ask(message["topic"], seed + 1)
        elif seed not in self._marks:
            choice = message["choice"]
            self._marks[seed] = choice == self.asked.answer
            words = [words_html(line) for line in self.asked.feedback(choice)]
            self._show(marked={"choice": choice, "answer": self.asked.answer, "words": words})

    def still(self) -> tuple[Markup, list[str]]:
        """Always the same sample, so that a saved notebook does not change from run to run."""
        advice = f'If no buttons appear, run practice("{self._topic}", text=True).'
        asked = question(self._topic, 0)
        options = "".join(f"<li>{words_html(option.text)}</li>" for option in asked.options)
        html = f'{_html(asked)}<ol type="A" style="list-style:upper-alpha">{options}</ol>'
        return Markup(html, str(asked)), [f"This question is a sample. {advice}"]
