"""For each check, one way to break the rule that it guards."""

from datetime import timedelta
from unittest.mock import patch

from jobspiders.intake.listings import Intake
from jobspiders.store import boards


def _save_the_validator_first(intake, listing):
    update = intake.compare(listing)
    intake.prefilter(update.changed)
    with intake.store.write() as db:
        boards.change(db, update.board.id, validator=update.board.validator)
    return intake.close(intake.dedupe(update))


BREAKAGES = {
    "lost": patch.object(Intake, "take", _save_the_validator_first),
    "closed while listed": patch("jobspiders.rules.closure.PATIENCE", timedelta()),
    "announced twice": patch("jobspiders.store.digests.accepted"),
    "never closed": patch("jobspiders.rules.closure.MISSES_TO_LOSE", 10**6),
}
