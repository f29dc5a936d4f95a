import shutil
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest
from filelock import FileLock

from jobspiders.errors import JobspidersError
from jobspiders.ingest.closing import update_listed
from jobspiders.items import utc_now
from jobspiders.search import Query, Search, index, service
from jobspiders.store import postings, sightings


def test_new_changed_and_closed_postings(shelf):
    assert shelf.titles() == []
    baker, cook = shelf.add("Baker", "Cook")
    assert shelf.titles("baker") == ["Baker"]
    baker.posting.title = "Brewer"
    with shelf.home.store.write() as db:
        postings.save(db, [baker], "posting")
    shelf.close_postings(cook)
    assert (shelf.search().total, shelf.titles("brewer"), shelf.titles("baker")) == (1, ["Brewer"], [])


def test_siblings_that_come_and_go(shelf):
    def places():
        found = shelf.search("baker", facets=True)
        return found.total, [name for name, _ in found.facets["place"]]

    baker = {"title": "Baker", "description_html": "<p>Bread.</p>"}
    paris, oslo = shelf.add(baker | {"location": "Paris, France"}, {"title": "Baker", "location": "Oslo, Norway"})
    assert places() == (2, ["France", "Norway"])
    oslo.sibling_key = paris.sibling_key
    with shelf.home.store.write() as db:
        postings.save(db, [oslo], "posting", "sibling_key")
    assert places() == (1, ["France", "Norway"])
    shelf.close_postings(paris)
    assert places() == (1, ["Norway"])
    shelf.close_postings(oslo)
    assert places() == (0, [])


@pytest.mark.parametrize("text", [None, "<p>Bread.</p>"])
def test_a_posting_that_an_application_holds_open_leaves_with_its_listing(shelf, text):
    baker = {"title": "Baker", "description_html": text}
    applied, _ = shelf.add(baker | {"location": "Paris, France"}, baker | {"location": "Oslo, Norway"})
    assert shelf.search("in France", public=True).total == 1
    applied.decision = "applied"
    with shelf.home.store.write() as db:
        postings.save(db, [applied], "decision")
        sightings.save(db, [replace(each, lost=True) for each in sightings.of_postings(db, [applied.id])[applied.id]])
        assert update_listed(db, [applied.id], utc_now()) == 0
    found = shelf.search(public=True, facets=True)
    assert (found.total, found.facets["place"]) == (1, [("Norway", 1)])


def test_an_interrupted_catch_up_goes_on_from_its_last_commit(shelf, monkeypatch):
    monkeypatch.setattr(index, "_STEP_SIZE", 1)
    monkeypatch.setattr(index, "_STEPS_PER_COMMIT", 2)
    for number in range(5):
        shelf.add(f"Baker {number}")
    done = []

    def interrupt(_task, so_far):
        done.append(so_far)
        if len(done) == 3:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        shelf.owner.index_words(interrupt)
    assert (shelf.owner.status().results, shelf.owner.status().postings_to_index) == (2, 3)
    shelf.owner.index_words(interrupt)
    assert (done, shelf.search("baker").total) == ([1, 2, 3, 1, 2, 3], 5)


@pytest.mark.on_sqlite
@pytest.mark.parametrize("later", [0, 1, 3])
def test_a_restored_store(shelf, tmp_path, later):
    shelf.add("Baker")
    shelf.home.store.close()
    shutil.copy(shelf.home.store_path, tmp_path / "backup")
    shelf.add("Lost")
    assert shelf.search().total == 2
    shelf.home.store.close()
    shutil.copy(tmp_path / "backup", shelf.home.store_path)
    for _ in range(later):
        shelf.add("Cook")
    assert (shelf.search().total, sorted(shelf.titles())) == (1 + later, ["Baker"] + ["Cook"] * later)


@pytest.mark.parametrize("pattern", ["meta.json", "*.idx", "*.term", "*.store", "*.fast", "*.pos", "*"])
@pytest.mark.parametrize("damage", [lambda data: b"", lambda data: b"\xff" * (len(data) // 2) + data[len(data) // 2 :]])
def test_a_damaged_index_is_rebuilt(shelf, pattern, damage):
    shelf.add("Head Baker")
    shelf.owner.index_words()
    shelf.owner.close()
    for path in (shelf.home.path / "index/words").glob(pattern):
        path.write_bytes(damage(path.read_bytes()))
    assert shelf.titles('"head baker" this week', public=True) == ["Head Baker"]


def test_a_failure_that_is_not_damage_keeps_the_index(shelf, monkeypatch):
    def fail(*_):
        raise ValueError("No space left on device")

    shelf.add("Baker")
    shelf.owner.index_words()
    shelf.add("Cook")
    monkeypatch.setattr(index, "commit", fail)
    with pytest.raises(JobspidersError, match="free disk space"):
        shelf.search()
    assert shelf.owner.status().results == 1


def test_an_index_in_another_format_is_rebuilt(shelf, monkeypatch):
    shelf.add("Baker")
    with monkeypatch.context() as patch:
        patch.setattr(index, "_POSITION", "position in format 0")
        shelf.owner.index_words()
    assert shelf.public.status().postings_to_index == 1
    assert shelf.titles(public=True) == ["Baker"]


def test_while_another_process_writes_a_search_uses_what_is_there(shelf, monkeypatch):
    monkeypatch.setattr(service, "_CATCH_UP_TIMEOUT", 0.05)
    baker, _ = shelf.add("Baker", "Brewer")
    shelf.owner.index_words()
    shelf.add("Cook")
    shelf.close_postings(baker)
    with FileLock(shelf.home.path / "index/words.lock"):
        assert shelf.titles() == ["Brewer"]
        assert "catching up" in shelf.search().notice
    assert (sorted(shelf.titles()), shelf.search().notice) == (["Brewer", "Cook"], None)


def test_threads_share_one_search(shelf):
    search = Search(shelf.home, public=True)

    def add_and_search(number):
        shelf.add(f"Baker {number}")
        return search.search(Query("baker")).total

    shelf.add("Baker")
    search.catch_up()
    with ThreadPoolExecutor(4) as pool:
        assert all(1 <= total <= 13 for total in pool.map(add_and_search, range(12)))
    assert search.search(Query("baker")).total == 13


def test_one_changed_byte_is_noticed_even_after_later_updates(shelf):
    shelf.add("Baker")
    shelf.owner.index_words()
    assert shelf.owner.is_intact()
    path = max((shelf.home.path / "index/words").glob("*.pos"), key=lambda path: path.stat().st_size)
    with path.open("r+b") as file:
        first = file.read(1)[0]
        file.seek(0)
        file.write(bytes([first ^ 1]))
    shelf.add("Cook")
    shelf.owner.index_words()
    assert not shelf.owner.is_intact()
