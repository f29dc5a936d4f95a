"""The review page and the page that checks a link, as a browser without scripts uses them."""

from datetime import timedelta

import pytest

from jobspiders.items import utc_now
from jobspiders.store import digests, queue, snoozes
from jobspiders.triage import snoozing, views
from tests.web.sites import attributes, fields_of, job, texts


def titles(page):
    return sorted(texts(page, "#queue h2"))


def undo(client, page):
    return client.post("/undo", data=fields_of(page, "#last"))


def write_profile(sites, conditions):
    sites.home.profile_path.write_text(f"---\nprefilter:  # mine\n  {conditions}\n---\n")


def test_each_count_is_the_number_of_rows_in_its_list(sites):
    write_profile(sites, "exclude_titles: [welder]")
    places = ("Cork, Ireland", "Oslo, Norway")
    ids = sites.list(*(job(title, place) for title in ("Nurse", "Clerk", "Cook", "Welder") for place in places))
    client = sites.owner()
    client.post("/decide", data={"ids": " ".join(ids[:2]), "decision": "skipped", "reason": "pay"})
    page = client.post("/review/snooze", data={"ids": " ".join(ids[2:4]), "days": 3})
    assert texts(page, "#tabs a") == ["Matches 1", "Snoozed 1", "Skipped 1", "Filtered 1"]
    lists = [client.get(link) for link in attributes(page, "#tabs a", "href")]
    assert list(map(titles, lists)) == [["Cook"], ["Clerk"], ["Nurse"], ["Welder"]]
    assert (sites.record(ids[0]).skip_reason, "Pay too low" in texts(lists[2], "#queue .tag")) == ("pay", True)

    client.post("/decide", data=fields_of(lists[2], ".actions") | {"decision": "clear"})
    client.post("/review/snooze", data=fields_of(lists[1], ".actions") | {"days": 0})
    assert titles(client.get("/review")) == ["Clerk", "Cook", "Nurse"]


def test_a_long_list_is_counted_up_to_a_limit(sites, monkeypatch):
    monkeypatch.setattr(queue, "MAX_COUNTED", 2)
    sites.list(job("Nurse"), job("Clerk"), job("Cook"))
    client = sites.owner()
    assert [texts(client.get(f"/review?status={each}"), "#tabs a")[0] for each in ("queued", "starred")] == [
        "Matches 2+"
    ] * 2


def test_a_snoozed_job_returns_by_itself_and_before_its_deadline(sites):
    now = utc_now().replace(microsecond=0)
    soon, later = (now + timedelta(days=days) for days in (1, 5))
    nurse, clerk, cook = sites.list(job("Nurse"), job("Clerk", deadline=later), job("Cook", deadline=soon))
    client = sites.owner()
    with sites.home.store.write() as db:
        snoozing.snooze(db, [nurse], 3, now - timedelta(days=4))
        snoozing.snooze(db, [clerk], 30, now)
        assert snoozes.ends(db, [clerk]) == {clerk: later - timedelta(days=2)}
        assert {record.id for record in digests.unsent_to(db, "mail", 10)} == {nurse, cook}
    assert client.post("/review/snooze", data={"ids": cook, "days": 7}).status_code == 400
    assert titles(client.get("/review")) == ["Cook", "Nurse"]
    assert titles(undo(client, client.post("/review/snooze", data={"ids": nurse, "days": 1}))) == ["Cook", "Nurse"]


@pytest.mark.parametrize(("key", "words"), [("exclude_companies", "Moss: Care, #1"), ("exclude_titles", "travel")])
def test_a_mute_goes_into_the_profile_and_can_be_undone(sites, key, words):
    write_profile(sites, "exclude_titles: [welder]")
    sites.list(job("Nurse"), job("Travel Nurse", company="Moss: Care, #1"))
    client, before = sites.owner(), sites.home.profile_path.read_text()
    muted = client.post("/review/mute", data={"key": key, "words": words})
    assert (titles(muted), titles(client.get("/review?status=filtered"))) == (["Nurse"], ["Travel Nurse"])
    assert (titles(undo(client, muted)), sites.home.profile_path.read_text()) == (["Nurse", "Travel Nurse"], before)
    client.post("/review/mute", data={"key": key, "words": words})
    assert len(titles(client.post("/review/unmute", data={"key": key, "words": words}))) == 2


