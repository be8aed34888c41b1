"""Lesson 14's model answers."""

from sudoku.backtracking import Evaluation


def attacks(a, b):
    """True when queens at these two positions attack each other."""
    down = abs(a[0] - b[0])
    across = abs(a[1] - b[1])
    return down == 0 or across == 0 or down == across


def judge_queens(size, columns):
    """The verdict on the queens so far. The queen in row r is in columns[r]."""
    for r in range(len(columns)):
        for above in range(r):
            if attacks((r, columns[r]), (above, columns[above])):
                return Evaluation.ABANDON
    if len(columns) == size:
        return Evaluation.ACCEPT
    return Evaluation.CONTINUE


def backtrack(judge, problem, options, chosen):
    """A list of every solution that starts with the choices in `chosen`."""
    verdict = judge(problem, chosen)
    if verdict == Evaluation.ABANDON:
        return []
    if verdict == Evaluation.ACCEPT:
        return [chosen]
    solutions = []
    for option in options:
        solutions += backtrack(judge, problem, options, chosen + [option])
    return solutions


def judge_map(neighbours, colours):
    """The verdict on the colours so far. Region i has colours[i]."""
    for region, colour in enumerate(colours):
        for other in neighbours[region]:
            if other < region and colours[other] == colour:
                return Evaluation.ABANDON
    if len(colours) == len(neighbours):
        return Evaluation.ACCEPT
    return Evaluation.CONTINUE


def judge_timetable(week, slots):
    """The verdict on the slots so far. Exam i is in slots[i]."""
    busy = {}  # the groups that have an exam in each slot
    for i, slot in enumerate(slots):
        subject, groups = week["exams"][i]
        already = busy.get(slot, set())
        if groups & already or slots.count(slot) > week["rooms"]:
            return Evaluation.ABANDON
        busy[slot] = already | groups
    if len(slots) == len(week["exams"]):
        return Evaluation.ACCEPT
    return Evaluation.CONTINUE
