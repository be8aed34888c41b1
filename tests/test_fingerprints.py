from sudoku.course.fingerprints import fingerprint


def test_an_editors_changes_do_not_count_but_an_indent_does():
    assert fingerprint("if a:\n  b") == fingerprint("\nif a:  \r\n  b\r\n\r\n")
    assert fingerprint("if a:\n  b\n  c") != fingerprint("if a:\n  b\nc")
