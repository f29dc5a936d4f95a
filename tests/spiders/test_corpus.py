"""Real job links from public student lists, whose keepers rewrite titles and company names."""

import gzip
import json
import re
from collections import defaultdict
from itertools import combinations
from urllib.parse import urlsplit

import pytest

from jobspiders.spiders.career_sites.ownership import resembles
from jobspiders.spiders.registry import catalogue
from standin import Answer
from tests.spiders.samples.github import record
from tests.support import SHARED, needs_shared

pytestmark = needs_shared


@pytest.fixture(scope="module")
def rows():
    with gzip.open(SHARED / "corpus/urls.jsonl.gz") as lines:
        return [json.loads(line) for line in lines]


def numbers(url):
    """Whatever in a URL could be a job's number. A year cannot."""
    return set(re.findall(r"[0-9a-f]*\d[0-9a-f]*", url.lower())) - set(map(str, range(2020, 2030)))


def are_one_job(one, other):
    """Judged without the key: one employer or host, and one path or the longest number in common."""
    first, second = urlsplit(one["url"]), urlsplit(other["url"])
    longest = [max(numbers(f"{url.path}?{url.query}"), key=len, default=None) for url in (first, second)]
    share_number = any(longest) and (longest[0] in numbers(other["url"]) or longest[1] in numbers(one["url"]))
    is_one_employer = first.netloc == second.netloc or resembles(one["company"], other["company"])
    return is_one_employer and (share_number or first[2:4] == second[2:4])


def test_most_links_name_their_source_and_job(rows):
    assert sum(bool(catalogue().job_at(row["url"])) for row in rows) / len(rows) >= 0.85


def test_no_two_jobs_share_a_key(rows):
    by_id = defaultdict(list)
    for row in rows:
        if key := catalogue().id_at(row["url"]):
            by_id[key].append(row)
    pairs = [pair for alike in by_id.values() for pair in combinations(alike, 2)]
    assert len(pairs) > 100
    assert [pair for pair in pairs if not are_one_job(*pair)] == []


def test_a_list_of_them_takes_a_new_user_past_500_boards(rows, user, web):
    # Closed rows show where an employer hires as well as open ones do, and cost no time to store.
    listings = [record(row["title"], row["url"], company_name=row["company"], active=False) for row in rows]
    web.pages["https://raw.githubusercontent.com/SimplifyJobs/New-Grad-Positions/dev/.github/scripts/listings.json"] = (
        Answer.json(listings)
    )
    user.spawn("boards", "discover", "feeds")
    assert sum(board["source"] != "github" for board in user.json("boards", "list")) > 500
