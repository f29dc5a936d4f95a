from datetime import UTC, date, datetime

import pytest

from jobspiders.parsing.dates import parse_age, parse_deadline, parse_time

NOW = datetime(2027, 3, 10, 12, tzinfo=UTC)


@pytest.mark.parametrize(
    ("value", "expected"),
    [
        ("2026-07-10T16:15:41-04:00", "2026-07-10T20:15:41"),
        ("2026-07-10T23:49:03.072Z", "2026-07-10T23:49:03.072000"),
        ("2026-07-10T23:49:03", "2026-07-10T23:49:03"),
        (" 2026-07-10T23:49:03+0530\n", "2026-07-10T18:19:03"),
        ("2026-07-13 13:42:26 UTC", "2026-07-13T13:42:26"),
        ("2026-07-13 13:42:26 GMT+2", "2026-07-13T11:42:26"),
        ("Mon, 13 Jul 2026 13:42:26 +0200", "2026-07-13T11:42:26"),
        ("Mon, 13 Jul 26 13:42 EDT", "2026-07-13T17:42:00"),
        ("Mon Jul 13 13:42:26 UTC 2026", "2026-07-13T13:42:26"),
        ("2026-06-22", "2026-06-22T00:00:00"),
        ("2026/6/2", "2026-06-02T00:00:00"),
        ("20260622", "2026-06-22T00:00:00"),
        (date(2026, 6, 22), "2026-06-22T00:00:00"),
        (1783900800, "2026-07-13T00:00:00"),
        (1783900800500, "2026-07-13T00:00:00.500000"),
        ("1701010101010", "2023-11-26T14:48:21.010000"),
        ("/Date(1783900800000)/", "2026-07-13T00:00:00"),
        ("July 4th, 2026 at 12:05 AM", "2026-07-04T00:05:00"),
        ("4 Sept. 2026 3:30 pm", "2026-09-04T15:30:00"),
        ("4. März 2026", "2026-03-04T00:00:00"),
        ("04.03.2026", "2026-03-04T00:00:00"),
        ("13/02/2027", "2027-02-13T00:00:00"),
        ("2/13/2027", "2027-02-13T00:00:00"),
    ],
)
def test_times_are_read_as_utc(value, expected):
    assert parse_time(value).isoformat() == f"{expected}+00:00"


@pytest.mark.parametrize(
    "value",
    [
        *(None, True, [], {}, "", "soon", "9" * 5000, "²/²/²"),
        *("July 4", "July 2026", "2026", "12:30", "03/04/2027", "2026-02-30", "2026-07-13 25:00"),
        *(0, -5, 1e30, 10**400, float("nan"), "1970-01-01", "0001-01-01T00:00:00+05:00", "9999-12-31"),
    ],
    ids=lambda value: repr(value)[:30],
)
def test_junk_is_no_time(value):
    assert parse_time(value) is None


@pytest.mark.parametrize("value", ["2027-02-10T23:59:00-08:00", "February 10, 2027 11:59 PM PST"])
def test_a_deadline_keeps_its_offset(value):
    assert parse_deadline(value).isoformat() == "2027-02-10T23:59:00-08:00"


@pytest.mark.parametrize(
    ("label", "posted_at", "posted_before"),
    [
        ("Posted Today", "03-10 12", None),
        ("Posted Yesterday", "03-09 12", None),
        ("3 days ago", "03-07 12", None),
        ("an hour ago", "03-10 11", None),
        ("2w ago", "02-24 12", None),
        ("Posted 30+ Days Ago", None, "02-08 12"),
        ("more than 1 week ago", None, "03-03 12"),
        ("2 months ago", None, "01-09 12"),
        ("9999 years ago", None, None),
        ("Featured", None, None),
    ],
)
def test_ages(label, posted_at, posted_before):
    assert [moment and f"{moment:%m-%d %H}" for moment in parse_age(label, NOW)] == [posted_at, posted_before]
