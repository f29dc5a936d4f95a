"""The first visit and the profile page."""

from dataclasses import fields

import pytest
from selectolax.lexbor import LexborHTMLParser

from jobspiders.config.profile import Prefilter
from jobspiders.home import Home
from jobspiders.triage.tuning.fields import FIELDS
from tests.web.sites import job, texts

PROFILE = """\
---
# Mine.
prefilter:
  Roles: [nurse]   # not a recruiter
  near: [Dallas, TX]
  radius: 10mi
  remote: false
  exclude_companies: ["Quill, Inc."]
scoring:
  queue_threshold: 1
---

I like nights.
"""


def form_of(response, selector):
    """Return what a browser would send with this form."""
    sent = {}
    for node in LexborHTMLParser(response.text).css(f"{selector} :is(input, select, textarea)"):
        given = node.attributes
        if given.get("type") == "checkbox":
            sent.setdefault(given["name"], []).extend([given.get("value", "on")] * ("checked" in given))
        elif node.tag == "select":
            sent[given["name"]] = (node.css_first("[selected]") or node.css_first("option")).attributes["value"] or ""
        else:
            sent[given["name"]] = (node.text() if node.tag == "textarea" else given["value"] or "").replace(
                "\n", "\r\n"
            )
    return sent


@pytest.fixture
def client(sites):
    sites.home.profile_path.write_text(PROFILE)
    sites.list(job("Registered Nurse", "Dallas, TX"), job("ICU Nurse", "Fort Worth, TX"))
    return sites.owner()


def test_the_form_has_every_condition():
    assert set(FIELDS) == {field.name for field in fields(Prefilter)}


def test_a_change_is_previewed_saved_and_undone(sites, client):
    path, form = sites.home.profile_path, form_of(client.get("/profile"), "#conditions")
    client.post("/profile", data=form | {"save": "1"})
    preview = client.post("/profile", data=form | {"radius": "50 miles"})
    assert texts(preview, "#preview h2") == ["This gains 1 match and loses 0"]
    assert texts(preview, ".examples a") == ["ICU Nurse"]
    assert path.read_text() == PROFILE

    confirmed = form_of(preview, "#conditions") | {"save": "1"}
    saved = client.post("/profile", data=confirmed)
    assert "gained 1 match and lost 0" in saved.text
    assert path.read_text() == PROFILE.replace("10mi", "50 miles")
    assert client.post("/profile", data=confirmed).status_code == 200
    assert client.post("/profile", data=form | {"min_pay": "60k", "save": "1"}).status_code == 409

    client.post("/profile/undo", data={"version": form_of(saved, "#conditions")["version"]})
    assert path.read_text() == PROFILE


@pytest.mark.parametrize(
    ("key", "typed"), [("near", "Qxzville"), ("min_pay", "lots"), ("radius", "far"), ("graduation_year", "27")]
)
def test_a_wrong_value_is_shown_at_its_field(sites, client, key, typed):
    page = client.post("/profile", data=form_of(client.get("/profile"), "#conditions") | {key: typed, "save": "1"})
    assert (page.status_code, form_of(page, "#conditions")[key]) == (400, typed)
    assert texts(page, f"#{key}-hint.error")[0].startswith(FIELDS[key].label)
    assert sites.home.profile_path.read_text() == PROFILE


def test_a_near_miss_is_taken_with_one_click(sites, client):
    page = client.get("/profile/near-misses")
    assert texts(page, ".offer h3") == ["Place: within 50 miles of Dallas, TX"]
    change = LexborHTMLParser(page.text).css_first(".offer button").attributes["value"]
    assert (
        "gained 1 match"
        in client.post("/profile/near-misses", data=form_of(page, ".offer") | {"conditions": change}).text
    )


def test_a_mistake_in_the_file_is_shown_and_mended(sites, client):
    sites.home.profile_path.write_text(PROFILE.replace("radius", "radios"))
    assert "Your profile has a mistake" in texts(client.get("/review"), ".problem")[0]
    page = client.get("/profile")
    assert texts(page, "#mistake p") == [
        'prefilter.radios: unknown key. Did you mean "radius"?',
        "Line 6: radios: 10mi",
    ]
    form = form_of(page, "form.stack")
    assert client.post("/profile/file", data=form | {"text": "---\nprefilter: [\n---"}).status_code == 400
    client.post("/profile/file", data=form | {"text": form["text"].replace("radios", "radius")})
    assert (sites.home.profile_path.read_text(), client.get("/review").status_code) == (PROFILE, 200)


def test_a_cv_gives_the_profile_and_is_kept(sites):
    client, cv = sites.owner(), "Ada Quill\nada@example.org\n\nExperience\nRegistered Nurse, Fernwick, 2019 - present\n"
    page = client.post("/welcome", files={"cv": ("cv.txt", cv + "\n" * 300_000)})
    assert texts(page, "#chips summary") == ["Role registered nurse", "Place anywhere"]
    page = client.post("/welcome", files={"cv": ("cv.txt", cv)})
    client.post("/welcome/profile", data=form_of(page, "form") | {"near": "Plano", "save": "1"})
    home = Home(sites.home.path)
    assert (home.profile.prefilter.near, home.config.scouting.enabled) == (("Plano",), True)
    assert (home.cv_path.read_text(), "ada@" in home.profile_path.read_text()) == (cv, False)


def test_a_cv_is_added_later_and_changes_no_condition(sites, client):
    assert "(3 words)" in client.post("/profile/cv", files={"cv": ("cv.txt", "Electrician since 2019")}).text
    assert client.post("/profile/cv", files={"cv": ("cv.pdf", b"%PDF-")}).status_code == 400
    assert (sites.home.cv_path.read_text(), sites.home.profile_path.read_text()) == (
        "Electrician since 2019\n",
        PROFILE,
    )


@pytest.mark.parametrize(
    ("sent", "message"),
    [
        ({"data": {"sentence": " "}}, "Say what job you want"),
        ({"data": {"sentence": "nurse " * 10_000}}, "more than 5,000 characters"),
        ({"files": {"cv": ("cv.pdf", b"%PDF-1.7 and no more")}}, "Your CV is a damaged PDF"),
    ],
)
def test_a_first_answer_that_cannot_be_used_is_explained(sites, sent, message):
    page = sites.owner().post("/welcome", **sent)
    assert page.status_code == 400 and message in texts(page, "#error")[0]
