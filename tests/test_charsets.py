import pytest

from jobspiders.charsets import encoding_of


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        *(
            (text, "cp1252")
            for text in ("60000 €", "€60k, £50k", "Zoë’s café", "¿Señor?", "• Köln – Århus", "ação", "à", "m²")
        ),
        ("Łódź, Kraków, księgowa", "cp1250"),
        ("Москва повар", "cp1251"),
        ("Büro Köln", "mac_roman"),
        ("é", "utf-8"),
        ("café", "utf-16"),
    ],
)
def test_a_short_file_is_read_as_it_was_saved(text, encoding):
    data = text.encode(encoding)
    assert data.decode(encoding_of(data)) == text
