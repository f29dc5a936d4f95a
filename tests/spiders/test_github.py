from datetime import UTC, datetime

import pytest

from jobspiders.config import Config
from jobspiders.parsing.job_lists import table_rows
from jobspiders.parsing.pay.money import format_pay
from jobspiders.spiders.registry import catalogue
from tests.spiders.driver import Driver, always, capture, routes
from tests.spiders.samples.github import SAMPLE, record
from tests.support import needs_shared

NOW = datetime(2027, 1, 2, tzinfo=UTC)
README = """# Jobs

| Mark | Meaning |
|---|---|
| 🔒 | closed |

<!-- TABLE_START -->
| Company | Role | Location | Salary | Application/Link | Date Posted |
|---|---|---|---|---|---|
| 🔥 **[Quillmark](https://quillmark.example)** | Old Intern | Reno | | 🔒 | Dec 01 |
| ↳ | R&D Intern 🛂 | <details><summary>**2 locations**</summary>Reno, NV</br>SF</details> | $40/hr \
| [S](https://simplify.jobs/p/1) [Apply](https://quillmark.example/j?gh_jid=1&utm_source=x&ref=Simplify) | Dec 30 |
| | | | | | |
| Fern &amp; Co | [QA \\| Intern](https://fern.example/2) | Cork | | | 9d |
| Oak | Data | Intern 🎓 | Leeds | | <a href="https://oak.example/3"><img alt="Apply"></a> | Jan 02 |
| Oak | ~~Gone Intern~~ | Leeds | | https://oak.example/4 | 7mo |
| Oak | Trap Intern | Leeds | | <a href="javascript:go()">Apply</a> | 2026-11-05 |
"""


def test_reads_listings():
    listing = Driver(SAMPLE.board).read(SAMPLE.good)
    first, second = listing.postings
    assert (first.title, first.company, first.location) == ("Data Intern", "Quillmark", "Reno, NV; SF")
    assert (first.sponsorship, second.sponsorship) == ("offered", "unknown")
    assert (first.posted_at, second.url) == (datetime(2027, 1, 1, tzinfo=UTC), "https://fernhollow.example/job?id=8")
    assert listing.withdrawn == ["https://jobs.lever.co/oakline/1", "https://boards.greenhouse.io/quillmark/jobs/7002"]
    assert {board.key: board.company for board in listing.discovered} == {
        "greenhouse:quillmark": "Quillmark",
        "lever:oakline": "Oak Line",
    }


@pytest.mark.parametrize("text", [README, README.replace("\n", "\r\n"), README.replace("| Company", "| COMPANY")])
def test_reads_tables(text):
    rows = table_rows(text, NOW)
    assert [(row.company, row.title, row.url, row.is_closed) for row in rows] == [
        ("Quillmark", "Old Intern", "", True),
        ("Quillmark", "R&D Intern", "https://quillmark.example/j?gh_jid=1", False),
        ("Fern & Co", "QA | Intern", "https://fern.example/2", False),
        ("Oak", "Data", "https://oak.example/3", False),
        ("Oak", "Gone Intern", "https://oak.example/4", True),
        ("Oak", "Trap Intern", "", False),
    ]
    assert (rows[1].location, rows[1].sponsorship, rows[1].pay) == ("Reno, NV; SF", "refused", "$40/hr")
    days = [row.posted_at and f"{row.posted_at:%F}" for row in rows]
    assert days == ["2026-12-01", "2026-12-30", "2026-12-24", None, None, "2026-11-05"]
    assert f"{rows[4].posted_before:%F}" == "2026-06-06"


