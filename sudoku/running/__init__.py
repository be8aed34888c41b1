"""Run a learner's function under the guard, and record what it did. Nothing here marks it."""
