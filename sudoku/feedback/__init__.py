"""Why an answer is wrong, and where. Nothing here changes a mark.

`diagnosis.mark_with_feedback` is the way in. In the learner's process, `subject` watches the
failing call and tries edits, and `evidence` reports the `exceptions`, `slips` and `deciding` line
that it showed. In the process that marks, `known` matches the exercise's known mistakes, `patterns`
compares the results, `repair` searches among `edits`, and `diagnosis` chooses what to say.
"""