@pytest.mark.parametrize(
    ("url", "slug"),
    [
        ("github.com/SimplifyJobs/Jobs", "SimplifyJobs/Jobs/dev/.github/scripts/listings.json"),
        ("https://github.com/speedyapply/Jobs?tab=readme-ov-file#faang", "speedyapply/Jobs/main/README.md"),
        ("https://github.com/fern/jobs.git", "fern/jobs/HEAD/README.md"),
        ("https://github.com/fern/jobs.eu/tree/next/", "fern/jobs.eu/next/README.md"),
        ("https://github.com/fern/jobs/blob/main/lists/EU.md?plain=1", "fern/jobs/main/lists/EU.md"),
        ("https://raw.githubusercontent.com/fern/jobs/refs/heads/main/all.json", "fern/jobs/main/all.json"),
        ("https://github.com/fern", None),
        ("https://github.com/about/careers", None),
        ("https://github.com/fern/jobs/issues/4", None),
    ],
)
def test_any_repository_or_file_is_a_board(url, slug):
    board = catalogue().board_at(url)
    assert (board and board.slug) == slug


def test_the_well_known_lists_are_the_boards_that_their_urls_name():
    boards = catalogue().spiders["github"].own_boards(Config())
    assert [catalogue().board_at(board.url) for board in boards] == boards
    assert catalogue().board_at(SAMPLE.board) in boards


def test_a_repository_without_listings_is_read_from_its_readme():
    listing = Driver(SAMPLE.board).read(routes({"/dev/README.md": README}))
    assert (listing.outcome, format_pay(listing.postings[0].pay)) == ("ok", "$40 an hour")


@pytest.mark.parametrize("text", ["# A library\n\nIt has no jobs.", "", "<html>Back soon</html>"])
def test_a_readme_without_jobs_is_unparseable(text):
    assert Driver("https://github.com/fern/jobs").read(always(text)).outcome == "unparseable"


@needs_shared
@pytest.mark.parametrize(
    ("file", "listed", "withdrawn", "last"),
    [
        ("simplify-internships-listings-2026.json", 0, 3, None),
        ("simplify-new-grad-listings-2024.json", 22, 8, None),
        ("simplify-new-grad-readme-2024.md", 4, 0, ("Squarespace", "NYC", "unknown")),
        ("simplify-new-grad-readme-2026.md", 3, 0, ("Nascent", "Victoria, BC, CAN", "refused")),
        ("speedyapply-readme.md", 12, 0, ("Charles River Analytics", "Cambridge, MA", "unknown")),
        ("speedyapply-new-grad-intl.md", 9, 0, ("LSEG", "IND Bangalore A, RMZ Infinity", "unknown")),
        ("vanshb03-readme.md", 5, 0, ("Draper", "Cambridge, MA", "refused")),
    ],
)
def test_real_lists(file, listed, withdrawn, last):
    listing = Driver(f"https://raw.githubusercontent.com/a/b/dev/{file}").read(always(capture("github", file)))
    assert (listing.reason, len(listing.postings), len(listing.withdrawn)) == (None, listed, withdrawn)
    for posting in listing.postings:
        assert posting.company not in (None, "↳") and posting.location and posting.posted_at
        assert "simplify.jobs" not in posting.url and "utm_" not in posting.url
    if last:
        posting = listing.postings[-1]
        assert (posting.company, posting.location.split("; ")[-1], posting.sponsorship) == last


@pytest.mark.parametrize(
    ("fields", "citizenship", "term"),
    [
        ({"sponsorship": "U.S. Citizenship is Required", "terms": ["Summer 2027"]}, True, "Summer 2027"),
        ({"sponsorship": "Does Not Offer Sponsorship", "terms": ["N/A"]}, False, None),
        ({"terms": ["Summer 2027", "Fall 2027"]}, False, "Summer 2027, Fall 2027"),
        ({"season": "Summer"}, False, "Summer"),
    ],
)
def test_citizenship_and_term(fields, citizenship, term):
    rows = [record("Intern", "https://quillmark.example/7", **fields)]
    (posting,) = Driver(SAMPLE.board).read(lambda request: rows).postings
    assert (posting.citizenship, posting.term) == (citizenship, term)
