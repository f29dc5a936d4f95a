from datetime import timedelta

import pytest

from jobspiders.store import ledger
from tests.web.sites import MONDAY, fields_of, job, texts


@pytest.fixture
def client(sites):
    return sites.owner()


def stored(sites):
    with sites.home.store.read() as db:
        return ledger.applications(db)


def edit(client, **fields):
    return client.post("/applications/1", data=fields_of(client.get("/applications/1"), ".editing") | fields)


def test_editing_the_steps_moves_the_posting_and_the_card_says_that_it_was_taken_down(sites, client):
    [nurse] = sites.list(job("Nurse"))
    for _ in range(2):
        client.post("/applications/new", data={"url": job("Nurse").url, "day_0": "2026-03-02"})
    before = stored(sites)
    assert [each.posting_id for each in before] == [nurse]
    edit(client, stage_new="offer", note_new="By phone")
    assert sites.record(nurse).decision == "offer"
    for days in (1, 2, 3):
        sites.list(job("Porter"), at=MONDAY + timedelta(days))
    tag, note = texts(client.get("/applications"), ".stages .tag, .stages q")
    assert (tag.startswith("Taken down"), note) == (True, "By phone")
    edit(client, remove_1="1")
    assert (stored(sites), sites.record(nurse).decision, sites.record(nurse).note) == (before, "applied", None)


@pytest.mark.parametrize("bad", [{"deadline": "soon"}, {"url": "javascript:x"}, {"pay": "9" * 501}, {"time_new": "9"}])
def test_a_bad_field_saves_nothing_and_keeps_what_was_typed(sites, client, bad):
    client.post("/applications/new", data={"company": "Quillmark"})
    before, page = stored(sites), edit(client, contacts="Ines", **bad)
    assert (page.status_code, texts(page, "#contacts"), stored(sites)) == (422, ["Ines"], before)


def test_a_spreadsheet_is_imported(client):
    file = {"file": ("mine.csv", b"company,title,date applied,Mood\nQuillmark,Nurse,03/04/2026,good\n")}
    assert "Choose which below, and import it again" in client.post("/applications/import", files=file).text
    client.post("/applications/import", files=file, data={"order": "dmy"})
    assert texts(client.get("/applications?view=table&q=good"), ".ledger time") == ["3 Apr 2026"]
