"""Simple HTML is converted without a parser, and must give the text that the parser gives."""

import random

import pytest

from jobspiders.parsing import text

PIECES = (
    *("<p>", "</p>", "<li>", "</li>", "<ul>", "</ul>", "<br/>", "<hr >", "<h2>", "</h3>", "<div>", "</div>", "<dd>"),
    *("<b>", "</b>", "<em>", "</em>", '<a href="/?a&amp;b">', "</a>", '<img src="x" alt="">', '<p style="a:b" hidden>'),
    *(
        "Cook",
        "naïve",
        "日本",
        " ",
        "  ",
        "\n",
        "\r\n",
        "\t",
        "\xa0",
        "\0",
        "\x1b[1m",
        "\ud83d",
        "\ufeff",
        ">",
        ";",
        '"',
    ),
    *(
        "&",
        "amp",
        "&amp;",
        "&lt;p&gt;",
        "&nbsp;",
        "&copy",
        "&notit;",
        "&#10;",
        "&#x2019;",
        "&#150;",
        "&#0;",
        "&#xd800;",
    ),
)
OTHERS = ("<", "<P>", '<a title="a > b">', "<a x='>'>", "<script>", "</script>", "<!--", "-->", "<table>", "<td>")


def test_both_ways_give_the_same_text(monkeypatch):
    choices = random.Random(1).choices
    samples = ["".join(choices(pieces, k=12)) for pieces in (PIECES, PIECES + OTHERS) for _ in range(1000)]
    assert all(text._text_of_simple_html(markup) is not None for markup in samples[:1000])
    found = {markup: text.html_to_text(markup) for markup in samples}
    monkeypatch.setattr(text, "_text_of_simple_html", lambda _: None)
    assert found == {markup: text.html_to_text(markup) for markup in samples}


@pytest.mark.parametrize(
    ("markup", "expected"),
    [
        (
            "<h2>Duties</h2><ul><li><p>Cook <b>well</b></p></li><li>R&amp;D\nwork</li></ul>",
            "Duties\nCook well\nR&D work",
        ),
        ("<p>R&<b>copy</b></p>", "R&copy"),
        ('<p>Apply <a title="now > later">here</a><script>track()</script></p>', "Apply here"),
        (f"<p>Cook&#{'9' * 5000};</p>", "Cook"),
    ],
    ids=["lists", "split entity", "hidden text", "long entity"],
)
def test_the_visible_text(markup, expected):
    assert text.html_to_text(markup) == expected
