"""A real PostgreSQL server on a loopback port, for as long as the tests run."""

import itertools
import os
import shutil
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path

from jobspiders.store.schema import metadata
from tests.support import free_port

PASSWORD = "s3cret-of-the-store"


def find_initdb():
    """Return the path of PostgreSQL's `initdb`, or None if it is not installed."""
    return max(Path("/usr/lib/postgresql").glob("*/bin/initdb"), default=None) or shutil.which("initdb")


class Postgres:
    def __init__(self):
        initdb = find_initdb()
        assert initdb, "PostgreSQL is not installed"
        self.programs, self.port, self._numbers = Path(initdb).parent, free_port(), itertools.count(1)
        # It refuses to run as root, and its own user cannot enter pytest's folders.
        self.folder, self.user = Path(tempfile.mkdtemp(prefix="postgres-")), "postgres" if os.getuid() == 0 else None
        (self.folder / "password").write_text(PASSWORD)
        for path in (self.folder, self.folder / "password") if self.user else ():
            shutil.chown(path, self.user)

    def __enter__(self):
        # A real language's order, in which "a" comes before "B" and dots count for little.
        locale = "--locale=C", "--locale-provider=icu", "--icu-locale=en-US-u-ka-shifted"
        self._run("initdb", "-D", "data", "-U", "ana", "-A", "md5", "--pwfile=password", "-EUTF8", "-N", *locale)
        self._start()
        self.reused = self.new_database()
        return self

    def __exit__(self, *_):
        self._run("pg_ctl", "-D", "data", "-m", "immediate", "stop")
        shutil.rmtree(self.folder)

    @contextmanager
    def stopped(self):
        self._run("pg_ctl", "-D", "data", "-m", "fast", "stop")
        try:
            yield
        finally:
            self._start()

    def _start(self):
        options = f"-p {self.port} -h 127.0.0.1 -k '' -F -c autovacuum=off"
        self._run("pg_ctl", "-D", "data", "-l", "log", "-o", options, "start")

    def url(self, name):
        return f"postgresql://ana:{PASSWORD}@127.0.0.1:{self.port}/{name}"

    def new_database(self):
        name = f"jobs{next(self._numbers)}"
        sql(self.url("postgres"), f"CREATE DATABASE {name}")
        return self.url(name)

    def emptied_database(self):
        """Return the URL of a reused database with no rows, which is ten times as fast as creating one."""
        others = "SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE datname = current_database()"
        if sql(self.reused, "SELECT to_regclass('postings')") != [(None,)]:
            deletions = (f"DELETE FROM {table.name}" for table in reversed(metadata.sorted_tables))
            deletions = (*deletions, "SELECT setval(oid, 1, false) FROM pg_class WHERE relkind = 'S'")
            sql(self.reused, "; ".join([f"{others} AND pid <> pg_backend_pid()", *deletions]))
        return self.reused

    def _run(self, program, *arguments):
        done = subprocess.run(
            [self.programs / program, *arguments], cwd=self.folder, user=self.user, capture_output=True, text=True
        )
        assert done.returncode == 0, done.stdout + done.stderr


def sql(url, statement):
    import psycopg

    with psycopg.connect(url, autocommit=True) as connection:
        cursor = connection.execute(statement)
        return cursor.fetchall() if cursor.description else None
