import pickle
from io import BytesIO
from zipfile import ZipFile

import pytest
from fastapi.testclient import TestClient

from jobspiders.errors import InputError, Message, terminal_only
from jobspiders.home import Home
from jobspiders.parsing.job_names import job_name_in
from jobspiders.web.login import site_token
from jobspiders.web.repair import create_repair_app
from jobspiders.web.wording import in_site_words
from tests.web.sites import attributes, fields_of, job, texts


def upload(client, text):
    return client.post("/applications/import", files={"file": ("mine.csv", text)})


def undo_latest(client):
    return client.post("/undo", data=fields_of(client.get("/history"), "#changes li:first-child"))


def test_a_mistake_in_the_settings_is_mended_before_the_site_starts(sites):
    sites.configure("[crawl\n")
    mended = []
    client = TestClient(create_repair_app(sites.home, lambda: mended.append(True)), base_url="http://localhost")
    assert client.get("/settings/file").status_code == 403
    assert "line 3" in texts(client.get("/review", params={"token": site_token(sites.home)}), "#mistake")[0]
    refused = client.post("/settings/file", data={"text": "[crawll]"})
    assert (refused.status_code, texts(refused, "textarea"), mended) == (400, ["[crawll]"], [])
    client.post("/settings/file", data={"text": "# mine\r\n[crawl]"}, follow_redirects=False)
    assert (sites.home.config_path.read_text(), mended) == ("# mine\n[crawl]\n", [True])


def test_mistakes_in_the_secrets_are_mended_without_being_shown(sites):
    sites.home.secrets_path.write_text("# mine\nANTHROPIC_API_KEY='hush\nhush = hush hush\n")
    assert attributes(sites.owner().get("/review"), "#problems a", "href") == ["/settings/secrets"]
    mended = []
    client = TestClient(create_repair_app(sites.home, lambda: mended.append(True)), base_url="http://localhost")
    first = client.get("/review", params={"token": site_token(sites.home)})
    assert texts(first, "#mistake p")[0] == "Line 2, which sets ANTHROPIC_API_KEY, cannot be read."
    assert client.post("/settings/secrets", data={"line": "2", "value": "'$"}).status_code == 400
    client.post("/settings/secrets", data={"line": "2", "value": " key "})
    second = client.post("/settings/secrets", data={"line": "2", "switch_off": "1"})  # a stale form changes nothing
    assert (texts(second, "#mistake p")[0], mended) == ("Line 4 cannot be read.", [])
    assert "hush" not in first.text + second.text
    client.post("/settings/secrets", data={"line": "4", "switch_off": "1"}, follow_redirects=False)
    lines = ["# mine", "# ANTHROPIC_API_KEY='hush", "ANTHROPIC_API_KEY='key'", "# hush = hush hush"]
    assert (sites.home.secrets_path.read_text().splitlines(), mended) == (lines, [True])


def test_the_secrets_are_mended_without_the_store_whose_address_they_may_hold(tmp_path):
    home = Home(tmp_path)
    home.moved_path.touch()
    home.secrets_path.write_text("JOBSPIDERS_DATABASE_URL='postgresql://db/jobs\n")
    client = TestClient(create_repair_app(home, list), base_url="http://localhost")
    assert "JOBSPIDERS_DATABASE_URL" in texts(client.get("/", params={"token": site_token(home)}), "#mistake")[0]


def test_a_mistake_made_while_the_site_runs_leads_to_the_same_page(sites):
    client = sites.owner()
    sites.home.config_path.write_text("[crawl\n")
    assert attributes(client.get("/review"), "#problems a", "href") == ["/settings/file"]
    assert texts(client.get("/settings/file"), "h1") == ["Your settings have a mistake"]


def test_a_large_import_that_links_a_posting_is_undone(sites):
    [nurse] = sites.list(job("Nurse"))
    client = sites.owner()
    client.post("/applications/new", data={"company": "Quillmark", "title": "Nurse", "note_0": "Mine"})
    before = client.get("/applications/export.csv").text
    rows = [f"Quillmark,Nurse,{sites.record(nurse).posting.url},offer,"]
    rows += [f"Larkfield,Welder {number},,applied,{'long ' * 1900}" for number in range(30)]
    page = upload(client, "\n".join(["Company,Title,Link,Status,Notes", *rows]))
    assert "30 new, 1 changed" in page.text
    assert sites.record(nurse).decision == "offer"
    client.post("/undo", data=fields_of(page, "#last"))
    assert (client.get("/applications/export.csv").text, sites.record(nurse).decision) == (before, None)
    undo_latest(client)
    assert (sites.record(nurse).decision, client.get("/applications/export.csv").text.count("Quillmark,")) == (
        "offer",
        1,
    )


