import pytest

from jobspiders.errors import InputError
from jobspiders.parsing.facts.skills import Lexicon, Skills
from jobspiders.parsing.text import Prose


@pytest.fixture(scope="module")
def lexicon():
    return Lexicon.load()


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("Kafka, ClickHouse and OpenTelemetry", "Kafka, ClickHouse, OpenTelemetry"),
        ("Kenntnisse der DSGVO und des EU AI Act", "GDPR, AI Act"),
        ("JavaScript", "JavaScript"),
        ("C++17, C# and .NET", "C++, C#, .NET"),
        ("C/C++", "C, C++"),
        ("Objective-C", "Objective-C"),
        ("Experience with Go.", "Go"),
        ("Our services are written in Go", "Go"),
        ("python, go, rust", "Python, Go, Rust"),
        ("Go\nSQL", "Go, SQL"),
        ("Use Python or R to model demand", "Python, R"),
        ("Strong C programming", "C"),
        ("Proficiency in Word and Excel", "Excel"),
        ("Gute Excel-Kenntnisse", "Excel"),
        ("Maîtrise d'Excel", "Excel"),
        ("Ansible, Chef or Puppet", "Ansible, Chef, Puppet"),
        ("SQL\nGo above and beyond", "SQL"),
        ("Know SQL and go the extra mile", "SQL"),
        ("Experience with Go-to-Market plans at a Series C startup", ""),
        ("Experience with Series B or C companies", ""),
        ("Experience in R&D, A/R and with the C-suite in Washington, D.C.", ""),
        ("Experience with stakeholders (C‑level)", ""),
        ("A Class C license and knowledge of vitamin C", ""),
        ("Excel in a swift team, spark joy and react to rust.", ""),
        ("Experience as a Chef or Sous Chef", ""),
        ("Experience with Taylor Swift tours in the Rust Belt", ""),
        ("Engineers earn $90,000 CAD", ""),
        ("A safe place to rest, at example.net", ""),
        ("Machine\nlearning", ""),
    ],
)
def test_extended(lexicon, text, names):
    assert ", ".join(lexicon.find("", Prose(text)).extended) == names


@pytest.mark.parametrize(
    ("text", "base"),
    [
        ("Terraform on AWS, with Django", ("python", "cloud", "devops")),
        ("Strong communication skills and problem solving with stakeholders", ("comms", "stakeholder", "problem")),
        ("Networking events, social security and a product that our leadership loves", ()),
    ],
)
def test_base(lexicon, text, base):
    assert lexicon.find("", Prose(text)).base == base


def test_the_title_counts_and_evidence_is_as_written(lexicon):
    assert lexicon.find("Go Developer", Prose("İyi K8S")) == Skills(
        ("systems", "devops"), ("Go", "Kubernetes"), {"systems": "Go", "devops": "K8S", "Go": "Go", "Kubernetes": "K8S"}
    )


def test_a_users_file_adds_to_the_lexicon(tmp_path):
    path = tmp_path / "skills.toml"
    path.write_text('\ufeffDataEng = ["Redpanda", "kafka | MSK"]\r\nother = "簿記"\r\n', encoding="utf-8")
    skills = Lexicon.load(path).find("", Prose("redpanda, MSK, Python, 日商簿記2級"))
    assert (skills.base, skills.extended) == (("python", "dataeng"), ("Redpanda", "Kafka", "Python", "簿記"))


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b'devop = ["Nomad"]', 'unknown key "devop". Did you mean "devops"'),
        (b"other = [3]", '"other" must be a list of quoted names'),
        (b'other = ["Nomad |"]', '"other" has an empty spelling'),
        (b"other = [Nomad]", "line 1"),
        (b'other = ["\xe9"]', "Save it as UTF-8"),
        (None, "Check the path"),
    ],
)
def test_a_mistake_names_the_file_and_the_fix(tmp_path, content, message):
    path = tmp_path / "skills.toml"
    if content:
        path.write_bytes(content)
    with pytest.raises(InputError, match=f"skills.toml: .*{message}"):
        Lexicon.load(path)
