import os
import pty
import subprocess
import sys
from pathlib import Path

import pytest

from jobspiders.admin.setup.answers import Answers, read_countries, read_line, read_pay, read_titles
from jobspiders.admin.setup.drafting import draft
from jobspiders.config.profile import Prefilter, load_profile
from jobspiders.errors import InputError
from jobspiders.home import Home

REMOTE = ("remoteok", "weworkremotely", "workingnomads", "remotelyde")


def passing(user, *rows):
    user.import_(
        *(
            {"url": f"https://quillmark.example/{n}", "title": title, "location": place, "description_html": text}
            for n, (title, place, text) in enumerate(rows)
        )
    )
    return sorted(posting["title"] for posting in user.postings() if not posting["filtered"])


def test_an_empty_home_has_no_boards_and_gets_none_later(user):
    user("init")
    assert user.json("boards", "list") == []
    assert Home(user.home).config.remote.boards == ()
    assert Home(user.home).profile.prefilter == Prefilter()


def test_without_a_terminal_it_sets_no_conditions_and_can_be_repeated(newcomer):
    assert "no conditions yet" in newcomer("init").output
    assert Home(newcomer.home).profile.prefilter == Prefilter()
    assert not Home(newcomer.home).profile.prose.strip()
    assert not Home(newcomer.home).config.scouting.enabled
    assert Home(newcomer.home).config.remote.boards == REMOTE
    assert len(newcomer.json("boards", "list")) == 99
    newcomer("boards", "remove", "Adyen")
    newcomer.write("profile.md", "Mine.")
    config = (newcomer.home / "config.toml").read_text()
    newcomer("init")
    assert len(newcomer.json("boards", "list")) == 98
    assert (newcomer.home / "profile.md").read_text() == "Mine."
    assert (newcomer.home / "config.toml").read_text() == config
    assert newcomer.home.stat().st_mode & 0o777 == 0o700


@pytest.mark.parametrize(
    ("sentence", "boards", "remote"),
    [
        ("nurse near Dallas", 0, ()),
        ("remote bookkeeper in the US", 0, REMOTE),
        ("backend engineer", 99, REMOTE),
        ("design internship", 99, REMOTE),
    ],
)
def test_a_new_home_scouts_and_starts_only_with_boards_that_suit_it(newcomer, sentence, boards, remote):
    assert "Scouting is on" in newcomer("init", sentence).output
    config = Home(newcomer.home).config
    assert (config.scouting.enabled, config.remote.boards) == (True, remote)
    assert len(newcomer.json("boards", "list")) == boards


def test_a_home_that_exists_does_not_start_to_scout_by_itself(user):
    assert "jobspiders boards scout" in user("init", "--force", "nurse near Dallas").output
    assert not Home(user.home).config.scouting.enabled


def test_a_profile_is_replaced_only_by_force_and_is_then_kept(user):
    user.write("profile.md", "Mine.")
    assert "--force" in user("init", "--title", "data engineer", status=1).output
    for title in ("data engineer", "midwife"):
        user("init", "--title", title, "--force")
    user("init", "--title", "midwife")
    assert (user.home / "profile.old-1.md").read_text() == "Mine."
    assert Home(user.home).profile.prefilter.roles == ("midwife",)
    assert Home(user.home).profile.scoring.full_marks == 0
    assert Home(user.home).config.remote.boards == REMOTE


def test_the_internship_preset(newcomer):
    newcomer("init", "--preset", "us-internships", "--needs-sponsorship")
    assert passing(
        newcomer,
        ("Product Manager Intern", "Reno, NV", ""),
        ("Firmware Co-op", "", ""),
        ("Senior Engineer", "Reno, NV", ""),
        ("Data Intern", "Cork, Ireland", ""),
        ("Radar Intern", "Reno, NV", "You must be able to obtain a Secret clearance."),
        ("Tax Intern", "Reno, NV", "We are not in a position to sponsor a work visa."),
    ) == ["Firmware Co-op", "Product Manager Intern"]
    assert any("github" in board["url"] for board in newcomer.json("boards", "list"))


def test_the_remote_preset(newcomer):
    assert "--country" in newcomer("init", "--preset", "remote", status=1).output
    assert not newcomer.home.exists()
    newcomer("init", "--preset", "remote", "--country", "Deutschland")
    rows = ("A", "Remote - EU", ""), ("B", "Remote", ""), ("C", "Remote - US", ""), ("D", "Berlin, DE", "")
    assert passing(newcomer, *rows, ("E", "Berlin (on-site)", "")) == ["A", "B", "D"]


def test_scouting_starts_once_the_profile_is_filled_in(newcomer):
    newcomer("init")
    assert "Scouting is on" in newcomer("init", "--force", "--title", "welder").output