def test_a_specialty_can_be_muted_but_not_the_users_own_role(sites):
    write_profile(sites, "roles: [registered nurse]")
    ids, client = sites.list(job("Registered Nurse"), job("ICU Nurse"), job("Critical Care RN")), sites.owner()
    offered = [attributes(client.get(f"/review?job={each}"), "[value=exclude_roles] ~ button", "value") for each in ids]
    assert offered == [[], ["intensive care nurse"], ["intensive care nurse"]]
    muted = client.post("/review/mute", data={"key": "exclude_roles", "words": "intensive care nurse"})
    assert titles(muted) == ["Registered Nurse"]


def test_filters_are_saved_as_a_view(sites):
    sites.list(job("Nurse"), job("Night Nurse", "Köln, Germany"), job("Clerk", "Köln, Germany"))
    client = sites.owner()
    filtered = client.get("/review?title=nurse&place=KÖLN&company=&days=&min_score=")
    assert (titles(filtered), texts(filtered, "#tabs a")) == (["Night Nurse"], ["Matches 1"])
    [action] = attributes(filtered, "form.panel[method=post]", "action")
    client.post(action, data={"name": "<b>Nights</b>"})
    page = client.get("/review")
    assert texts(page, "a.chip") == ["<b>Nights</b>"]
    assert titles(client.get(attributes(page, "a.chip", "href")[0])) == ["Night Nurse"]
    removed = client.post("/review/views/remove", data={"name": "<b>Nights</b>"})
    assert (texts(removed, "a.chip"), len(texts(undo(client, removed), "a.chip"))) == ([], 1)
    with sites.home.store.read() as db:
        assert views.named(db, "<b>Nights</b>") == views.View(title="nurse", place="KÖLN")


def test_an_empty_list_says_why(sites):
    client = sites.owner()

    def reason(query=""):
        return " ".join(texts(client.get(f"/review{query}"), "#done :is(h2, p)"))

    assert "No employer is watched yet." in reason()
    client.post("/boards", data={"wanted": "https://jobs.lever.co/quillmark"})
    assert "1 board has not been read yet." in reason()
    sites.list(outcome="unparseable")
    assert "1 board of 1 could not be read." in reason()
    [nurse] = sites.list(job("Nurse"))
    assert "meets your filters" in reason("?title=clerk")
    write_profile(sites, "min_pay: 900000")
    assert "“min pay” does so most often." in reason()
    write_profile(sites, "min_pay: 9000")
    client.post("/decide", data={"ids": nurse, "decision": "starred"})
    assert "You have decided on every match." in reason()


@pytest.mark.parametrize(
    ("conditions", "label"),
    [
        ("exclude_titles: [welder, night]", "Stop excluding “night”"),
        ("exclude_words: [python]", "Stop excluding “python”"),
        ("countries: [IE]", "Add Germany to your countries"),
        ("near: [Potsdam]\n  radius: 5km", "Widen the radius to 25km"),
        ("near: [Dallas, TX]", "Look near Berlin, Germany too"),
        ("roles: [welder]", "Look for “registered nurse” jobs too"),
    ],
)
def test_a_link_is_explained_and_its_remedy_works(sites, conditions, label):
    posting = job("Registered Nurse, Night")
    sites.list(posting)
    write_profile(sites, conditions)
    client = sites.owner()
    page = client.get("/review/why", params={"link": f" {posting.url}?utm_source=mail "})
    assert texts(page, "#answer .primary") == [label]
    form = {"job": attributes(page, "[name=job]", "value")[0], "label": label}
    assert client.post("/review/why", data=form | {"label": "Another"}).status_code == 409
    changed = client.post("/review/why", data=form)
    assert texts(changed, "#answer h2") == ["It is a match"]
    assert texts(undo(client, changed), "#answer .primary") == [label]


def test_a_link_of_another_employer_offers_to_follow_it(sites):
    client, link = sites.owner(), "https://jobs.lever.co/fernhollow/3fa9c1de-7b2a-4c6e-9d1f-a2b3c4d5e6f7"
    assert attributes(client.get("/review/why", params={"link": link}), "[name=wanted]", "value") == [link]
    assert client.get("/review/why?link=night+nurse").status_code == 400
