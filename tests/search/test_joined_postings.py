"""The search index drops a posting that has been joined to another."""

from dataclasses import replace

from jobspiders.ingest.listings import Intake
from jobspiders.items import Listing, Posting
from jobspiders.spiders.registry import catalogue
from jobspiders.store import boards


def test_an_eightfold_job_is_found_once_after_it_joins_the_job_behind(shelf):
    intake = Intake(shelf.home, catalogue())
    behind = Posting("R100", "Clerk", "https://qm.wd5.myworkdayjobs.com/External/job/Reno/Clerk_R100", "QM Holdings")
    front = Posting("549798858854", "Clerk", "https://quillmark.eightfold.ai/careers/job/549798858854", "Quillmark")
    for row in (behind, front):
        with shelf.home.store.write() as db:
            board = boards.stored(db, catalogue().board_at(row.url))
        intake.ingest(Listing(board, "ok", postings=[row]))
    assert shelf.search("clerk").total == 2
    intake.add_details({catalogue().id_at(front.url): replace(front, description_html="File.", apply_url=behind.url)})
    assert shelf.search("clerk").total == 1