def test_questions_in_a_terminal(newcomer):
    typed = ["", "/nowhere.pdf", "remote, I need a visa, 700k NOK", "data engineer", "Narnia", "norway"]
    keyboard, terminal = pty.openpty()
    os.write(keyboard, "".join(f"{line}\n" for line in typed).encode())
    command = [Path(sys.executable).with_name("jobspiders"), "init"]
    done = subprocess.run(command, stdin=terminal, capture_output=True, text=True, timeout=120, check=True)
    os.close(keyboard), os.close(terminal)
    assert '"Narnia": ' in done.stderr
    profile = Home(newcomer.home).profile
    assert profile.prefilter == Prefilter(
        ("data engineer",),
        countries=("NO",),
        remote="only",
        needs_sponsorship=True,
        min_pay=700_000,
        currency="NOK",
    )
    assert profile.prose.startswith("remote, I need a visa")


@pytest.mark.parametrize(
    "typed",
    [
        "a: b",
        "C# dev",
        "x # y",
        "a]b",
        "{a",
        "it's",
        'a"b',
        "--- a",
        "*a",
        "&a",
        "!a",
        "%a",
        "no",
        "1.50",
        "a\\1",
        "看護師",
    ],
)
@pytest.mark.parametrize("preset", ["custom", "us-internships"])
def test_whatever_is_typed_loads_as_it_was_typed(tmp_path, preset, typed):
    answers = Answers(preset, titles=read_titles(typed + "\x00\n"), about=read_line(f"---\nprefilter:\n{typed}"))
    (tmp_path / "profile.md").write_text(draft(answers), "utf-8")
    profile = load_profile(tmp_path / "profile.md")
    assert profile.prefilter.roles == (typed,)
    assert profile.prose.endswith(f"--- prefilter: {typed}")


def test_answers_go_into_the_example_too(tmp_path):
    (tmp_path / "profile.md").write_text(draft(Answers("example", countries=("DE",), min_pay="60k")))
    profile = load_profile(tmp_path / "profile.md")
    assert (profile.prefilter.countries, profile.prefilter.min_pay, profile.scoring.full_marks) == (
        ("DE",),
        60_000,
        100,
    )


@pytest.mark.parametrize(
    ("typed", "countries"),
    [
        ("usa; U.K., EU", ("US", "GB", "EU")),
        ("Trinidad and Tobago", ("TT",)),
        ("Germany and Austria or CH", ("DE", "AT", "CH")),
        ("US/Canada", ("US", "CA")),
        ("anywhere", ()),
    ],
)
def test_countries(typed, countries):
    assert read_countries(typed) == countries


@pytest.mark.parametrize(
    ("typed", "countries", "pay"),
    [
        ("60k EUR", (), (60_000, "EUR")),
        ("€60.000", (), (60_000, "EUR")),
        ("60 000 € a year", ("US",), (60_000, "EUR")),
        ("$92.5K", (), (92_500, "USD")),
        ("$90,000", ("CA",), (90_000, "CAD")),
        ("55000", ("DE", "AT"), (55_000, "EUR")),
        ("600000 kr", ("SE",), (600_000, "SEK")),
        ("CHF 105'000", (), (105_000, "CHF")),
    ],
)
def test_pay(typed, countries, pay):
    assert read_pay(typed, countries) == pay


@pytest.mark.parametrize(
    ("typed", "countries", "message"),
    [
        ("55000", ("DE", "US"), "Name the currency"),
        ("55000", (), "Name the currency"),
        ("$45", (), "not a yearly salary"),
        ("-60000 EUR", (), "not a yearly salary"),
        ("60-80k EUR", (), "not a yearly salary"),
        ("4000 EUR a month", (), "not a yearly salary"),
        ("9000000 XYZ", (), "no exchange rate"),
    ],
)
def test_pay_that_is_unclear(typed, countries, message):
    with pytest.raises(InputError, match=message):
        read_pay(typed, countries)


def test_a_skill_that_only_repeats_the_role_is_not_said_to_rank_higher(user):
    output = user("init", "--force", "senior data engineer with Kafka, remote in Germany").stdout
    assert [line.split() for line in output.splitlines() if "Ranks" in line] == [["Ranks", "higher", "Kafka"]]


@pytest.mark.parametrize(("role", "starters"), [("designer", 99), ("assistant", 0)])
def test_a_bare_noun_gets_the_starter_boards_if_many_of_its_kinds_are_in_tech(newcomer, role, starters):
    newcomer("init", role)
    assert len(newcomer.json("boards", "list")) == starters


def test_a_county_and_its_namesakes_all_pass(newcomer):
    assert "all of England is kept" in newcomer("init", "nurse in Kent").stdout
    near = ["Canterbury, UK", "Kent", "Kent, United Kingdom", "Kent, WA", "Maidstone, Kent"]
    rows = [(f"Nurse {place}", place, "") for place in [*near, "Dallas, TX", "Glasgow, Scotland"]]
    assert passing(newcomer, *rows) == [f"Nurse {place}" for place in near]
