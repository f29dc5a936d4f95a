"""Ways to break a rule, each with the check that must then fail."""

from datetime import timedelta
from unittest.mock import patch

from jobspiders.delivery.layout import Undelivered
from jobspiders.ingest.listings import Intake
from jobspiders.store import boards


def _save_the_validator_first(intake, listing):
    intake.find_changes(listing)
    intake.apply_prefilter(listing.changes.changed)
    with intake.store.write() as db:
        boards.change(db, listing.board.id, validator=listing.changes.board.validator)
    with intake.store.write() as db:
        intake.dedupe(db, listing)
        intake.count_misses(db, listing)
        intake.commit(db, listing)
    return listing.changes


BREAKAGES = {
    "validator first": ("lost", patch.object(Intake, "ingest", _save_the_validator_first)),
    "no splitting": ("lost", patch("jobspiders.delivery.splitting.Sender._split", side_effect=Undelivered("refused"))),
    "trust the clock": ("lost", patch("jobspiders.store.boards.MAX_CLOCK_SKEW", timedelta(days=1))),
    "believe one 404": ("closed while listed", patch("jobspiders.rules.closure.MAX_PROBLEM_DURATION", timedelta())),
    "no record": ("announced twice", patch("jobspiders.store.digests.accepted")),
    "no renumbering": ("announced twice", patch("jobspiders.ingest.predecessors.pair_up", return_value=[])),
    "endless countdown": ("never closed", patch("jobspiders.rules.closure.MAX_MISSES", 10**6)),
    "only unwatch": ("kept after removal", patch("jobspiders.ingest.closing._suspend_board")),
}
