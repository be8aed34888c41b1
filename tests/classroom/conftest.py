import signal
import subprocess
import sys

import pytest

from sudoku.cli import main


@pytest.fixture
def command(tmp_path, monkeypatch, capsys):
    """Like `cli`, but in this process, which saves starting Python."""
    monkeypatch.chdir(tmp_path)

    def run(*args):
        monkeypatch.setattr(sys, "argv", ["sudoku", *map(str, args)])
        with pytest.raises(SystemExit) as end:
            main()
        return subprocess.CompletedProcess(args, end.value.code, *capsys.readouterr())

    handler = signal.getsignal(signal.SIGTERM)
    yield run
    signal.signal(signal.SIGTERM, handler)
