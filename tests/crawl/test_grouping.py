from contextlib import closing

from jobspiders.home import Home
from jobspiders.store import duplicates, postings
from standin import Board, Job
from standin.exchange import Answer
from tests.support import wait_for


def test_duplicates_are_grouped_while_a_slow_host_is_awaited(user, web):
    twins = Board("ashby", "quillmark", [Job("Welder", location=place) for place in ("Leeds", "York")])
    user.watch(twins, Board("lever", "larkspur"))
    seen = []

    def once_grouped(ask):
        def grouped():
            with closing(Home(user.home)) as home, home.store.read() as db:
                return duplicates.ids_of(db, [record.id for record in postings.where(db)])

        wait_for(grouped)
        seen.extend(grouped().values())
        return Answer(body="[]")

    web.pages["https://api.lever.co/v0/postings/larkspur"] = once_grouped
    user.spawn("crawl", "all", "-s", "JOBSPIDERS_GROUPING_INTERVAL=0.1", program="scrapy")
    assert (len(seen), len(set(seen))) == (2, 1)
