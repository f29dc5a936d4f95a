import os

import numpy as np
import pytest

from jobspiders.errors import JobspidersError
from jobspiders.home import Home
from jobspiders.parsing import embeddings
from jobspiders.parsing.titles.occupations import load_occupations
from jobspiders.rules.roles import RoleMatcher
from jobspiders.store.title_vectors import VectorFile


def matcher(*roles, excluded=()):
    return RoleMatcher(roles, excluded, load_occupations)


def home_with(folder, role):
    (folder / "config.toml").touch()
    (folder / "profile.md").write_text(f"---\nprefilter:\n  roles: [{role}]\n---\n")
    return Home(folder)


@pytest.mark.parametrize(
    ("role", "title", "relation"),
    [
        ("registered nurse", "Intensive Care Nurse", "same"),
        ("registered nurse", "Pflegefachkraft (m/w/d)", "same"),
        ("registered nurse", "Certified Nursing Assistant", "related"),
        ("registered nurse", "Welder", "other"),
        ("registered nurse", "Team Member", "vague"),
        ("registered nurse", "看護師", "vague"),
        ("SRE", "Infrastructure Engineer", "same"),
        ("SRE", "Software Engineer, Infrastructure", "close"),
        ("SRE", "Software Engineer", "related"),
        ("product manager", "Product Marketing Manager", "related"),
        ("accountant", "Accounting Manager", "close"),
        ("backend engineer", "Software Engineer II", "vague"),
        ("backend engineer", "iOS Developer", "sibling"),
        ("product manager", "VP of Product & Engineering", "same"),
        ("product manager", "Head of Product Strategy", "same"),
        ("sales manager", "Head of Sales and Marketing", "same"),
        ("engineering manager", "VP of Product Engineering", "close"),
        ("engineering manager", "Manager, Product Engineering", "same"),
        ("recruiter", "Director of Sales Recruiting", "same"),
        ("software engineer", "Engineering Intern", "vague"),
        ("recruiter", "Technical Lead", "other"),
        ("software", "Research Intern", "vague"),
        ("finance intern", "Tax & Treasury Intern", "close"),
        ("finance manager", "Tax Accountant", "other"),
        ("Vertriebsmitarbeiter", "Sales Executive", "same"),
        ("machine learning engineer", "Engineer, AI", "same"),
        ("machine learning engineer", "Antenna Engineer, AI Satellites", "related"),
        ("software", "Backend Developer", "same"),
        ("falconer", "Senior Falconers", "same"),
    ],
)
def test_relations_by_the_lexicon_alone(role, title, relation):
    assert matcher(role).match(title).relation == relation


def test_only_the_whole_field_of_a_specialty_counts_in_a_text():
    roles = matcher("product marketer")
    assert roles.check("Marketing Manager", "Our product is a fine product.").result == "unknown"
    assert roles.check("Marketing Manager", "Own product marketing. Product marketing is new here.").result == "met"


def test_the_text_decides_a_vague_title_and_no_other():
    roles, text = matcher("backend engineer"), "Join our back-end team. You will build backend services."
    assert roles.check("Software Engineer", text).result == "met"
    assert roles.check("Software Engineer", "You will build our design system.").result == "unknown"
    assert roles.check("Welder", text).result == "not_met"


@pytest.mark.parametrize(
    ("role", "excluded", "title", "is_excluded"),
    [
        ("software engineer", "mobile developer", "Senior iOS Engineer", True),
        ("software engineer", "mobile developer", "Backend Developer & Android Developer", False),
        ("backend engineer", "software engineer", "Java Developer", False),
        ("nurse", "travel nurse", "Travel Nurse - ICU", True),
        ("nurse", "travel nurse", "Staff Nurse", False),
        ("nurse", "recruiter", "Nurse Recruiter", True),
    ],
)
def test_exclude_roles(role, excluded, title, is_excluded):
    assert (matcher(role, excluded=[excluded]).check(title).key == "exclude_roles") == is_excluded


def test_changed_occupations_filter_the_postings_again(tmp_path):
    before = home_with(tmp_path, "lawyer").profile_hash
    (tmp_path / "occupations.toml").write_text('[lawyer]\nen = ["legal eagle"]', encoding="utf-8-sig")
    home = Home(tmp_path)
    assert home.profile_hash != before
    assert home.roles.match("Legal Eagle").relation == "same"


@pytest.mark.with_model
def test_offline_the_lexicon_works_and_the_download_is_not_repeated(tmp_path, monkeypatch, caplog):
    def fail(*_):
        raise JobspidersError("No network.")

    monkeypatch.setattr(embeddings, "fetch", fail)
    for _ in range(2):
        assert home_with(tmp_path, "lawyer").roles.match("Corporate Counsel").relation == "same"
    assert caplog.text.count("No network.") == 1


@pytest.mark.with_model
def test_the_model_knows_more_titles_and_embeds_each_title_once(tmp_path, monkeypatch):
    home = home_with(tmp_path, "lawyer")
    if not os.environ.get("CI") and not embeddings.load(home.config.search.model, tmp_path):
        pytest.skip("the model is not on this machine")
    without_model = home.profile_hash
    home.fetch_role_model()
    assert home.profile_hash != without_model
    titles = ["Attorney", "Jurisprudence Expert", "Pastry Decorator"]
    matches = [home.roles.match(title) for title in titles]
    assert [match.relation for match in matches] == ["same", "related", "other"]
    assert matcher("lawyer").check(titles[1]).result == "not_met"

    monkeypatch.delattr(embeddings.Embedder, "embed")
    assert Home(tmp_path).roles.match(titles[1]).similarity == pytest.approx(matches[1].similarity)


def test_half_a_row_in_the_cache_is_dropped(tmp_path):
    path = tmp_path / "titles.vectors"
    VectorFile(path).add(["a", "b"], np.eye(2, dtype=np.float32))
    path.write_bytes(path.read_bytes()[:-3])
    VectorFile(path).add(["c"], np.array([[0, -1]], np.float32))
    cache = VectorFile(path)
    assert "b" not in cache
    assert cache.get(["a", "c"]).tolist() == [[1, 0], [0, -1]]


@pytest.mark.parametrize(
    "title", ["VP of Product Engineering", "Manager, Product Engineering", "Head of Product Recruiting"]
)
def test_the_last_word_of_a_compound_names_the_work(title):
    assert matcher("product manager").check(title).result != "met"


@pytest.mark.parametrize(
    ("title", "text", "result", "words"),
    [
        ("Software Engineer", None, "met", "software engineer role"),
        ("Full Stack Engineer", None, "met", "full stack engineer role"),
        ("Game Developer", None, "unknown", "another specialty: game developer"),
        ("Software Engineer, iOS", None, "unknown", "another specialty: iOS developer"),
        (
            "Game Developer",
            "You build our backend. Backend work is all.",
            "met",
            "the text describes backend engineer work",
        ),
        (
            "Frontend Engineer",
            "Frontend work, beside backend engineers, on a backend's frontend.",
            "unknown",
            "another specialty: frontend engineer",
        ),
    ],
)
def test_beside_a_named_specialty_the_others_are_maybes(title, text, result, words):
    check = matcher("backend engineer", "software engineer").check(title, text)
    assert (check.result, check.words) == (result, words)
    assert result == "met" or check.strength < 0.6
    assert matcher("software engineer").check(title, text).result == "met"
