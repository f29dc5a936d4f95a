from datetime import timedelta

from jobspiders.store import ledger
from jobspiders.store.ledger import Application, Step


def test_each_reminder_is_sent_once_when_it_is_due(mailed, inbox):
    start = mailed.now
    with mailed.home.store.write() as db:
        ledger.save(db, Application("Quillmark", "Nurse", applied_at=start, history=[Step("applied", start)]))
        ledger.save(db, Application("Larkfield", "<Welder>", deadline=start.date() + timedelta(days=5)))
        ledger.save(db, Application("Old", "Porter", applied_at=start - timedelta(days=90)))
    sent = []
    for day in (0, 2, 3, 15, 16, 40):
        mailed.now = start + timedelta(days=day)
        sent += [day] * bool(mailed.deliver().sent)
    assert sent == [2, 15]
    assert [mail.text.splitlines() for mail in inbox.mails] == [
        ["1 reminder", "• Deadline (6 Mar 2027): <Welder> at Larkfield"],
        ["1 reminder", "• Follow up (no news for 15 days): Nurse at Quillmark"],
    ]
