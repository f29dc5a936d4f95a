import os

import pytest

from jobspiders.errors import JobspidersError
from jobspiders.items import Kind
from jobspiders.search import embeddings


@pytest.fixture(scope="module")
def model(make_shelf):
    """CI downloads the model. Elsewhere it is used if `jobspiders index` has fetched it."""
    home = make_shelf("").home
    found = embeddings.fetch(home) if os.environ.get("CI") else embeddings.load_model(home)
    return found or pytest.skip("the model is not on this machine")


@pytest.fixture(scope="module")
def jobs(make_shelf, model):
    shelf = make_shelf("")
    shelf.add("Machine Learning Scientist", "Civil Engineer", "Attorney", "Physician", "Registered Nurse", "Welder")
    shelf.add(
        "Java Developer", "Python Developer", {"title": "Attorney", "company": "Fern", "location": "Oslo, Norway"}
    )
    shelf.add("Veterinarian", source="alerts", kind=Kind.MAIL)
    shelf.owner.catch_up()
    return shelf


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("ML engineer", ["Machine Learning Scientist"]),
        ("RN", ["Registered Nurse"]),
        ("lawyer", ["Attorney", "Attorney"]),
        ("lawyer in Norway", ["Attorney"]),
        ("lawyer at Fern", ["Attorney"]),
        ("lawyer -attorney", []),
        ('"lawyer"', []),
        ("python programmer", ["Python Developer"]),
        ("xqzzy", []),
    ],
)
def test_meaning(jobs, text, expected):
    assert (jobs.titles(text), jobs.search(text).notice) == (expected, None)


def test_a_private_title_means_nothing_in_public(jobs):
    assert jobs.titles("animal doctor")[0] == "Veterinarian"
    assert "Veterinarian" not in jobs.titles("animal doctor", public=True)
    # The lexicon lacks these words, so only the model can find the title.
    assert jobs.titles("veterinary medic", mentions=True) == ["Veterinarian"]
    assert "Veterinarian" not in jobs.titles("veterinary medic", public=True, mentions=True)


def test_vectors_have_unit_length(model):
    vectors = model.embed(["nurse", "", "word " * 2000])
    assert (vectors**2).sum(axis=1) == pytest.approx([1, 1, 1], abs=1e-4)


def test_each_title_is_embedded_once_and_survives_a_killed_writer(make_shelf, model):
    shelf = make_shelf("")
    shelf.add("Attorney", "attorney!", "Welder")
    shelf.owner.catch_up()
    for name in ("keys", "signs", "values"):
        with (shelf.home.path / "index/titles" / name).open("ab") as file:
            file.write(b"half a row")
    shelf.add("Welder", "Physician")
    assert (shelf.titles("medical healer", mentions=True), shelf.owner.status().titles) == (["Physician"], 3)
    (shelf.home.path / "index/titles/values").write_bytes(b"")
    assert shelf.titles("medical healer", mentions=True) == ["Physician"]


def test_the_signs_preselect_the_nearest_titles(jobs, monkeypatch):
    monkeypatch.setattr("jobspiders.search.vectors._CANDIDATES", 2)
    monkeypatch.setattr("jobspiders.search.vectors._BLOCK", 4)
    assert jobs.titles("ML engineer") == ["Machine Learning Scientist"]
    assert jobs.titles("python programmer") == ["Python Developer"]
    assert jobs.titles("veterinary medic", mentions=True) == ["Veterinarian"]


def test_a_model_in_a_folder(make_shelf, model):
    hub = pytest.importorskip("huggingface_hub")
    shelf = make_shelf('model = "./model"')
    shelf.add("Attorney")
    found = shelf.search("court advocate")
    assert (found.total, found.notice.partition(".")[0]) == (0, "Searching by words only")
    with pytest.raises(JobspidersError, match=r"must hold tokenizer\.json"):
        embeddings.fetch(shelf.home)
    (folder := shelf.home.path / "model").mkdir()
    (folder / "tokenizer.json").symlink_to(hub.try_to_load_from_cache(model.name, "tokenizer.json"))
    (folder / "model.onnx").write_text("not a model")
    assert shelf.titles("attorney") == ["Attorney"]
    with pytest.raises(JobspidersError, match="cannot be read"):
        embeddings.fetch(shelf.home)
    (folder / "model.onnx").unlink()
    (folder / "model.onnx").symlink_to(hub.try_to_load_from_cache(model.name, "onnx/model_quantized.onnx"))
    assert shelf.titles("court lawyer", mentions=True) == ["Attorney"]
    assert shelf.search("court lawyer").notice is None


def test_without_the_model_words_work_and_say_so(make_shelf):
    shelf = make_shelf('model = "./missing"')
    shelf.add("Attorney")
    shelf.owner.catch_up()
    assert shelf.titles("attorney") == ["Attorney"]
    assert "run `jobspiders index`" in shelf.search("court advocate").notice
    assert shelf.search("court advocate", public=True).notice is None
