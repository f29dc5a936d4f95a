"""Each change can be taken back exactly, whichever command made it."""

import pytest


@pytest.fixture
def job(user):
    """A posting with an application that has a history and a note."""
    user.import_({"title": "Data Engineer", "company": "Quillmark", "url": "https://quillmark.example/jobs/1"})
    [posting] = user.postings()
    user("mark", posting["id"], "applied", "--date", "2025-11-03", "--channel", "referral")
    user("mark", posting["id"], "interviewing", "--note", "Bring the portfolio")
    return posting["id"]


def everything(user):
    return user.postings("--all"), user.json("ledger", "list")


@pytest.mark.parametrize(
    "arguments",
    [("applied",), ("offer", "--note", "Verbal"), ("skipped", "--note", ""), ("withdrawn",), ("clear", "--yes")],
)
def test_undo_restores_exactly_and_can_be_undone(user, job, arguments):
    before = everything(user)
    user("mark", job, *arguments)
    after = everything(user)
    assert after != before
    user("undo")
    assert everything(user) == before
    assert user("undo", 4).output.startswith("Redone: ")
    assert everything(user) == after


def test_undo_goes_back_one_change_at_a_time(user, job):
    user("undo")
    assert [each["stage"] for each in user.json("ledger", "list")] == ["applied"]
    user("undo")
    assert user.json("ledger", "list") == []
    assert "nothing to undo" in user("undo", status=1).output
    assert "already undone" in user("undo", 1, status=1).output
    assert "No change has the number" in user("undo", 10**30, status=1).output
    assert user("undo", "--list").output.count("(undone)") == 2


@pytest.mark.parametrize(("answer", "is_cleared"), [("y\n", True), ("n\n", False), ("\n", False), ("", False)])
def test_clearing_an_application_is_confirmed_first(user, job, answer, is_cleared):
    assert "(applied, interviewing)" in user("mark", job, "clear", input=answer, status=int(not is_cleared)).output
    assert (user.json("ledger", "list") == []) is is_cleared


def test_a_later_change_is_replaced_only_on_request(user, job):
    before = everything(user)
    user("mark", job, "clear", "--yes")
    user("mark", job, "starred")
    assert "undo 3 --force" in user("undo", 3, status=1).output
    assert user.postings()[0]["decision"] == "starred"
    user("undo", 3, "--force")
    assert everything(user) == before


def test_removed_applications_return_even_if_their_numbers_were_taken(user, job):
    user("ledger", "import", user.write("first.csv", "company,title,status\nFernhollow,Cook,offer\n"))
    before = user.json("ledger", "list")
    user("ledger", "remove", 1, 2)
    user("ledger", "import", user.write("later.csv", "company,title\nTarnwick,Baker\nTarnwick,Clerk\n"))
    user("undo", 4)
    found = {each["title"]: each | {"id": None} for each in user.json("ledger", "list")}
    assert found.keys() == {"Data Engineer", "Cook", "Baker", "Clerk"}
    assert [found[each["title"]] for each in before] == [each | {"id": None} for each in before]
    assert user.postings()[0]["decision"] == "interviewing"
