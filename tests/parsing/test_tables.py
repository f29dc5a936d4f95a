import json
from datetime import date

import openpyxl
import pytest

from jobspiders.errors import InputError
from jobspiders.parsing import tables
from jobspiders.parsing.tables import read_table

COLUMNS = {"url": ["job link", "link"], "company": ["employer"], "added": []}
A, B = "https://a.example/1", "https://b.example/2"
CLEAN = f"company,url\nKöln AG,{A}\n,{B}\n"
ROWS = [{"company": "Köln AG", "url": A}, {"url": B}]


@pytest.fixture
def read(tmp_path):
    def read(content, **options):
        path = tmp_path / "table"
        if isinstance(content, openpyxl.Workbook):
            content.save(path)
        else:
            path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return list(read_table(path, COLUMNS, ["url"], **options))

    return read


def short(value):
    return repr(value)[:40]


@pytest.mark.parametrize("bare", [None, "url"])
@pytest.mark.parametrize(
    "content",
    [
        *(CLEAN.replace(",", separator) for separator in (",", ";", "\t", "|", " , ")),
        *(CLEAN.encode(encoding) for encoding in ("utf-8-sig", "utf-16", "utf-16-le", "cp1252")),
        *(CLEAN.replace("\n", ending) for ending in ("\r\n", "\r", ",,\n,,\n\n")),
        "sep=;\n" + CLEAN.replace(",", ";"),
        "Company\nAs saved on 3 March, by hand\n\n" + CLEAN,
        f" EMPLOYER ,Job_Link\nKöln AG,{A}\n\ufeff EMPLOYER ,Job_Link\n,{B}",
        f'#,link,company,url\n#1,x,"Köln AG" ,{A}\n#2,{B},,',
        json.dumps(ROWS),
        f"```json\n{json.dumps(ROWS)}\n```\n",
        json.dumps(ROWS, indent=2),
        "\n".join(json.dumps(row, indent=2) for row in ROWS),
        f'{{"Employer": " Köln AG", "URL": "{A}"}}\n\n{{"link": "{B}", "company": null}}',
    ],
    ids=short,
)
def test_every_spelling_reads_as_the_clean_file(read, content, bare):
    assert [(row.values, row.problem) for row in read(content, bare=bare)] == [(row, None) for row in ROWS]


@pytest.mark.parametrize(
    ("content", "urls"),
    [
        (f"# Mine, all mine\n{A}  # good\n\n# link\n{B}?in=1,2\n", [A, f"{B}?in=1,2"]),
        (f"Köln AG;{A}\nLink;{B}\n", [A, B]),
        (f"Who,Where\nKöln AG,{A}\nOther,{B}\n", [A, B]),
        (f"company,portal\nKöln AG,{A}\n", [A]),
        ("quillmark\nb.example/jobs", ["quillmark", "b.example/jobs"]),
        (json.dumps([A, B]), [A, B]),
        ("# Nothing yet\n", []),
    ],
    ids=short,
)
def test_a_bare_file_needs_no_header(read, content, urls):
    assert [row.values["url"] for row in read(content, bare="url")] == urls


@pytest.mark.parametrize(
    ("content", "problem"),
    [
        (f'company,url\n"Open,{A}\nOther,{B}\n', "not closed"),
        (f'company,url\n"Open,{A}\n"Other",{B}\n', "not closed"),
        (f"company,url\nQuill, Inc.,{A}\nOther,{B}\n", "3 cells under 2 headings"),
        (f"company,url\nQuill,\nOther,{B}\n", "no url"),
        (f'\n{{"url": "{A}\n{{"url": "{B}"}}', "not valid JSON"),
        (f'\nhalf of a line"}}\n{{"url": "{B}"}}', "not valid JSON"),
        (f'[\n7,\n{{"url": "{B}"}}]', "not a JSON object"),
        *((f'\n{{"url": {"[" * n}{"]" * n}}}\n{{"url": "{B}"}}', "50 levels") for n in (51, 100_000)),
    ],
    ids=short,
)
def test_a_broken_line_costs_only_itself(read, content, problem):
    broken, good = read(content)
    assert (broken.line, good.line, good.values["url"], good.problem) == (2, 3, B, None)
    assert problem in broken.problem


@pytest.mark.parametrize(
    ("content", "bare", "message"),
    [
        ("company;place\nQuill;Cork\n", None, "no \"url\" column, only 'company', 'place'"),
        ("company;place\nQuill;Cork\n", "url", 'no "url" column'),
        (f"{A}\n{B}\n", None, 'no "url" column'),
        (f"company,one,two\nQuill,{A},{B}\n", "url", "columns 2 and 3 both hold URLs"),
        ('{"jobs": []}', None, "no \"url\" column, only 'jobs'"),
        ("[{'url': 1}]", None, "line 1: it is not valid JSON"),
        (b"PK\x03\x04 cut off", None, "damaged"),
        (b"\xd0\xcf\x11\xe0 an old workbook", None, "Save it as CSV or xlsx"),
    ],
    ids=short,
)
def test_an_unusable_file_is_refused(read, content, bare, message):
    with pytest.raises(InputError, match=f"Cannot read .*table: .*{message}"):
        read(content, bare=bare)


def test_an_array_that_is_cut_short_says_so(read):
    *rows, end = read(json.dumps(ROWS)[:-1])
    assert [row.values for row in rows] == ROWS
    assert "cut short" in end.problem


def test_a_missing_file_is_refused(tmp_path):
    with pytest.raises(InputError, match="No such file"):
        list(read_table(tmp_path / "absent.csv", COLUMNS))


def test_an_endless_line_is_refused(read, monkeypatch):
    monkeypatch.setattr(tables, "MAX_LINE_CHARS", 50)
    with pytest.raises(InputError, match="line 2 is over 50 characters"):
        read("url\n" + "x" * 51)


def test_a_long_cell_and_a_late_accent(read):
    text = "words\n" * 200_000
    first, second = read(f'url,company\n{A},"{text}"\n{B},Köln AG\n'.encode("cp1252"))
    assert (first.values["company"], second.line, second.values["company"]) == (text.strip(), 200_003, "Köln AG")


@pytest.mark.parametrize("link_column", ["A", "B"])
def test_a_workbook_keeps_types_and_link_targets(read, link_column):
    book = openpyxl.Workbook()
    book.active.append(["Notes on this file"])
    sheet = book.create_sheet()
    sheet.append(["My list"])
    sheet.append(["Employer", "Link" if link_column == "B" else "Remark", "Added"])
    sheet.append(["Köln AG", "Apply", date(2027, 2, 13)])
    sheet[f"{link_column}3"].hyperlink = A
    sheet[f"{link_column}4"] = f'=HYPERLINK("{B}", "Apply")'
    sheet["XFD1048576"].number_format = "0.00"
    first, second = read(book)
    assert first.values.pop("added").date() == date(2027, 2, 13)
    assert (first.line, first.values, second.values["url"]) == (3, ROWS[0], B)
