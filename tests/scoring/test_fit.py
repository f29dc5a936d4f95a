from datetime import timedelta

import pytest

from jobspiders.ingest import refresh
from jobspiders.items import utc_now
from jobspiders.scoring import fit
from tests.scoring.seeker import job

LAWYER = "---\nprefilter:\n  roles: [lawyer]\n{}---\nI know GDPR well. No tax work.\n"


def listed(user, status="queued"):
    return {each["title"]: each for each in user.json("review", "--status", status)}


def test_strong_fits_are_matches_and_doubtful_ones_are_maybes(user):
    user.write("profile.md", LAWYER.format(""))
    titles = ("Paralegal", "Attorney", "Tax Attorney", "Welder")
    user.import_(*map(job, titles), job("Lawyer", "<p>You will advise on GDPR.</p>"))
    matches, maybes = listed(user), listed(user, "pending")
    assert (list(matches), set(maybes)) == (["Lawyer", "Attorney"], {"Paralegal", "Tax Attorney"})
    assert matches["Lawyer"]["reasoning"].endswith("role · mentions GDPR")
    assert maybes["Tax Attorney"]["to_check"] == ["you did not want tax", "pay not stated"]
    assert "To check: pay not stated" in user("review").stdout
    assert "In doubt: you did not want tax" in user("why", maybes["Tax Attorney"]["id"]).stdout


@pytest.mark.parametrize(
    ("prose", "queued"),
    [("I would also take a paralegal job.", ["Paralegal"]), ("I have worked as: paralegal.", [])],
)
def test_related_work_is_a_match_if_the_prose_asks_for_it(user, prose, queued):
    user.write("profile.md", LAWYER.format("") + prose)
    user.import_(job("Paralegal"))
    assert list(listed(user)) == queued


@pytest.mark.parametrize(
    ("role", "queued"),
    [("accountant", ["Accountant", "Accountant (Part-Time)"]), ("accountant intern", ["Accountant Intern"])],
)
def test_an_internship_is_a_match_only_for_someone_who_asks_for_one(user, role, queued):
    user.write("profile.md", f"---\nprefilter:\n  roles: [{role}]\n---\n")
    user.import_(job("Accountant (Part-Time)"), job("Accountant Intern"), job("Accountant"))
    assert list(listed(user)) == queued


def test_the_profiles_own_criteria_decide(user):
    user.write("profile.md", LAWYER.format("scoring:\n  groups: [{name: aide, weight: 10, keywords: [paralegal]}]\n"))
    user.import_(job("Paralegal"), job("Attorney"))
    assert (list(listed(user)), list(listed(user, "dismissed"))) == (["Paralegal"], ["Attorney"])


def test_without_roles_everything_is_queued_in_the_order_of_the_prose(user):
    user.write("profile.md", "I restore furniture. No sales.")
    user.import_(job("Sales Clerk"), job("Welder"), job("Furniture Maker"))
    assert list(listed(user)) == ["Furniture Maker", "Welder", "Sales Clerk"]


def test_a_match_loses_its_freshness_as_it_ages(user, monkeypatch):
    user.write("profile.md", LAWYER.format(""))
    user.import_(job("Attorney", posted_at=utc_now().isoformat()))
    when_new = listed(user)["Attorney"]["fit"]
    for module in (refresh, fit):
        monkeypatch.setattr(module, "utc_now", lambda: utc_now() + timedelta(days=50))
    assert when_new - listed(user)["Attorney"]["fit"] in (2, 3)


def test_a_past_season_is_at_most_a_maybe_without_roles(user):
    user.write("profile.md", "\n")
    user.import_(job("Intern, Summer 2021"), job("Intern"))
    assert list(listed(user)) == ["Intern"]
    assert listed(user, "pending")["Intern, Summer 2021"]["to_check"] == ["Summer 2021 is over"]


def test_a_distance_alone_keeps_remote_jobs_as_maybes(user):
    user("init", "--force", "lawyer within 20 miles of Leeds")
    user.import_(job("Solicitor", location="Leeds, UK"), job("Lawyer", location="Remote, UK"))
    assert (list(listed(user)), list(listed(user, "pending"))) == (["Solicitor"], ["Lawyer"])


def test_higher_ranks_come_later_for_someone_who_names_no_level(user):
    user.write("profile.md", "---\nprefilter:\n  roles: [product designer]\n---\n")
    titles = ["Senior Product Designer", "Staff Product Designer", "Manager, Product Design"]
    user.import_(*map(job, reversed(titles)))
    assert list(listed(user)) == titles


def test_other_work_in_an_unlikely_place_is_no_maybe(user):
    user.write("profile.md", LAWYER.format("  remote: only\n  seniority: [senior]\n"))
    user.import_(job("Senior Paralegal", location="Remote"), job("Tax Paralegal"))
    assert (list(listed(user, "pending")), list(listed(user, "dismissed"))) == (["Senior Paralegal"], ["Tax Paralegal"])
