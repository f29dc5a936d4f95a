import pytest
from sqlalchemy import func, select

from jobspiders.home import Home
from jobspiders.parsing.text import html_to_text
from jobspiders.rules.identity import short_hash
from jobspiders.store import texts, upkeep
from jobspiders.store.schema.crawl import dictionaries, plain_texts
from jobspiders.store.schema.crawl import texts as table

BOILERPLATE = " ".join(map(short_hash, range(300)))  # 3,900 characters that do not compress by themselves


@pytest.fixture
def db(either_database, tmp_path):
    home = Home(tmp_path)
    (tmp_path / "config.toml").touch()
    with home.store.write() as db:
        yield db
    home.close()


def test_texts_come_back_as_they_were(db):
    first = {"a": "x", "b": "7¤0ì", "c": "é" * 70_000}
    texts.save(db, {"quillmark": first, "": {"d": "<p>No employer.</p>"}})
    texts.save(db, {"quillmark": {"e": "Later.", "a": "x"}, "larkspur": {"b": "7¤0ì"}})
    assert texts.load(db, "abcdez") == first | {"d": "<p>No employer.</p>", "e": "Later."}


def test_an_employers_boilerplate_is_kept_once(db):
    texts.save(db, {"quillmark": {"first": f"{BOILERPLATE} Cook."}})
    texts.save(db, {"quillmark": {"later": f"Welder. {BOILERPLATE}"}})
    assert db.scalar(select(func.length(table.c.body)).where(table.c.id == "later")) < 50


@pytest.mark.parametrize("markup", ["x", "<hr>", f"<p>Café &amp; bar</p><li>{BOILERPLATE}</li>"], ids=len)
def test_a_kept_plain_text_is_small_and_is_not_converted_again(db, markup, monkeypatch):
    texts.save(db, {"quillmark": {"a": markup}})
    converted = texts.load_with_plain(db, "az")
    assert converted == {"a": (markup, html_to_text(markup))}
    texts.save_plain(db, converted)
    monkeypatch.delattr(texts, "html_to_text")
    assert texts.load_with_plain(db, "az") == converted
    assert db.scalar(select(func.length(plain_texts.c.body))) < 50


def test_no_plain_text_outlives_its_description(db):
    texts.save(db, {"quillmark": {"a": "Cook.", "b": "Welder."}})
    converted = texts.load_with_plain(db, "ab")
    texts.save_plain(db, {"a": converted["a"]})
    assert upkeep.delete_unused_texts(db, 10) == 2
    texts.save_plain(db, converted)
    assert not db.execute(select(plain_texts)).all()


def test_a_dictionary_is_deleted_with_its_last_text(db):
    texts.save(db, {"quillmark": {"a": BOILERPLATE, "b": f"{BOILERPLATE}!"}, "larkspur": {"c": "Cook."}})
    db.execute(table.delete().where(table.c.id.in_(["a", "c"])))
    upkeep.delete_unused_dictionaries(db)
    assert list(db.scalars(select(dictionaries.c.employer))) == ["quillmark"]
    assert texts.load(db, "b") == {"b": f"{BOILERPLATE}!"}
