"""A form changes only what it is for, a stale one is refused, and each change can be undone."""

import pytest

from jobspiders.store import ledger
from tests.web.sites import fields_of, job, texts


class Tab:
    """A posting's page, as it was when it was opened."""

    def __init__(self, client, posting_id):
        self.client, self.fields = client, fields_of(client.get(f"/job/{posting_id}"), "aside form")

    def send(self, decision="", **fields):
        return self.client.post("/decide", data=self.fields | {"decision": decision} | fields)


@pytest.fixture
def posting_id(sites):
    return sites.list(job("Data Engineer"))[0]


@pytest.fixture
def client(sites, posting_id):
    return sites.owner()


@pytest.fixture
def tab(client, posting_id):
    return lambda: Tab(client, posting_id)


@pytest.fixture
def stored(sites, posting_id):
    def read():
        record = sites.record(posting_id)
        with sites.home.store.read() as db:
            return record.decision, record.note, record.decided_at, ledger.applications(db)

    return read


@pytest.mark.parametrize("first_note", ["", "Two\r\nlines"])
def test_an_old_tab_decides_without_touching_a_newer_note(tab, stored, first_note):
    tab().send(note=first_note)
    old = tab()
    tab().send(note="Ask Ines")
    assert old.send("interested").status_code == 200
    assert stored()[:2] == ("interested", "Ask Ines")


def test_an_old_tab_saves_a_note_without_touching_a_newer_decision(tab, stored):
    old = tab()
    tab().send("offer")
    old.send(note="Ask Ines")
    assert stored()[:2] == ("offer", "Ask Ines")


def test_a_note_never_replaces_one_that_its_page_did_not_show(tab, stored):
    old = tab()
    tab().send(note="Ask Ines")
    refused = old.send("starred", note="<b>Mine</b>")
    assert (refused.status_code, texts(refused, "textarea")) == (409, ["<b>Mine</b>"])
    assert stored()[:2] == (None, "Ask Ines")


@pytest.mark.parametrize("decision", ["applied", "interviewing", "skipped", "clear"])
def test_an_old_tab_cannot_move_an_offer(client, tab, stored, decision):
    tab().send("applied")
    old, board = tab(), fields_of(client.get("/applications"), ".stages")
    tab().send("offer")
    before = stored()
    assert old.send(decision, confirmed=True).status_code == 409
    assert client.post("/applications/1/move", data=board | {"stage": "rejected"}).status_code == 409
    assert stored() == before


def test_a_form_that_is_sent_twice_counts_once(client, tab):
    page = tab()
    assert [page.send("applied", note="By post").status_code for _ in range(2)] == [200, 200]
    assert len(texts(client.get("/history"), "#changes li")) == 1


def test_clearing_is_confirmed_and_can_be_undone_later(client, tab, stored):
    tab().send("interviewing", note="Bring the portfolio")
    before = stored()
    question = tab().send("clear")
    assert (texts(question, "h1"), stored()) == (["Remove this application?"], before)
    client.post("/decide", data=fields_of(question, "#confirm"))
    assert stored() == (None, "Bring the portfolio", None, [])
    undo = fields_of(client.get("/history"), "#changes li:first-child")
    tab().send("starred")
    question = client.post("/undo", data=undo)
    assert (question.status_code, stored()[0]) == (409, "starred")
    client.post("/undo", data=fields_of(question, "#confirm"))
    assert stored() == before


def test_undoing_a_decision_keeps_a_later_note(client, tab, stored):
    undo = fields_of(tab().send("skipped"), "#last")
    tab().send(note="Ask Ines")
    client.post("/undo", data=undo)
    assert stored()[:2] == (None, "Ask Ines")


def test_a_job_in_several_places_is_skipped_whole_and_applied_to_in_one(sites):
    ids = sites.list(*(job("Data Engineer", place) for place in ("Cork, Ireland", "Oslo, Norway", "Lyon, France")))
    client = sites.owner()

    def decisions():
        return [sites.record(each).decision for each in ids]

    skipped = Tab(client, ids[1]).send("skipped")
    assert (decisions(), texts(client.get("/review"), ".job")) == (["skipped"] * 3, [])
    client.post("/undo", data=fields_of(skipped, "#last"))
    Tab(client, ids[0]).send("applied")
    assert decisions() == ["applied", None, None]
    Tab(client, ids[1]).send("skipped")
    assert decisions() == ["applied", "skipped", "skipped"]
