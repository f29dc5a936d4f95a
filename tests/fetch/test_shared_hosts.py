"""What every download goes through: the trusted roots, and the lock on its host."""

import os
import subprocess
import sys
from itertools import pairwise

import pytest

from jobspiders.config import tls
from standin import Board, Job
from tests.support import wait_for


@pytest.mark.parametrize("named_roots", [False, True])
def test_the_bundled_roots_are_trusted_unless_the_user_names_others(user, web, named_roots):
    user.watch(Board("ashby", "quillmark", [Job("Cook")]))
    environment = os.environ | user.env
    authority = environment.pop("SSL_CERT_FILE")
    if named_roots:
        environment["SSL_CERT_FILE"] = tls.certifi.where()
    program = f"import certifi; certifi.where = lambda: {authority!r}; from jobspiders.cli import main; main(['run'])"
    done = subprocess.run([sys.executable, "-c", program], env=environment, capture_output=True, text=True)
    assert ("not trusted" in done.stdout, len(user.postings())) == (named_roots, int(not named_roots)), done.stderr


def test_mail_and_imap_trust_the_bundled_roots(monkeypatch):
    monkeypatch.delenv("SSL_CERT_FILE", raising=False)
    assert tls.client_context().cert_store_stats()["x509_ca"] > 100


@pytest.mark.on_sqlite
def test_boards_add_beside_a_crawl_shares_its_hosts_and_does_not_wait_for_its_end(user, web):
    user.watch(*(Board("ashby", f"firm{number}", [Job("Cook")]) for number in range(300)))
    web.boards.append(Board("ashby", "quillmark", [Job("Baker")]))
    web.latency = 0.3  # longer than the rate limit's gap, so the crawl alone keeps the host busy
    with user.start("run") as run:
        try:
            wait_for(lambda: web.hits)
            adding = user.start("boards", "add", "Quillmark")
            adding.communicate(timeout=120)
            assert run.poll() is None
        finally:
            run.kill()
    hits = sorted((hit for hit in web.hits if hit.host == "api.ashbyhq.com"), key=lambda hit: hit.start)
    assert any("quillmark" in hit.path.lower() for hit in hits)
    assert all(first.end <= second.start for first, second in pairwise(hits))
