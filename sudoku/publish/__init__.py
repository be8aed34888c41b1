"""Every edition of the lessons: the learner's copy, the worked copy, handouts and exports."""
