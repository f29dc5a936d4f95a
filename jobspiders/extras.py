"""Works out the command that adds an optional extra to this installation, whichever tool made it."""

import json
import re
import shlex
import sys
import tomllib
from importlib import metadata
from importlib.util import find_spec
from pathlib import Path
from typing import Any


def install_command(extra: str) -> str:
    """Return the shell command that installs an extra into the running Python environment."""
    environment = Path(sys.prefix)
    if (receipt := environment / "uv-receipt.toml").exists():
        return shlex.join(_uv_tool_command(receipt, extra))
    if (environment / "pipx_metadata.json").exists():
        installer = ["pipx", "inject", environment.name]
    elif find_spec("pip"):
        installer = [sys.executable, "-m", "pip", "install"]
    else:
        installer = ["uv", "pip", "install", "--python", sys.executable]
    return shlex.join(installer + _libraries(extra))


def _libraries(extra: str) -> list[str]:
    """Return an extra's requirements. Unlike `jobspiders[extra]`, they do not depend on where jobspiders came from."""
    try:
        declared = [line.partition(";") for line in metadata.requires("jobspiders") or []]
    except metadata.PackageNotFoundError:  # on a Scrapyd node, whose code is an egg
        declared = []
    libraries = [library.strip() for library, _, marker in declared if re.search(rf"extra == .{extra}\b", marker)]
    return libraries or [f"jobspiders[{extra}]"]


def _uv_tool_command(receipt: Path, extra: str) -> list[str]:
    """Return the tool's install command again, with one more extra. uv removes whatever the command leaves out."""
    tool, *others = tomllib.loads(receipt.read_text("utf-8"))["tool"]["requirements"]
    tool["extras"] = sorted({*tool.get("extras", []), extra})
    command = ["uv", "tool", "install", *["--editable"] * ("editable" in tool), _requirement(tool)]
    for other in others:
        command += ["--with-editable" if "editable" in other else "--with", _requirement(other)]
    return command


def _requirement(entry: dict[str, Any]) -> str:
    """Return a requirement from uv's receipt as it is written on a command line."""
    name: str = entry["name"] + (f"[{','.join(entry['extras'])}]" if entry.get("extras") else "")
    url = _origin(entry["name"])
    return f"{name} @ {url}" if url else name + entry.get("specifier", "")


def _origin(package: str) -> str | None:
    """Return the URL of the file, folder or repository that a package was installed from, or None for an index."""
    try:
        origin = json.loads(metadata.distribution(package).read_text("direct_url.json") or "{}")
    except metadata.PackageNotFoundError:
        return None
    url: str | None = origin.get("url")
    if repository := origin.get("vcs_info"):
        revision = repository.get("requested_revision")
        url = f"{repository['vcs']}+{url}" + (f"@{revision}" if revision else "")
    return f"{url}#subdirectory={origin['subdirectory']}" if "subdirectory" in origin else url