def test_a_saved_profile_is_undone_in_the_history(sites):
    sites.home.profile_path.write_text(before := "---\nprefilter:\n  countries: [DE] # home\n---\nMine.\n")
    client = sites.owner()
    form = fields_of(client.get("/profile/file"), "form")
    client.post("/profile/file", data=form | {"text": before.replace("DE", "FR").replace("Mine", "Other")})
    assert texts(client.get("/history"), "#changes li")[0].startswith("Changed the profile. Place: France")
    undo_latest(client)
    assert sites.home.profile_path.read_text() == before


def test_a_postings_page_snoozes_it_and_skips_it_with_a_reason(sites):
    [nurse] = sites.list(job("Nurse"))
    client = sites.owner()
    page = client.post(
        "/decide", data=fields_of(client.get(f"/job/{nurse}"), "form") | {"snooze_days": 3, "note": "Later"}
    )
    assert texts(page, "textarea, p [name=snooze_days]") == ["End the snooze", "Later"]
    client.post("/decide", data=fields_of(page, "form[action='/decide']") | {"reason": "pay", "note": "Too low"})
    record = sites.record(nurse)
    assert (record.decision, record.skip_reason, record.note) == ("skipped", "pay", "Too low")


def test_a_message_has_one_wording_for_a_terminal_and_one_for_the_site():
    message = "Cannot read /tmp/a. " + Message("Add --order", "Choose `which`") + terminal_only(", then run it") + "."
    error = pickle.loads(pickle.dumps(InputError(message.replace("/tmp/a", "it"))))
    assert str(error) == "Cannot read it. Add --order, then run it."
    assert in_site_words(error) == "Cannot read it. Choose “which”."


def test_a_page_names_no_command(sites):
    assert texts(sites.owner().post("/undo", data={"change": 7}), "#failure p")[0] == "No change has the number 7."


@pytest.mark.parametrize(
    ("html", "name"),
    [
        ("<title>Job Application for ICU Nurse at Quillmark</title>", ("Quillmark", "ICU Nurse")),
        ("<title>Quillmark - ICU Nurse</title><h2>ICU Nurse</h2>", (None, "ICU Nurse")),
        ("<title>Jobs at Quillmark</title><h1>Jobs at Quillmark</h1>", (None, None)),
    ],
)
def test_a_jobs_name_is_read_from_its_page(html, name):
    assert job_name_in(html, "https://quillmark.example/jobs/7") == name


def test_a_cv_may_be_a_word_file(sites):
    sites.home.profile_path.write_text("Nights.\n")
    body = "<w:p><w:r><w:t>Registered Nu</w:t></w:r><w:r><w:t>rse</w:t></w:r></w:p><w:p><w:r><w:t>BLS</w:t></w:r></w:p>"
    namespace = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
    with ZipFile(file := BytesIO(), "w") as archive:
        archive.writestr("word/document.xml", f'<w:document xmlns:w="{namespace}">{body}</w:document>')
    client = sites.owner()
    client.post("/profile/cv", files={"cv": ("cv.docx", file.getvalue())})
    damaged = client.post("/profile/cv", files={"cv": ("cv.docx", file.getvalue()[:80])})
    assert texts(damaged, "[role=alert]")[0].startswith("Your CV is a word processor's file")
    assert sites.home.cv_path.read_text() == "Registered Nurse\nBLS"


def test_the_ask_page_appears_with_the_key(sites, monkeypatch):
    client = sites.owner()
    assert client.get("/chat").status_code == 404
    monkeypatch.setenv("ANTHROPIC_API_KEY", "stand-in-key")
    with client:
        assert texts(client.get("/chat"), "nav [aria-current]") == ["Ask"]


@pytest.mark.with_model
def test_no_page_waits_for_the_model(sites, monkeypatch):
    sites.list(job("Nurse"))
    client, fetched = sites.owner(), []
    monkeypatch.setattr("jobspiders.parsing.embeddings.fetch", lambda *arguments: fetched.append(arguments))
    sites.home.config_path.write_text("\n")
    sites.home.profile_path.write_text("---\nprefilter:\n  roles: [nurse]\n---\n")
    assert (texts(client.get("/review"), "#pane-title"), fetched) == (["Nurse"], [])
