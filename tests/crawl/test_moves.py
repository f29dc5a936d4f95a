"""Whole cycles in which a board renumbers its jobs, and its employer then moves to another ATS."""

from standin import Board, Job

TITLES = ("Cook", "Baker", "Porter")


def test_decisions_survive_a_renumbering_and_a_move(user, web):
    old = Board("greenhouse", "quillmark", [Job(title) for title in TITLES])
    user.watch(old)
    assert len(user.run()["matches"]) == 3
    user("mark", user.by_title()["Cook"]["id"], "applied", "--note", "through a friend")
    user("mark", user.by_title()["Baker"]["id"], "skipped")
    old.jobs = [Job(title) for title in TITLES]
    assert user.run()["matches"] == []

    user("boards", "remove", old.url)
    user.watch(new := Board("ashby", "quillmark", [Job(title) for title in (*TITLES, "Welder")]))
    assert [match["title"] for match in user.run()["matches"]] == ["Welder"]
    stored = {each["url"]: (each["decision"], each["note"]) for each in user.postings("--all")}
    decisions = [("applied", "through a friend"), ("skipped", None), (None, None), (None, None)]
    assert stored == dict(zip(map(new.job_url, new.jobs), decisions, strict=True))
