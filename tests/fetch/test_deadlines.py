import time

import pytest
from scrapy import Request

from jobspiders.fetch.deadlines import DeadlineMiddleware
from jobspiders.fetch.hosts import Refused
from jobspiders.runner.directory.download import download
from standin.directory import MANIFEST_URL


@pytest.mark.parametrize(("deadline", "timeout"), [(None, 30), (1000, 30), (107, 7)])
def test_a_directorys_request_times_out_by_its_deadline(monkeypatch, deadline, timeout):
    monkeypatch.setattr(time, "monotonic", lambda: 100)
    request = next(download(MANIFEST_URL, None, deadline))
    DeadlineMiddleware().process_request(request)
    assert request.meta["download_timeout"] == timeout


def test_a_retry_after_the_deadline_is_refused_and_not_held_against_the_host():
    with pytest.raises(Refused) as refusal:
        DeadlineMiddleware().process_request(Request(MANIFEST_URL, meta={"deadline": time.monotonic()}))
    assert refusal.value.excused
