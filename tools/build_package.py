"""The build step that puts the table of cities into the package. pyproject.toml names it."""

import runpy
from pathlib import Path

from setuptools.command.build_py import build_py


class BuildPy(build_py):
    """Builds the package and its table of cities. An editable install gets the table in the source tree."""

    def run(self) -> None:
        super().run()
        builder = runpy.run_path("jobspiders/parsing/places/city_builder.py")
        folder = Path("." if self.editable_mode else self.build_lib, "jobspiders", "data")
        folder.mkdir(parents=True, exist_ok=True)
        (folder / builder["FILE_NAME"]).write_bytes(builder["build_table"]())
