"""Stored postings follow a changed profile, and the passing of time."""

from datetime import timedelta
from unittest.mock import Mock, patch

import pytest

from jobspiders.home import Home
from jobspiders.ingest import refresh as refreshing
from jobspiders.ingest.prefilter import Prefilter
from jobspiders.ingest.refresh import refresh
from jobspiders.items import utc_now
from jobspiders.rules.roles import RoleMatcher
from jobspiders.store import postings, refiltering
from jobspiders.store.role_model import RoleModel


def reasons(desk):
    return [record.filtered for _, record in sorted(desk.records().items())]


def test_words_are_looked_for_in_stored_descriptions(desk):
    desk.read(desk.job(1, description_html="<p>You are on call.</p>"), desk.job(2))
    desk.set_profile("prefilter: {exclude_words: [on-call]}")
    refresh(desk.home)
    assert reasons(desk) == ['exclude_words: "You are on call."', None]


def test_a_posting_leaves_when_it_becomes_too_old_unless_it_is_starred(desk, monkeypatch):
    now = utc_now()
    desk.set_profile("prefilter: {max_age_days: 10}")
    desk.read(*(desk.job(number, posted_at=now - timedelta(days=age)) for number, age in enumerate((9, 9, 1))))
    starred = desk.records()["1"]
    starred.decision = "starred"
    with desk.home.store.write() as db:
        postings.save(db, [starred], "decision")
    refresh(desk.home)
    assert reasons(desk) == [None, None, None]
    monkeypatch.setattr(refreshing, "utc_now", lambda: now + timedelta(days=3))
    refresh(desk.home)
    assert reasons(desk) == ["max_age_days: posted 12 days ago", None, None]
    assert desk.records()["2"].verdict == "queued"


def test_only_titles_that_pass_the_title_lists_are_compared_with_the_roles(desk, monkeypatch):
    desk.read(desk.job(1, "Senior Nurse"), desk.job(2, "Staff Nurse"))
    desk.set_profile("prefilter: {roles: [registered nurse], exclude_titles: [senior]}")
    prepared = set()
    monkeypatch.setattr(RoleMatcher, "prepare", lambda self, titles, *args: prepared.update(titles))
    refresh(desk.home)
    assert prepared == {"Staff Nurse"}


def test_a_result_is_not_saved_over_a_posting_that_a_crawl_has_revised(desk):
    desk.read(desk.job(1))
    with desk.home.store.read() as db:
        revision, (loaded,) = postings.latest_revision(db), refiltering.with_other_profile_hash(db, "other", 10)
    desk.read(desk.job(1, "Cook"))
    loaded.filtered = "for its old title"
    with desk.home.store.write() as db:
        refiltering.save(db, [loaded], [], revision)
    assert reasons(desk) == [None]


def apply(desk, conditions):
    """Apply the conditions, and return the titles that were filtered again, and each posting's result."""
    desk.set_profile(f"prefilter: {{{conditions}}}")
    with patch.object(Prefilter, "filter_all", autospec=True, side_effect=Prefilter.filter_all) as filtering:
        refresh(desk.home)
    titles = {record.posting.title for call in filtering.call_args_list for record in call.args[1]}
    return titles, [(bool(each.filtered), each.verdict, each.score) for _, each in sorted(desk.records().items())]


@pytest.mark.parametrize(
    ("before", "after", "looked_at"),
    [
        ("", "exclude_titles: [night]", {"Night Nurse"}),
        ("", "exclude_roles: [travel nurse]", {"Travel Nurse"}),
        ("", "exclude_companies: [Initech]", {"Travel Nurse"}),
        ("exclude_titles: [night]", "exclude_titles: [travel]", {"Night Nurse", "Travel Nurse"}),
        ("exclude_companies: [Initech]", "", {"Travel Nurse"}),
        ("countries: [US]", "countries: [US, DE]", {"Night Nurse", "Travel Nurse"}),
        ("", "include_titles: [cook]", {"Night Nurse", "Travel Nurse", "Cook"}),
    ],
)
def test_a_change_looks_only_at_what_it_can_affect_and_gives_the_same_results(desk, before, after, looked_at):
    desk.read(
        desk.job(1, "Night Nurse", location="Berlin, Germany"),
        desk.job(2, "Travel Nurse", location="Dallas, TX", company="Initech"),
        desk.job(3, "Cook", location="Dallas, TX"),
    )
    apply(desk, f"roles: [nurse], {before}")
    titles, results = apply(desk, f"roles: [nurse], {after}")
    assert titles == looked_at
    apply(desk, "roles: [welder]")
    (desk.home.path / "cache" / "applied-profile.json").write_text("{")
    assert apply(desk, f"roles: [nurse], {after}") == ({"Night Nurse", "Travel Nurse", "Cook"}, results)


def test_a_title_is_not_embedded_if_stored_facts_rule_its_posting_out(desk, monkeypatch):
    desk.read(desk.job(1, "Night Nurse", location="Berlin, Germany"), desk.job(2, "Staff Nurse"))
    desk.set_profile("prefilter: {roles: [registered nurse], countries: [US]}")
    compared = set()
    monkeypatch.setattr(Home, "title_vectors", Mock(was_used=True))
    vars(desk.home).pop("title_vectors", None)
    monkeypatch.setattr(
        RoleModel, "similarities", lambda self, roles, titles, _: compared.update(each.terms.words for each in titles)
    )
    refresh(desk.home)
    assert (compared, [bool(reason) for reason in reasons(desk)]) == ({("staff", "nurse")}, [True, False])
