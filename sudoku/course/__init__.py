"""The course file, where the lessons are, and what a saved notebook says without being run."""
