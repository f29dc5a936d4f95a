"""A rejection stands after a change to the profile only if its condition reads nothing that changed."""

from dataclasses import fields, replace

import pytest

from jobspiders.config.profile import Prefilter, Profile, Scoring
from jobspiders.rules.profile_changes import ALSO_READS, ProfileChange

WANTED = Prefilter(roles=("nurse",), near=("Dallas, TX",), exclude_companies=("Acme",), min_pay=50_000)


def change(**values):
    return ProfileChange(Profile(WANTED), Profile(replace(WANTED, **values)))


def test_every_key_of_the_profile_is_accounted_for():
    named = {key for reason, others in ALSO_READS.items() for key in (reason, *others)}
    assert named - {"talent pool"} == {key.name for key in fields(Prefilter)}


@pytest.mark.parametrize(
    ("values", "reopened"),
    [
        ({"exclude_companies": ("Acme", "Initech")}, set()),
        ({"exclude_companies": ("Initech",)}, {"exclude_companies"}),
        ({"radius": "100mi"}, {"near", "radius", "countries", "remote"}),
        ({"currency": "EUR"}, {"min_pay"}),
        ({"roles": ("nurse", "midwife")}, {"roles", "exclude_roles", "include_titles", "seasons"}),
    ],
)
def test_which_rejections_are_checked_again(values, reopened):
    assert {key for key in ALSO_READS if f"{key}:" not in change(**values).standing} == reopened


def test_only_mutes_leave_the_scores_as_they_are():
    assert change(exclude_companies=(), exclude_titles=("travel",)).keeps_scores
    assert not change(min_pay=60_000).keeps_scores
    assert not ProfileChange(Profile(WANTED), Profile(WANTED, Scoring(queue_threshold=10))).keeps_scores
