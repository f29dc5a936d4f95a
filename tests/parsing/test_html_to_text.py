"""The visible text of a description."""

import pytest

from jobspiders.parsing import text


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
