"""What the build needs beyond pyproject.toml."""

import zipfile
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface
from hatchling.metadata.plugin.interface import MetadataHookInterface


def _requirements(text: str) -> list[str]:
    return [line for line in text.splitlines() if line[:1].isalpha()]


class RequirementsHook(MetadataHookInterface):
    """Take the dependencies from requirements.txt, so that each is listed once."""

    def update(self, metadata: dict[str, Any]) -> None:
        text = Path(self.root, "requirements.txt").read_text(encoding="utf-8")
        course, tests = text.split("# The tests.")
        metadata["dependencies"] = _requirements(course)
        site = Path(self.root, "requirements-site.txt").read_text(encoding="utf-8")
        extras = {"test": _requirements(tests), "site": _requirements(site)}
        metadata["optional-dependencies"] = extras


class WheelHook(BuildHookInterface):
    """What differs between a wheel and an editable install."""

    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        """Handouts need start.py. `sources` in pyproject.toml can move folders only."""
        if version != "editable":
            build_data["force_include"]["start.py"] = "sudoku/_course/start.py"

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        """Windows reads a .pth file in its own code page, so any accent is spelt in ASCII."""
        if version != "editable" or self.root.isascii():
            return
        with zipfile.ZipFile(artifact_path) as wheel:
            files = {entry: wheel.read(entry) for entry in wheel.infolist()}
        line = f"import sys; sys.path.append({self.root!a})\n"
        with zipfile.ZipFile(artifact_path, "w") as wheel:
            for entry, content in files.items():
                wheel.writestr(entry, line if entry.filename.endswith(".pth") else content)
