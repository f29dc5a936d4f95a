import compileall
import gc
import os
import tempfile

import pytest

from jobspiders.home import Home
from standin import Web
from tests.postgres import Postgres, find_initdb
from tests.reuse import _copied_stores, _shared_compiled_sql  # noqa: F401
from tests.support import ROOT, SHARED, User


def pytest_addoption(parser):
    parser.addoption("--postgres", action="store_true", help="give every test's home a store in PostgreSQL")


def pytest_configure(config):
    config.addinivalue_line("markers", "on_sqlite: it needs a SQLite file, so --postgres does not apply")
    config.addinivalue_line("markers", "with_model: roles are matched with the embedding model too")
    # Under PYTHONDONTWRITEBYTECODE, every spawned crawl would otherwise spend a fifth of its time compiling.
    if not hasattr(config, "workerinput"):
        compileall.compile_dir(ROOT / "jobspiders", quiet=2)
    gc.set_threshold(50_000)  # as the command does


def pytest_collection_finish():
    gc.freeze()  # the imports and tests last to the end, so the garbage collector need not scan them again


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report():
    return _fail_if_skipped_in_ci((yield))


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    return _fail_if_skipped_in_ci((yield))


def _fail_if_skipped_in_ci(report):
    """Turn a skip into a failure in CI, when the recorded responses are there too and so every test can run."""
    if report.skipped and not hasattr(report, "wasxfail") and os.environ.get("CI") and SHARED.exists():
        report.outcome, report.longrepr = "failed", f"No test may skip in CI. {report.longrepr[-1]}"
    return report


@pytest.fixture(scope="session")
def _spare_folders(tmp_path_factory):
    return tmp_path_factory.mktemp("spare")


@pytest.fixture(autouse=True)
def _own_environment(monkeypatch, _spare_folders, request):
    """No test sees the developer's home, key or proxy."""
    for name in list(os.environ):
        if name.startswith(("ANTHROPIC_", "JOBSPIDERS_")) or name.lower().endswith("_proxy"):
            monkeypatch.delenv(name)
    # Making a `tmp_path` lists all the earlier ones, which takes longer than most tests do.
    uses_tmp_path = "tmp_path" in request.fixturenames
    folder = request.getfixturevalue("tmp_path") if uses_tmp_path else tempfile.mkdtemp(dir=_spare_folders)
    monkeypatch.setenv("JOBSPIDERS_HOME", f"{folder}/home")
    if request.config.getoption("--postgres") and not request.node.get_closest_marker("on_sqlite"):
        monkeypatch.setenv("JOBSPIDERS_DATABASE_URL", request.getfixturevalue("postgres").emptied_database())


@pytest.fixture(autouse=True)
def _roles_by_lexicon(monkeypatch, request):
    """Roles are matched alike whether or not this machine has the model, unless the test is marked `with_model`."""
    if not request.node.get_closest_marker("with_model"):
        monkeypatch.setattr("jobspiders.store.title_vectors.TitleVectors.fetch", lambda *_: False)


@pytest.fixture(scope="session")
def postgres():
    if not find_initdb() and not os.environ.get("CI"):
        pytest.skip("PostgreSQL is not installed")
    with Postgres() as server:
        yield server


@pytest.fixture(params=["sqlite", "postgres"])
def either_database(request, monkeypatch):
    """The test runs twice. Name it before the fixtures that open a store."""
    monkeypatch.delenv("JOBSPIDERS_DATABASE_URL", raising=False)
    if request.param == "postgres":
        monkeypatch.setenv("JOBSPIDERS_DATABASE_URL", request.getfixturevalue("postgres").emptied_database())
    return request.param


@pytest.fixture
def web():
    with Web() as web:
        yield web


@pytest.fixture
def user(web, tmp_path):
    """Someone with an empty home, whose crawls reach the stand-in web only."""
    user = User(tmp_path / "home", web)
    user("init", "--empty")
    return user


@pytest.fixture
def home(user):
    home = Home(user.home)
    yield home
    home.close()
