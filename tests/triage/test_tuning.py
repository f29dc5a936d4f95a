import shlex

import pytest

JOBS = [
    ("Registered Nurse", "Plano, TX"),
    ("Staff Nurse", "Waco, TX"),
    ("RN - Nights", "Waco, TX"),
    ("ICU Nurse", "Boston, MA"),
    ("Welder", "Dallas, TX"),
]


@pytest.fixture
def nurse(user):
    user.write(
        "profile.md", "---\nprefilter:\n  roles: [registered nurse]\n  near: [Dallas]\n  radius: 50mi  # by car\n---\n"
    )
    user.import_(
        *({"url": f"https://a.example/{n}", "title": job[0], "location": job[1]} for n, job in enumerate(JOBS))
    )
    return user


def matches(user):
    return {posting["title"] for posting in user.json("review")}


def test_few_matches_name_the_costliest_condition_and_a_command_that_helps(nurse):
    assert "`jobspiders profile`" in nurse("review").output
    output = nurse("profile").output
    assert "`near` costs most: it rules out 3" in output
    command = next(line for line in output.splitlines() if line.startswith("For 2 more matches: "))
    assert "gains 2 matches and loses 0" in nurse(*shlex.split(command.partition(": jobspiders ")[2])).output
    assert matches(nurse) == {"Registered Nurse", "Staff Nurse", "RN - Nights"}
    assert "radius: 100mi  # by car" in (nurse.home / "profile.md").read_text()
    assert "radius: 50mi" in (nurse.home / "profile.previous.md").read_text()


def test_an_empty_queue_is_explained(nurse):
    nurse("profile", "--set", "near=Seattle")
    assert "`near` costs most: it rules out 4" in nurse("review").output


def test_a_preview_and_a_mistake_save_nothing(nurse):
    before = (nurse.home / "profile.md").read_text()
    output = nurse("profile", "--set", "near=Waco, TX", "--dry-run").output
    assert "gains 2 matches and loses 1" in output
    assert "- Registered Nurse" in output
    assert "radius" in nurse("profile", "--set", "radius=far", status=1).output
    assert (nurse.home / "profile.md").read_text() == before
    assert matches(nurse) == {"Registered Nurse"}


def test_a_new_sentence_says_how_it_was_read_and_what_changed(nurse):
    output = nurse("init", "--force", "welder", "in", "Dallas,", "no", "nights").output
    assert "miles of Dallas, TX" in output
    assert "Ranks lower    nights" in output
    assert "gains 1 match and loses 1" in output
    assert matches(nurse) == {"Welder"}
    assert "gains" not in nurse("review").output
