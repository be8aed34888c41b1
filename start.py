"""Set the course up and open it.

python3 start.py         opens the lessons in JupyterLab
python3 start.py test    runs the tests

In a handout, it installs the newest wheel that lies beside it, and opens the lessons there.
"""

import glob
import hashlib
import os
import subprocess
import sys
import tempfile

ROOT = os.path.dirname(os.path.abspath(__file__))
VENV = os.path.join(ROOT, ".venv")
PYTHON = os.path.join(VENV, "Scripts", "python.exe") if os.name == "nt" else VENV + "/bin/python"
PIP = (PYTHON, "-m", "pip", "--disable-pip-version-check")
STAMP = os.path.join(VENV, "installed.txt")
MAX_ROOT = 95  # Windows allows 260 characters in a path, and the longest below .venv has 162

# No f-strings here: an old Python has to get far enough to be told that it is old.
TOO_OLD = """This course needs Python 3.10 or newer, and this is Python {}.{}.
Install a newer one from https://www.python.org/downloads/ and run start.py with it."""
NO_VENV = """Python could not make the folder .venv; its own message is above.
On Debian or Ubuntu, run `sudo apt install python3-venv`. Then run start.py again."""
NO_NETWORK = """The install failed, because pip cannot reach its server; its own message is above.
Check your network connection, and run start.py again. Your own work is safe."""
NO_INSTALL = """The install failed, although pip can reach its server; its own message is above.
If it names a package that it cannot find, that one is not made for this Python on this computer.
Install the 64-bit Python 3.13 from https://www.python.org/downloads/ and use that. In any case,
delete the folder .venv before you run start.py again. Your own work is safe."""
TOO_DEEP = """The path of this folder is probably too long for Windows. Move the folder to a place
with a shorter path, such as C:\\course, and run start.py there."""
NO_WHEEL = """There is no sudoku_course .whl file beside start.py. Unpack the whole handout into one
folder, and run start.py there."""


def run(*command: str) -> int:
    return subprocess.call(command, cwd=ROOT)


def is_a_handout() -> bool:
    return not os.path.exists(os.path.join(ROOT, "hatch_build.py"))


def sources() -> "list[str]":
    """The files that say what to install: a handout's newest wheel, or the project's own."""
    if not is_a_handout():
        return [os.path.join(ROOT, name) for name in ("requirements.txt", "pyproject.toml")]
    wheels = glob.glob(os.path.join(glob.escape(ROOT), "sudoku_course-*.whl"))
    if not wheels:
        sys.exit(NO_WHEEL)
    return [max(wheels, key=os.path.getmtime)]


def fingerprint() -> str:
    """Changes when what is to be installed does, or when this folder moves."""
    digest = hashlib.sha256(os.fsencode(ROOT))
    for path in sources():
        with open(path, "rb") as file:
            digest.update(file.read())
    return digest.hexdigest()


def is_installed() -> bool:
    if not (os.path.exists(PYTHON) and os.path.exists(STAMP)):
        return False
    with open(STAMP) as file:
        return file.read() == fingerprint()


def starts() -> bool:
    try:
        return not run(PYTHON, "-c", "import pip")
    except OSError:
        return False


def reaches_the_server() -> bool:
    """pip reports a package that it cannot fetch as one that does not exist."""
    with tempfile.TemporaryDirectory() as folder:
        return not run(*PIP, "download", "-qqq", "--retries=0", "--no-deps", "-d", folder, "pip")


def install() -> None:
    wanted = sources()[:1] if is_a_handout() else ["-r", "requirements.txt"]
    print("Installing", os.path.basename(wanted[-1]), "in .venv. This takes a minute.", flush=True)
    # A .venv whose Python no longer starts cannot be mended in place.
    if not starts() and run(sys.executable, "-m", "venv", "--clear", VENV):
        sys.exit(NO_VENV)
    # Most of the installed files are never imported, and compiling them would double the wait.
    # A package's newest version may have no wheel for this computer, and a laptop has no compiler.
    if run(*PIP, "install", "--no-compile", "--only-binary=:all:", *wanted):
        if os.name == "nt" and len(ROOT) > MAX_ROOT:
            sys.exit(TOO_DEEP)
        sys.exit(NO_INSTALL if reaches_the_server() else NO_NETWORK)
    with open(STAMP, "w") as file:
        file.write(fingerprint())


def main(args: "list[str]") -> int:
    if tuple(sys.version_info) < (3, 10):
        sys.exit(TOO_OLD.format(*sys.version_info))
    if args[:1] in (["-h"], ["--help"]):
        print(__doc__)
        return 0
    if not is_installed():
        install()
    command, flag = ["sudoku", "lab"] + args, "-m"
    if args[:1] == ["test"]:  # conftest.py makes the groups
        command = ["pytest", "-n", "logical", "--maxprocesses=8", "--dist=loadgroup"]
        command += ["--no-loadscope-reorder"] + args[1:]  # or the few long tests would start last
    elif is_a_handout():
        command.insert(2, ".")
        flag = "-Im"  # or a learner's own sudoku.py, in this folder, would run in place of ours
    # As activating it would, so that `sudoku` and `pip` in JupyterLab's terminal are this .venv's.
    path = os.path.dirname(PYTHON) + os.pathsep + os.environ.get("PATH", os.defpath)
    env = dict(os.environ, PATH=path)
    env.pop("PYTHONDONTWRITEBYTECODE", None)  # pip compiled nothing, so the first import has to
    child = subprocess.Popen([PYTHON, flag] + command, cwd=ROOT, env=env)
    while True:
        try:
            return child.wait()
        except KeyboardInterrupt:
            pass  # Ctrl+C reaches JupyterLab too, which asks before it stops


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
