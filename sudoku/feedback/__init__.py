"""Why an answer is wrong, and where. Nothing here changes a mark.

Beside the learner's code, `evidence` watches the failing run, with `exceptions` and `slips`, and
`functions` puts an edited function in place. Beside the judge, `known` matches the exercise's
known mistakes, `repair` tries `edits`, and `feedback` picks what to say.
"""
