"""Builds the package that the docs describe, from their examples as printed, and uses it."""

import os
import re
import runpy
import subprocess
import sys
import tomllib

import pytest
from scrapy.settings import Settings

from jobspiders.config import plugins
from jobspiders.crawl.project import add_components, project_settings
from jobspiders.items import Board
from jobspiders.spiders.base.loader import TolerantSpiderLoader
from jobspiders.spiders.registry import catalogue
from jobspiders.store import boards
from standin import Answer
from tests.docs.examples import examples
from tests.forking import run_forked
from tests.spiders.driver import Driver
from tests.support import NO_DOWNLOADS

BOARD = "https://jobs.quillhire.example/acme"


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """A folder on the import path, with every example that names its file."""
    folder = tmp_path / "site"
    for example in examples("python", "toml"):
        if example.file:
            (path := folder / example.file.replace("tests/spiders/", "")).parent.mkdir(parents=True, exist_ok=True)
            path.write_text(example.code, encoding="utf-8")
    monkeypatch.syspath_prepend(folder)
    monkeypatch.setenv("PYTHONPATH", str(folder))
    monkeypatch.setattr(plugins, "problems", [])
    yield folder
    for name in [name for name in sys.modules if name.startswith("quill_jobs")]:
        del sys.modules[name]


def install(folder, *more_spiders):
    """Write the metadata that pip would, for the example's entry points."""
    groups = tomllib.loads((folder / "pyproject.toml").read_text())["project"]["entry-points"]
    groups["jobspiders.spiders"] |= {name: name for name in more_spiders}
    (info := folder / "quill_jobs-1.0.dist-info").mkdir()
    (info / "METADATA").write_text("Name: quill-jobs\nVersion: 1.0\n")
    sections = (f"[{group}]\n" + "".join(f"{k} = {v}\n" for k, v in each.items()) for group, each in groups.items())
    (info / "entry_points.txt").write_text("".join(sections))


@pytest.fixture
def quillhire(folder, web):
    sample = runpy.run_path(folder / "samples/quillhire.py")
    web.pages["https://api.quillhire.example/acme/jobs"] = Answer.json({"total": 2, "jobs": sample["ROWS"]})
    for row in sample["ROWS"]:
        web.pages[f"https://api.quillhire.example/acme/jobs/{row['id']}"] = Answer.json(sample["DETAIL"])


def test_entry_points_work_beside_a_broken_one_and_so_does_the_api(
    folder, quillhire, user, home, tmp_path, monkeypatch, capsys
):
    (folder / "quill_jobs/broken.py").write_text("import no_such_library")
    install(folder, "quill_jobs.broken")
    new_jobs, journal = tmp_path / "new.txt", tmp_path / "journal.txt"
    user.env |= {"NEW_JOBS_FILE": str(new_jobs), "JOBSPIDERS_APPRISE_URLS": f"journal://localhost{journal}"}
    with home.store.write() as db:
        boards.stored(db, Board("uninstalled", "acme", "https://uninstalled.example/acme"))
    with monkeypatch.context() as patch:  # a process looks for entry points only once
        patch.setattr(plugins, "_installed", plugins._installed.__wrapped__)
        patch.setattr("jobspiders.cli.adding.catalogue", catalogue.__wrapped__)
        assert f"quillhire: {BOARD}" in user("boards", "add", BOARD).output
    _, warnings = user.start("run").communicate()
    assert warnings.count("quill_jobs.broken cannot be loaded") == 1
    assert "The uninstalled boards are not read" in warnings
    assert sorted(new_jobs.read_text().split()) == [f"{BOARD}/101", f"{BOARD}/102"]
    assert f"{BOARD}/101" in journal.read_text()

    for name, value in (user.env | NO_DOWNLOADS).items():
        monkeypatch.setenv(name, value)
    for example in examples("python"):
        if not example.file:
            exec(example.code, {})
            assert capsys.readouterr().out.splitlines() == re.findall(r"^# (.*)", example.code, re.M)
    assert len(new_jobs.read_text().split()) == 2  # `read_board` ran none of the user's pipelines


def test_a_settings_module_works_in_scrapy_crawl(folder, quillhire, user):
    (folder / "scrapy.cfg").write_text("[settings]\ndefault = quill_jobs.settings\n")
    environment = user.env | {"NEW_JOBS_FILE": str(folder / "new.txt")}
    done = run_forked("scrapy", ["crawl", "quillhire", "-a", f"board={BOARD}", "-O", "a.jl"], environment, folder)
    assert (folder / "a.jl").read_text().count("Move freight data") >= 2, done.stderr
    assert len((folder / "new.txt").read_text().split()) == 2


