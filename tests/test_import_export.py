import csv
import io
import json

import pytest

ROW = {
    "url": "https://jobs.lever.co/quillmark/3fa9c1de-7b2a-4c6e-9d1f-a2b3c4d5e6f7",
    "title": "Risk &amp; Controls Intern",
    "company": "Quillmark",
    "location": "Remote - US",
    "description_html": "<p>Pay: $31.50 to $38 an hour.</p><p>Visa sponsorship is on offer for this opening.</p>",
    "posted_at": "2027-01-13",
}


def test_an_imported_posting_has_every_fixed_field(user):
    user.import_(ROW)
    (posting,) = user.postings()
    expected = {
        "source": "lever",
        "url": ROW["url"],
        "title": "Risk & Controls Intern",
        "countries": ["US"],
        "remote": True,
        "pay": {"min": 31.5, "max": 38, "currency": "USD", "period": "hour"},
        "internship": True,
        "sponsorship": "offered",
        "posted_at": "2027-01-13T00:00:00Z",
        **dict.fromkeys(("clearance", "closed_at", "filtered", "decision", "repost_of")),
    }
    assert {name: posting[name] for name in expected} == expected
    assert posting["score"] == posting["fit"] > 0
    assert [match["id"] for match in user.json("review")] == [posting["id"]]


def test_importing_again_adds_nothing_and_rows_without_a_url_stay_apart(user):
    rows = [ROW, ROW | {"url": ROW["url"] + "/apply"}, {"title": "Cook", "url": "N/A"}, {"title": "Cook", "url": "N/A"}]
    assert "4 rows: 3 new" in user.import_(*rows).stdout
    assert "0 new" in user.import_(*rows).stdout


def test_a_bad_row_is_named_and_the_others_are_kept(user):
    result = user(
        "import", user.write("rows.jsonl", f'{json.dumps(ROW)}\n{{"title": \n{{"url": "https://a.example"}}\n')
    )
    assert "1 new" in result.stdout and "line 2" in result.stderr and "line 3" in result.stderr


def test_a_spreadsheet_gives_the_same_posting(user):
    text = f"My jobs\n\nJob Title;LINK;Employer;Date posted\n\nCook;{ROW['url']};Quillmark;13.01.2027\n"
    user("import", user.write("jobs.csv", text))
    (posting,) = user.postings()
    assert (posting["title"], posting["url"], posting["posted_at"]) == ("Cook", ROW["url"], "2027-01-13T00:00:00Z")


def test_an_ambiguous_date_stores_nothing_until_the_order_is_given(user):
    path = user.write("jobs.csv", "title,posted_at\nCook,01/02/2027\n")
    assert "--date-order" in user("import", path, status=1).stderr
    assert user.postings() == []
    user("import", path, "--date-order", "dmy")
    assert user.postings()[0]["posted_at"] == "2027-02-01T00:00:00Z"


def test_each_format_keeps_text_as_text(user):
    user.import_({"title": "=1+1 Analyst\ud83d", "company": '@Quill, "mark"', "description_html": "a\u2028b"})
    assert user.postings()[0]["description_html"] == "a\u2028b"
    assert json.loads(user("export", "--format", "json").stdout)[0]["title"] == "=1+1 Analyst"
    (row,) = csv.DictReader(io.StringIO(user("export", "--format", "csv").stdout))
    assert (row["title"], row["company"]) == ("'=1+1 Analyst", '\'@Quill, "mark"')


def test_a_command_without_a_home_says_what_to_do(user, tmp_path):
    user.env["JOBSPIDERS_HOME"] = str(tmp_path / "nowhere")
    assert "jobspiders init" in user("export", status=1).stderr


@pytest.mark.on_sqlite
def test_a_damaged_store_is_one_line(user):
    user.write("jobspiders.db", "not a database" * 100)
    assert "restore a backup" in user("export", status=1).stderr


def test_jobs_that_link_to_one_careers_page_stay_apart(user):
    rows = [{"title": title, "url": "https://www.quillmark.example/en/careers/"} for title in ("Cook", "Welder")]
    assert "2 new" in user.import_(*rows).stdout
    assert "0 new" in user.import_(*rows).stdout


def test_a_description_of_a_megabyte_is_kept_and_read_to_its_end(user):
    markup = "<p>We move freight, and <b>data</b>.</p>" * 26_000 + "<p>The salary is £41,000 a year.</p>"
    user.import_({"title": "Cook", "description_html": markup})
    (posting,) = user.postings()
    assert (posting["description_html"] == markup, posting["pay"]["max"]) == (True, 41000)


def test_an_accent_saved_as_two_characters_matches_the_profile(user):
    user.write("profile.md", "---\nprefilter:\n  include_titles: [développeur]\n---\n")
    user.import_({"title": "De\u0301veloppeur"})
    assert user.by_title()["Développeur"]["filtered"] is None
