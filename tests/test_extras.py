import json
import shlex
import sys

import pytest

from jobspiders import extras


@pytest.fixture
def environment(tmp_path, monkeypatch):
    (folder := tmp_path / "jobspiders").mkdir()
    monkeypatch.setattr(sys, "prefix", str(folder))
    return folder


def test_pip_and_uv_get_the_extras_libraries(environment, monkeypatch):
    monkeypatch.setattr(extras, "find_spec", lambda name: True)
    assert shlex.split(extras.install_command("parquet")) == [sys.executable, "-m", "pip", "install", "pyarrow>=15"]
    monkeypatch.setattr(extras, "find_spec", lambda name: None)
    assert extras.install_command("parquet") == f"uv pip install --python {shlex.quote(sys.executable)} 'pyarrow>=15'"


def test_pipx_injects_them(environment):
    (environment / "pipx_metadata.json").touch()
    assert extras.install_command("postgres") == "pipx inject jobspiders 'psycopg[binary]>=3.2'"


def test_a_uv_tool_keeps_its_origin_its_extras_and_the_users_packages(environment, monkeypatch):
    (environment / "uv-receipt.toml").write_text(
        '[tool]\nrequirements = [{name = "jobspiders", extras = ["browser"]}, {name = "quill", specifier = ">=2"}]'
    )
    (info := environment / "jobspiders-1.dist-info").mkdir()
    origin = {"url": "https://git.example/jobspiders", "vcs_info": {"vcs": "git", "requested_revision": "v1"}}
    (info / "direct_url.json").write_text(json.dumps(origin))
    monkeypatch.syspath_prepend(environment)
    assert extras.install_command("parquet") == (
        "uv tool install 'jobspiders[browser,parquet] @ git+https://git.example/jobspiders@v1' --with 'quill>=2'"
    )
