import pytest
import yaml
from markdown_it import MarkdownIt
from selectolax.lexbor import LexborHTMLParser

from jobspiders.triage.opportunity import slug
from tests.triage.jobs import decisions, job, url


@pytest.mark.parametrize(
    ("company", "name"),
    [
        ("Crème & Söhne GmbH", "creme-sohne-gmbh"),
        ("../../notes", "notes"),
        ("/a\\b", "a-b"),
        ("青空技研", ""),
        ("a" * 999, "a" * 60),
    ],
)
def test_slug(company, name):
    assert slug(company) == name


def test_text_stays_text(user, read_board):
    title = "Lead: *QA* #1 [a](b) <b>'x'</b>"
    lines = [
        "---",
        "## Notes",
        "![x](https://x.example/a.png)",
        "<img src=x>",
        "```",
        "1. One",
        "2026. A year",
        "- a",
        "&copy;",
    ]
    markup = "".join(f"<p>{line.replace('&', '&amp;').replace('<', '&lt;')}</p>" for line in lines)
    read_board(job(1, title, company="..", description_html=markup))
    user("scaffold", url(1))
    page = user.home / "opportunities" / f"job-{user.postings()[0]['id']}" / "status.md"
    _, front, body = page.read_text(encoding="utf-8").split("---\n", 2)
    matter, tree = yaml.safe_load(front), LexborHTMLParser(MarkdownIt().render(body))
    assert list(matter) == ["type", "title", "created", "updated", "tags", "status", "relevance", "stage", "summary"]
    assert matter["title"] == tree.css_first("h1").text() == f".. - {title}"
    sections = "Overview, Fit Assessment, Materials Sent, Contacts, Timeline, Notes, Full Job Description"
    assert ", ".join(node.text() for node in tree.css("h2")) == sections
    assert [node.text() for node in tree.css("body > p")] == lines
    assert [node.attributes["href"] for node in tree.css("a")] == [url(1)]
    assert decisions(user) == {title: "interested"}


def test_nothing_is_overwritten(user, read_board, tmp_path):
    read_board(job(1), job(2, "Baker"))
    user("mark", url(1), "applied")
    user("scaffold", url(1), "--dir", tmp_path)
    (tmp_path / "quillmark" / "status.md").write_text("mine")
    assert "--name" in user("scaffold", url(2), "--dir", tmp_path, status=1).output
    assert (tmp_path / "quillmark" / "status.md").read_text() == "mine"
    assert decisions(user) == {"Data Engineer": "applied", "Baker": None}
    user("scaffold", url(2), "--dir", tmp_path, "--name", "../baker")
    assert (tmp_path / "baker" / "status.md").exists()
