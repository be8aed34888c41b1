"""What stands behind a learner's `ready`, `contents`, `progress`, `step_through` and `practice`."""
