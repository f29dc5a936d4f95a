"""Lets the tests' many short-lived stores share the work that a user's one store does once."""

import shutil
from functools import cache

import pytest
from sqlalchemy import Engine, event
from sqlalchemy.util import LRUCache

from jobspiders.store import Store, files


@pytest.fixture(scope="session", autouse=True)
def _copied_stores(tmp_path_factory):
    """Create the tables once, and start each new home's store as a copy of that file."""

    @cache
    def template():
        path = tmp_path_factory.mktemp("template") / "jobspiders.db"
        Store(path).close()
        return path

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(files, "Store", lambda draft: shutil.copy(template(), draft).open("rb"))  # it is only closed
        yield


@pytest.fixture(scope="session", autouse=True)
def _shared_compiled_sql():
    """Compile each SQL statement once, though SQLAlchemy caches by dialect object and each store has its own."""
    dialects, statements = {}, LRUCache(5000)

    def share(connection):
        connection.dialect = dialects.setdefault(type(connection.dialect), connection.dialect)
        connection.execution_options(compiled_cache=statements)

    event.listen(Engine, "engine_connect", share)
    yield
    event.remove(Engine, "engine_connect", share)
