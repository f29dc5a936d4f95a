import pytest

from jobspiders.config.profile import Group, Location, Scoring, Tier
from jobspiders.items import Pay, Posting
from jobspiders.rules.criteria import score_by_criteria, verdict

SCORING = Scoring(
    groups=(
        Group(
            "systems", 25, title_boost=1.2, tiers=(Tier(15, ("scalability", "microservices")), Tier(25, ("consensus",)))
        ),
        Group("seniority", 15, match="title", keywords=("staff", "principal", "lead")),
    ),
    location=Location(20, preferred=("remote", "europe"), excluded=("us only",)),
    exclude_titles=("sales",),
    compensation_benchmark=15_000_000,
    compensation_weight=10,
)


@pytest.mark.parametrize(
    ("title", "text", "location", "pay", "points"),
    [
        ("Staff Engineer, Consensus", "", "Remote", (None, 150_000), 70),
        ("Lead Microservices Engineer", "", "Europe", (None, 120_000), 58),
        ("Staffing Analyst", "Scalability. US only.", "Remote", None, 18),
        ("Principal Engineer", "Consensus. Our staff.", "European Union", (200_000, None), 40),
        ("Staff Salesforce Engineer", "Consensus.", "Remote", (None, 200_000), 70),
        ("Staff Sales Engineer", "Consensus.", "Remote", (None, 200_000), 0),
    ],
)
def test_points(title, text, location, pay, points):
    stated = pay and Pay(*pay, "EUR", "year")
    assert score_by_criteria(SCORING, Posting("1", title, "", location=location), text, stated).points == points


def test_the_reason_names_what_scored():
    marks = score_by_criteria(SCORING, Posting("1", "Lead Cook", "", location="Remote"), "", None)
    assert marks.reason == "seniority (Lead) +15, location (Remote) +20, pay unknown +3"


@pytest.mark.parametrize(("score", "expected"), [(42, "queued"), (41, "pending"), (25, "pending"), (24, "dismissed")])
def test_thresholds_are_shares_of_the_weights(score, expected):
    assert verdict(SCORING, score, SCORING.full_marks) == expected


def test_thresholds_set_on_a_larger_scale_do_not_shut_claude_out():
    scoring = Scoring(groups=(Group("a", 200, keywords=("a",)),), queue_threshold=150)
    assert (verdict(scoring, 140, 200), verdict(scoring, 70, 100)) == ("pending", "queued")
