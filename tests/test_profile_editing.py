import pytest

from jobspiders.config.profile_editing import with_conditions

MINE = """\
---
# My search
prefilter:
    Roles:
      - nurse   # first choice
      # - midwife
      - carer
    # Not too far
    radius: 20mi  # by bus
    min-pay: 50000
scoring:
  queue_threshold: 70
---

My words.
"""


def test_comments_other_keys_and_prose_stay():
    changes = {"roles": ["nurse"], "radius": "40mi", "min_pay": None, "near": ["Dallas, TX"]}
    assert with_conditions(MINE, changes) == (
        "---\n# My search\nprefilter:\n    # first choice\n    # - midwife\n    roles: [nurse]\n    # Not too far\n"
        "    radius: 40mi  # by bus\n    near: ['Dallas, TX']\nscoring:\n  queue_threshold: 70\n---\n\nMy words.\n"
    )


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("My words.\n", "---\nprefilter:\n  remote: only\n---\n\nMy words.\n"),
        ("---\nprefilter:  # mine\n---\n", "---\nprefilter:  # mine\n  remote: only\n---\n"),
        ("---\nprefilter:\n  remote:\n---\n", "---\nprefilter:\n  remote: only\n---\n"),
        ("---\nprefilter: {roles: [a], remote: any}\n---\n", "---\nprefilter:\n  roles: [a]\n  remote: only\n---\n"),
        ("# Me\n---\nprefilter:\n\tradius: 5km\n---\n", "# Me\n---\nprefilter:\n  radius: 5km\n  remote: only\n---\n"),
    ],
)
def test_any_layout_takes_a_condition(before, after):
    assert with_conditions(before, {"remote": "only"}) == after