def test_python_m_jobspiders_scrapy_names_our_settings(monkeypatch):
    monkeypatch.delenv("SCRAPY_SETTINGS_MODULE", raising=False)
    started = []
    monkeypatch.setattr(os, "execve", lambda _, words, env: started.append((words[-3:], env["SCRAPY_SETTINGS_MODULE"])))
    monkeypatch.setattr(sys, "argv", ["jobspiders", "scrapy", "list", "-h"])
    with pytest.raises(SystemExit):
        runpy.run_module("jobspiders", run_name="__main__")
    assert started == [(["scrapy", "list", "-h"], "jobspiders.settings")]


def test_the_spiders_test_and_sample_pass(folder, monkeypatch):
    tests = runpy.run_path(folder / "test_quillhire.py")
    tests["test_a_row_becomes_a_posting"]()
    spider, sample = tests["QuillhireSpider"], runpy.run_path(folder / "samples/quillhire.py")["SAMPLE"]
    monkeypatch.setitem(catalogue().spiders, spider.name, spider)
    driver = Driver(spider.board_named("acme"))
    assert [driver.read(site).outcome for site in (sample.good, sample.empty)] == ["ok", "empty"]
    assert driver.read(sample.bad_row).unreadable == ["102"]


@pytest.mark.parametrize(
    ("code", "problem"),
    [
        ("def (", "SyntaxError"),
        ("raise SystemExit('no key')", "no key"),
        ("class Bad(QuillhireSpider): name = 'bad'; job_patterns = ('(',)", "unterminated"),
        ("class Bad(QuillhireSpider): name = 'bad'; board_patterns = ('jobs',)", "needs the group (?P<slug>"),
        ("class Bad(QuillhireSpider): name = 'bad'; domains = ('bad.example')", "domains must be a tuple"),
        ("class Bad(QuillhireSpider): name = 'bad'; board_url = '{tenant}'", "tenant"),
    ],
)
def test_a_broken_module_leaves_the_rest_of_its_package(folder, code, problem):
    (folder / "quill_jobs/bad.py").write_text(f"from quill_jobs.spiders import QuillhireSpider\n{code}")
    names = TolerantSpiderLoader(Settings({"SPIDER_MODULES": ["quill_jobs"]})).list()
    assert {"quillhire", "lever"} <= set(names) and "bad" not in names
    [reported] = plugins.problems
    assert "quill_jobs.bad" in reported and problem in reported


def test_a_settings_module_adds_to_our_components_and_can_turn_one_off(folder, monkeypatch):
    robots, recorder = "jobspiders.fetch.robots.RobotsMiddleware", "jobspiders.fetch.recording.Recorder"
    with (folder / "quill_jobs/settings.py").open("a") as file:
        file.write(f"DOWNLOADER_MIDDLEWARES = {{'mine.Middleware': 1}}\nEXTENSIONS = {{'{recorder}': None}}\n")
    monkeypatch.setenv("SCRAPY_SETTINGS_MODULE", "quill_jobs.settings")
    add_components(settings := project_settings())
    assert {robots, "mine.Middleware"} <= settings.getdict("DOWNLOADER_MIDDLEWARES").keys()
    assert settings["EXTENSIONS"][recorder] is None


def test_a_mistyped_pipeline_is_left_out_with_a_warning(folder, monkeypatch):
    with (folder / "quill_jobs/settings.py").open("a") as file:
        file.write("ITEM_PIPELINES['quill_jobs.pipelines.Mistyped'] = 1\n")
    monkeypatch.setenv("SCRAPY_SETTINGS_MODULE", "quill_jobs.settings")
    assert list(project_settings()["ITEM_PIPELINES"]) == ["quill_jobs.pipelines.NewJobsPipeline"]
    assert "quill_jobs.pipelines.Mistyped cannot be loaded" in plugins.problems[0]


def test_another_projects_settings_are_left_out_with_a_warning(folder, monkeypatch):
    (folder / "quill_jobs/settings.py").write_text("DOWNLOAD_VERIFY_CERTIFICATES = False")
    monkeypatch.setenv("SCRAPY_SETTINGS_MODULE", "quill_jobs.settings")
    assert project_settings()["DOWNLOAD_VERIFY_CERTIFICATES"] is True
    assert "from jobspiders.settings import *" in plugins.problems[0]


def test_importing_the_api_is_light():
    code = "import sys, jobspiders.api; print({'scrapy', 'sqlalchemy', 'numpy', 'click'} & sys.modules.keys())"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "set()\n"
