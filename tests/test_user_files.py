"""Files of postings, applications and boards, as people and other tools save them."""

import json
from datetime import date

import openpyxl
import pytest

from jobspiders.ingest.watchlist import inputs_in_file, inputs_in_line

LINK = "https://jobs.lever.co/quillmark/3fa9c1de-7b2a-4c6e-9d1f-a2b3c4d5e6f7"
A, B = "https://jobs.lever.co/fern", "https://jobs.ashbyhq.com/moss"


def workbook(path, **sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(path)
    return book


def ledger(user):
    return {each["title"]: (each["company"], each["stage"]) for each in user.json("ledger", "list")}


@pytest.mark.parametrize(
    ("encoding", "row"),
    [
        ("cp1250", "Księgowy ds. płac;Żuraw Spółka;Białystok"),
        ("cp1251", "Ведущий бухгалтер;Северный ветер;Казань"),
        ("cp1252", "Bürokauffrau;Größe & Söhne;Düsseldorf"),
        ("cp932", "データエンジニア;山田運輸;東京"),
        ("mac_roman", "Chargée de clientèle;Crédit Fougère;Besançon"),
    ],
)
def test_a_table_in_a_legacy_encoding(user, tmp_path, encoding, row):
    (tmp_path / "jobs.csv").write_bytes(f"title;company;location\n{row}\n".encode(encoding))
    user("import", tmp_path / "jobs.csv")
    (posting,) = user.postings()
    assert [posting[name] for name in ("title", "company", "location")] == row.split(";")


@pytest.mark.parametrize(
    "title", ["\x1b[1;32mFP&A Analyst\x1b[0m", "FP&amp;A Analyst", "FP&amp;amp;A Analyst", "FP&amp;#38;A Analyst"]
)
def test_a_title_loses_colour_codes_and_escaping(user, title):
    user.import_({"title": title})
    assert list(user.by_title()) == ["FP&A Analyst"]


def test_country_and_salary_columns_are_read_and_others_are_named(user):
    text = 'Job Title,City,Country,Salary,Mood\nCook,London,Canada,"$50,000 - $60,000",good\n'
    assert "Columns not used: 'Mood'." in user("import", user.write("jobs.csv", text)).stderr
    (posting,) = user.postings()
    assert posting["countries"] == ["CA"]
    assert posting["pay"] == {"min": 50000, "max": 60000, "currency": "CAD", "period": "year"}


@pytest.mark.parametrize("amounts", ["70000;90000;EUR", "7E+04;9.0E+04;eur", "70k;90k;EUR", "70.000 €;90.000 €;"])
def test_pay_columns_in_any_format(user, amounts):
    user("import", user.write("jobs.csv", f"title;salary min;salary max;currency\nCook\0;{amounts}\nTotal;1;2;\n"))
    assert [each["pay"] for each in user.postings()] == [
        {"min": 70000, "max": 90000, "currency": "EUR", "period": "year"}
    ]


@pytest.mark.parametrize("separator", ",;\t|")
def test_long_descriptions_do_not_hide_the_separator(user, separator):
    text = '<p class=""a"">We pay, well; it\'s ""good"".</p>\n' * 300
    rows = [f"title{separator}description", *(f'Cook {n}{separator}"{text}"' for n in range(2))]
    assert "2 rows: 2 new" in user("import", user.write("jobs.csv", "\n".join(rows))).stdout


def test_a_jobspy_export(user):
    text = (
        "id,job_url,job_url_direct,title,job_type,interval,min_amount,max_amount,currency,is_remote,description\n"
        f"in-1,https://www.indeed.com/viewjob?jk=ab12,{LINK},Cook,parttime,hourly,18.5,22.0,EUR,True,**On\\-call**\n"
    )
    user("import", user.write("jobs.csv", text))
    (posting,) = user.postings()
    assert posting["pay"] == {"min": 18.5, "max": 22, "currency": "EUR", "period": "hour"}
    assert (posting["apply_url"], posting["remote"], posting["employment_type"]) == (LINK, True, "part_time")
    assert posting["description_html"] == "<p><strong>On-call</strong></p>"


@pytest.mark.parametrize("posted", ["recently", float("nan")])
def test_a_row_with_a_bad_date_is_kept_undated(user, posted):
    result = user.import_({"title": "Cook", "posted_at": posted, "company": float("nan")})
    assert "line 1" in result.stderr and "is not a date" in result.stderr
    assert [(each["title"], each["company"], each["posted_at"]) for each in user.postings()] == [("Cook", None, None)]


@pytest.mark.parametrize(
    "text",
    [
        f"Saved Date,Job Url,Job Title\n11/17/26,{LINK},Cook",
        f"Title,URL,Bookmarked On,Date\nCook,{LINK},2026-11-17,2026-11-17",
        f"Title,URL,App Status\nCook,{LINK},Wishlist",
        f"Title,URL,Applied? (Y/N)\nCook,{LINK},",
        f"Title,URL,Date applied,Status\nCook,{LINK},,",
        f"Date,Intitulé,Statut,Lien\n2026-11-17,Cook,À postuler,{LINK}",
        f"Fecha,Puesto,Estado,Link\n2026-11-17,Cook,Por aplicar,{LINK}",
        f"Datum,Functie,Status,Link\n2026-11-17,Cook,Nog solliciteren,{LINK}",
    ],
)
def test_a_job_that_was_only_saved_is_no_application(user, text):
    assert "1 row not applied to" in user("ledger", "import", user.write("list.csv", text)).stdout
    assert ledger(user) == {}


def test_a_list_that_does_not_say_is_refused_with_the_cause(user):
    message = user("ledger", "import", user.write("list.csv", f"Title,URL,Tila\nCook,{LINK},Haettava"), status=1).stderr
    assert "nothing in it says that you applied" in message and "Columns not used: 'Tila'." in message


@pytest.mark.parametrize(
    ("text", "stage"),
    [
        ("Name,Company,Status\nCook,Fern,Applied", "applied"),
        ("Name,Position,Status\nFern,Cook,Applied", "applied"),
        ("Entreprise,Intitulé,Statut\nFern,Cook,Envoyée", "applied"),
        ("Bedrijf,Functie,Status\nFern,Cook,Afgewezen", "rejected"),
        ("Azienda,Posizione,Stato\nFern,Cook,Colloquio", "interviewing"),
        ("Company,Role,Applied,Interview,Offer\nFern,Cook,x,yes,yes", "offer"),
        ("Company,Role,Applied,Interview?,Rejected?\nFern,Cook,yes,no,N/A", "applied"),
        ("Company,Role,Offer\nFern,Cook,declined", "withdrawn"),
    ],
)
def test_other_trackers(user, text, stage):
    user("ledger", "import", user.write("list.csv", text))
    assert ledger(user) == {"Cook": ("Fern", stage)}


def test_a_column_for_each_stage_gives_the_history(user):
    path = user.write("list.csv", "Role,Date applied,Interview,Rejected\nCook,2026-11-03,2026-11-10,2026-11-20")
    user("ledger", "import", path)
    steps = [(step["stage"], step["at"][:10]) for step in user.json("ledger", "list")[0]["history"]]
    assert steps == [("applied", "2026-11-03"), ("interviewing", "2026-11-10"), ("rejected", "2026-11-20")]
    assert "1 already known" in user("ledger", "import", path).stdout


@pytest.mark.parametrize("moment", ["November 18, 2026 11:30 PM (GMT-8)", "2026/11/18 01:00 (GMT+5:30)"])
def test_a_date_with_a_zone_keeps_its_day(user, moment):
    user("ledger", "import", user.write("list.jsonl", json.dumps({"title": "Cook", "date applied": moment})))
    assert user.json("ledger", "list")[0]["applied_at"][:10] == "2026-11-18"


def test_every_sheet_and_merged_cell_is_read(user, tmp_path):
    day, path = date(2026, 11, 3), tmp_path / "list.xlsx"
    book = workbook(
        path,
        Autumn=[["Company", "Role", "Date applied"], ["Fern", "Cook", day], [None, "Baker", day]],
        Rejected=[["Role", "Company"], ["Welder", "Moss"]],
        Wishlist=[["Company", "Role"], ["Reed", "Pilot"]],
        Totals=[["Status", "Count"], ["Applied", 2]],
    )
    book["Autumn"].merge_cells("A2:A3")
    book.save(path)
    assert "Sheets not used: 'Totals'." in user("ledger", "import", path).stderr
    assert ledger(user) == {"Cook": ("Fern", "applied"), "Baker": ("Fern", "applied"), "Welder": ("Moss", "rejected")}


@pytest.mark.parametrize(
    "text",
    [
        f"- {A}\n1. {B}",
        f"* [ ] <{A}>\n• Moss: {B}.",
        f"[Careers]({A})\n[Jobs]({B})",
        f"{A}, {B}",
        f"{A};{B}",
        f"{A} and {B}",
        f"url\n{A},{B}",
        f"Organization URL,Job Board\nhttps://fern.example,{A}\nhttps://moss.example,{B}",
        f"Website,Careers Link\nfern.example,{A}\nmoss.example,{B}",
        f"| Company | URL |\n|---|---|\n| Fern | {A} |\n| Moss | {B} |",
    ],
)
def test_each_link_in_a_list_of_boards(user, text):
    assert [(each.url, each.problem) for each in inputs_in_file(user.write("boards.txt", text))] == [
        (A, None),
        (B, None),
    ]


@pytest.mark.parametrize(
    ("text", "inputs"),
    [
        (f"[Fern & Co]({A})", [(A, "Fern & Co")]),
        ("fern.example, moss.example", [("fern.example", None), ("moss.example", None)]),
        ("- Quillmark, Inc.", [("Quillmark, Inc.", None)]),
        ("Fern.io Labs", [("Fern.io Labs", None)]),
        (f"{A}?team=1,2", [(f"{A}?team=1,2", None)]),
    ],
)
def test_what_one_line_asks_for(text, inputs):
    assert [(each.url, each.company) for each in inputs_in_line(text)] == inputs


def test_a_workbook_of_boards_does_not_take_notes_for_companies(user, tmp_path):
    workbook(tmp_path / "boards.xlsx", Notes=[["Ask Moss first"]], One=[[A]], Two=[["Moss", B]])
    result = user("boards", "import", tmp_path / "boards.xlsx")
    assert "Added 2 boards" in result.stdout and "Sheets not used: 'Notes'." in result.stderr
