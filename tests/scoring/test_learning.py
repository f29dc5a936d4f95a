import pytest

from tests.scoring.seeker import job

TITLES = ["Payments Engineer", "Billing Engineer", "Games Engineer", "Games Designer", "Payments Analyst"]


def order(user):
    return [posting["title"] for posting in user.json("review", "--limit", "0")]


def mark(user, title, *words):
    user("mark", user.by_title()[title]["id"], *words)


@pytest.fixture
def listed(user):
    user.write("profile.md", "\n")
    user.import_(*(job(title, company=f"Firm {number}") for number, title in enumerate(TITLES)))
    return user


@pytest.mark.parametrize("decision", ["starred", "applied"])
def test_a_liked_posting_moves_its_like_to_the_top(listed, decision):
    mark(listed, "Games Designer", decision)
    assert order(listed)[0] == "Games Engineer"
    mark(listed, "Games Designer", "clear", "--yes")
    mark(listed, "Payments Analyst", decision)
    assert order(listed)[0] == "Payments Engineer"


def test_a_skip_moves_its_like_to_the_end_and_hides_nothing(listed):
    before = order(listed)
    mark(listed, "Payments Analyst", "skipped")
    assert (order(listed)[-1], len(order(listed))) == ("Payments Engineer", 4)
    listed("undo")
    assert order(listed) == before


@pytest.mark.parametrize(
    ("reason", "last"),
    [("role", "Baker, Bread"), ("place", "Porter"), ("company", "Clerk"), ("level", "Senior Welder"), ("pay", "Usher")],
)
def test_a_skip_with_a_reason_teaches_only_about_that_reason(user, reason, last):
    user.write("profile.md", "\n")
    user.import_(
        job("Senior Bread Baker", "Salary: £30,000 per year", company="Crumb", location="York, UK"),
        job("Baker, Bread", company="Loaf"),
        job("Porter", company="Gate", location="York, UK"),
        job("Clerk", company="Crumb"),
        job("Senior Welder", company="Arc"),
        job("Usher", "Salary: £22,000 per year", company="Hall"),
    )
    mark(user, "Senior Bread Baker", "skipped", "--reason", reason)
    assert order(user)[-1] == last


def test_a_reason_is_stored_undone_and_only_for_a_skip(listed):
    def reason():
        return listed.by_title()["Games Designer"]["skip_reason"]

    mark(listed, "Games Designer", "skipped", "--reason", "pay")
    mark(listed, "Games Designer", "starred")
    assert reason() is None
    listed("undo")
    assert reason() == "pay"
    posting = listed.by_title()["Games Designer"]["id"]
    assert "with `skipped` only" in listed("mark", posting, "starred", "--reason", "pay", status=1).output


@pytest.mark.parametrize(
    ("title", "first"), [("Games Designer", "Games Designer"), ("Billing Clerk", "Billing Engineer")]
)
def test_an_application_made_elsewhere_teaches_too(listed, title, first):
    listed("ledger", "add", "--company", "Elsewhere", "--title", title)
    assert order(listed)[0] == first
