import pytest
from pypdf import PdfWriter
from pypdf.generic import ContentStream, DictionaryObject, NameObject

from jobspiders.admin.setup.cv import read_cv
from jobspiders.errors import InputError
from jobspiders.parsing.facts.skills import Lexicon

CV = """\
Curriculum Vitae
Julia Swift, Backend Engineer
14 Kafka Street, Leeds | +44 113 496 0000 | julia@terraform.example | github.com/redis-fan

Experience
Senior Data Engineer at Quillmark Corp, 2023 - present
Built pipelines in Python, PostgreSQL and Airflow with the product manager.
Mentored one designer.
Fernhollow Ltd | Software Developer II | Mar 2020 - 2023

Skills
Python, Julia, Docker, PostgreSQL

References
Ann Other, Sales Director
"""
TITLES = ("backend engineer", "data engineer", "software developer")


@pytest.fixture(scope="module")
def lexicon():
    return Lexicon.load()


def pdf(path, text, **encryption):
    writer = PdfWriter()
    page = writer.add_blank_page(595, 842)
    font = {"/Type": "/Font", "/Subtype": "/Type1", "/BaseFont": "/Helvetica"}
    fonts = {NameObject("/F"): DictionaryObject({NameObject(key): NameObject(name) for key, name in font.items()})}
    page[NameObject("/Resources")] = DictionaryObject({NameObject("/Font"): DictionaryObject(fonts)})
    content = ContentStream(None, writer)
    content.set_data(
        f"BT /F 9 Tf 14 TL 40 800 Td {' '.join(f'({line}) Tj T*' for line in text.splitlines())} ET".encode()
    )
    page.replace_contents(content)
    if encryption:
        writer.encrypt(**encryption, algorithm="AES-256")
    writer.write(path)


@pytest.mark.parametrize(
    "save",
    [
        lambda path: path.write_text(CV),
        lambda path: path.write_text(CV, "utf-16", newline="\r\n"),
        lambda path: pdf(path, CV),
        lambda path: pdf(path, CV, user_password="", owner_password="against printing"),
    ],
)
def test_titles_and_skills(tmp_path, lexicon, save):
    save(tmp_path / "cv")
    cv = read_cv(tmp_path / "cv", lexicon)
    assert cv.titles == TITLES
    assert (cv.roles, cv.rank) == (("backend engineer", "data engineer"), "senior")
    assert cv.skills == ("Python", "PostgreSQL", "Airflow", "Docker")


@pytest.mark.parametrize(
    ("line", "titles"),
    [
        ("PAEDIATRIC NURSE, St Elsewhere", ("paediatric nurse",)),
        ("2021–2024 Softwareentwicklerin bei Quillmark GmbH", ("softwareentwicklerin",)),
        ("Product manager with six years in freight", ("product manager",)),
        ("Full-Stack Developer Intern June 2026", ("full stack developer",)),
        ("Reported to the Finance Director", ()),
        ("AWS Certified Solutions Architect", ()),
    ],
)
def test_titles(tmp_path, lexicon, line, titles):
    (tmp_path / "cv").write_text(f"Sam Quill\n{line}\nSkills: Excel, SQL", "utf-8")
    assert read_cv(tmp_path / "cv", lexicon).titles == titles


def test_the_draft_has_no_contact_details_and_ranks_postings(newcomer, tmp_path):
    pdf(tmp_path / "cv.pdf", CV)
    newcomer("init", "--cv", tmp_path / "cv.pdf")
    profile = (newcomer.home / "profile.md").read_text().lower()
    private = ("julia", "swift", "kafka", "leeds", "496", "terraform", "github", "redis", "quillmark", "other")
    assert [word for word in private if word in profile] == []
    rows = {"Data Engineer": "Python and Docker.", "Mechanical Engineer": "Gears.", "Nurse": "Care."}
    newcomer.import_(*({"url": f"https://a.example/{len(t)}", "title": t, "description_html": rows[t]} for t in rows))
    assert [posting["title"] for posting in newcomer.json("review")] == ["Data Engineer"]


@pytest.mark.parametrize(
    ("save", "message"),
    [
        (lambda path: pdf(path, ""), "probably a scan"),
        (lambda path: pdf(path, CV, user_password="secret"), "is encrypted"),
        (lambda path: path.write_bytes(b"%PDF-1.7\ncut off"), "damaged PDF"),
        (lambda path: path.write_bytes(b"PK\x03\x04word"), "Export it as PDF"),
        (lambda path: path.write_text("Sam Quill\nI like walks."), "no job title or skill"),
        (lambda path: path.write_text("Python " * 200_000), "larger than 1 MB"),
        (lambda path: None, "cannot be read"),
    ],
)
def test_a_cv_that_cannot_be_used(tmp_path, lexicon, save, message):
    save(tmp_path / "cv")
    with pytest.raises(InputError, match=message):
        read_cv(tmp_path / "cv", lexicon)
