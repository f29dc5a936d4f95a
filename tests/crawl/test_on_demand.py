from standin import Board, Job
from tests.support import wait_for

NO_ONE = "---\nprefilter:\n  include_titles: [astronaut]\n---\n"


def details(web):
    return [hit for hit in web.hits if hit.role == "detail"]


def shown_text(user, posting_id):
    """A busy machine may take longer than `show` waits, and the text is then there the next time."""
    wait_for(lambda: "Join us" in user.spawn("show", posting_id).stdout)


def test_a_filtered_postings_text_is_fetched_when_it_is_read_and_kept(user, web):
    user.write("profile.md", NO_ONE)
    user.watch(Board("workday", "quillmark", [Job("Cook"), Job("Baker")]))
    user.run()
    assert details(web) == []
    shown_text(user, user.by_title()["Cook"]["id"])
    assert {title: bool(posting["description_html"]) for title, posting in user.by_title().items()} == {
        "Cook": True,
        "Baker": False,
    }
    assert len(details(web)) == 1


def test_a_running_crawl_fetches_it_within_its_rate_limit(user, web):
    user.write("profile.md", NO_ONE)
    user.watch(Board("greenhouse", "quillmark", [Job("Cook")]))
    with user.start("watch") as watch:
        try:
            wait_for(user.postings)
            shown_text(user, user.by_title()["Cook"]["id"])
        finally:
            watch.terminate()
    assert len(details(web)) == 1


def test_a_public_index_has_every_text_and_no_queue(user, web):
    user("init", "--index", "--empty", "--force")
    user.env |= web.claude_env
    user.watch(Board("workday", "quillmark", [Job("Cook"), Job("Baker")]))
    assert (user.run()["enriched"], user.json("review"), web.claude.requests) == (2, [], [])
