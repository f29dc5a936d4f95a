"""A board can be removed, by the user or by scouting, while a crawl is reading it."""

from jobspiders.ingest.closing import remove_board
from jobspiders.items import Listing
from jobspiders.store import boards
from tests.delivery.radar import Radar, job


def test_the_read_does_not_bring_its_postings_back(tmp_path):
    radar, old, new = Radar(tmp_path), job(), job()
    radar.read([old])
    with radar.home.store.write() as db:
        [board] = boards.watched(db)
        remove_board(db, board, radar.now)

    radar.intake.ingest(Listing(board, "ok", postings=[old, new], read_at=radar.now))

    assert [record.delisted_reason for record in radar.records().values()] == ["removed", "removed"]
    radar.read([old, new])  # adds the board again
    assert [record.delisted_reason for record in radar.records().values()] == [None, None]
    radar.home.close()
