"""For teachers: taking in a class's work, grading it, and writing gradebooks and reports."""
