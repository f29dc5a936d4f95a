import json
from functools import partial

import pytest

from jobspiders.home import Home
from jobspiders.scoring import scorer
from jobspiders.store import postings
from standin import claude
from tests.scoring.seeker import answer, asked, giving, job, scores


def test_scores_are_bound_by_id_and_what_the_reply_leaves_out_stays_pending(seeker, web):
    seeker.import_(job("A"), job("B"), job("C"))
    web.claude.reply = giving(A=90, B=None, C=20)
    summary = seeker.json("score")
    assert scores(seeker) == {"A": 90, "B": None, "C": 20}
    assert (summary["queued"], summary["dismissed"], summary["waiting"], len(summary["warnings"])) == (1, 1, 1, 1)
    web.claude.reply = giving(50)
    assert seeker.json("score")["pending"] == 1
    seeker("score")
    assert asked(web) == [["A", "B", "C"], ["B"]]


@pytest.mark.parametrize(
    ("entries", "expected"),
    [
        ([answer("p9", 99), answer("p1", 40)], 40),
        ([answer("p1", 0)], 0),
        ([answer("p1", 101)], None),
        ([answer("p1", -1)], None),
        ([answer("p1", "high")], None),
        ([answer("p1", 10), answer("p1", 100)], None),
        (["p1", answer("p1", 40)], 40),
    ],
)
def test_only_a_valid_score_for_an_id_of_the_call_counts(seeker, web, entries, expected):
    seeker.import_(job("A"))
    web.claude.reply = lambda body: {"scores": entries}
    seeker("score")
    assert scores(seeker) == {"A": expected}


@pytest.mark.parametrize(
    ("ids", "expected"),
    [((1, 2), [90, 20]), (("2", "1"), [20, 90]), ((0, 1), [None, None]), (("p1", 2), [90, None])],
)
def test_bare_numbers_are_ids_only_where_they_can_mean_nothing_else(seeker, web, ids, expected):
    seeker.import_(job("A"), job("B"))
    web.claude.reply = lambda body: {"scores": list(map(answer, ids, (90, 20)))}
    seeker("score")
    assert scores(seeker) == dict(zip("AB", expected, strict=True))


def test_a_digest_says_what_still_waits_for_a_score(seeker):
    seeker.import_(job("A"))
    assert seeker("digest", "--preview").stderr == "1 posting still to be scored by Claude: jobspiders score\n"


def test_labels_are_stored_as_clean_lines_and_skills_come_on_request(seeker, web):
    seeker.write("config.toml", "[claude]\nskills = true\n")
    seeker.import_(job("A"))
    labels = {"reasoning": "Fits\x1b[2J\nwell.", "season": "Summer 2027", "skills": ["dbt", "dbt", "Kafka"]}
    web.claude.reply = lambda body: {"scores": [answer("p1", 80) | labels]}
    seeker("score")
    (posting,) = seeker.postings()
    assert [posting[name] for name in ("reasoning", "season", "role_tag", "skills_llm")] == [
        *("Fits well.", "Summer 2027", "data", ["dbt", "Kafka"])
    ]
    assert '"skills"' in json.dumps(web.claude.requests[0]["output_config"])


def test_a_key_added_later_scores_what_is_undecided(seeker, web):
    key = seeker.env.pop("ANTHROPIC_API_KEY")
    seeker.import_(job("A", "Python"), job("B"), job("C", "Python"))
    seeker("mark", seeker.by_title()["C"]["id"], "skipped")
    assert "ANTHROPIC_API_KEY" in seeker("score").stderr
    assert scores(seeker) == {"A": 10, "B": 0, "C": 10}
    seeker.env["ANTHROPIC_API_KEY"] = key
    seeker("score")
    assert scores(seeker) == {"A": 70, "B": 70, "C": 10}


@pytest.mark.parametrize(("score", "calls"), [(90, 1), (20, 2)])
def test_siblings_share_a_call_and_a_late_one_takes_only_a_score_that_queued(seeker, web, score, calls):
    cities = ["Leeds", "Cork", "Oslo", "Reno", "Graz"]
    web.claude.reply = giving(score)
    seeker.import_(*(job("A", location=city) for city in cities))
    seeker("score")
    assert asked(web) == [["A"]]
    assert all(city in web.claude.requests[0]["messages"][0]["content"] for city in cities)
    seeker.import_(job("A", location="Lyon"))
    seeker("score")
    assert ([posting["score"] for posting in seeker.postings()], len(asked(web))) == ([score] * 6, calls)


def test_a_repost_is_scored_anew(seeker, web):
    seeker.import_(job("A"))
    seeker("score")
    seeker.import_(job("A", location="Cork"))
    old, new = sorted(seeker.postings(), key=lambda posting: posting["score"] is None)
    change(seeker, new["id"], repost_of=old["id"])
    seeker("score")
    assert asked(web) == [["A"], ["A"]]


def test_what_changed_during_the_call_is_respected(seeker, web):
    seeker.import_(job("A"), job("B"))
    ids = {title: posting["id"] for title, posting in seeker.by_title().items()}

    def reply(body):
        change(seeker, ids["A"], text_id="another")
        change(seeker, ids["B"], decision="applied")
        web.claude.reply = giving(55)
        return giving(5)(body)

    web.claude.reply = reply
    seeker("score")
    assert scores(seeker) == {"A": 55, "B": 5}
    assert seeker.by_title()["B"]["decision"] == "applied"


def test_with_an_empty_profile_claude_is_not_asked(seeker, web):
    seeker.write("profile.md", "\n")
    seeker.import_(job("A"))
    assert [posting["title"] for posting in seeker.json("review")] == ["A"]
    summary = seeker.json("score")
    assert (asked(web), summary["waiting"], len(summary["warnings"])) == ([], 0, 1)
    assert "profile.md" in summary["warnings"][0]


def test_before_the_last_call_postings_wait_for_a_full_call_but_not_for_long(seeker, web, monkeypatch):
    for name, value in web.claude_env.items():
        monkeypatch.setenv(name, value)
    home = Home(seeker.home)
    early = partial(scorer.Scorer(home).score_all, last=False, progress=lambda *_: None)
    seeker.import_(*(job(f"A{number}") for number in range(59)))
    early()
    assert asked(web) == []
    seeker.import_(job("B"))
    early()
    seeker.import_(job("C"))
    early()
    assert list(map(len, asked(web))) == [60]
    monkeypatch.setattr(scorer, "FILL_TIMEOUT", 0)
    early()
    assert asked(web)[1:] == [["C"]]
    home.close()


@pytest.mark.parametrize(
    ("provider", "client", "model", "options"),
    [
        ("bedrock", "AnthropicBedrock", "global.anthropic.claude-sonnet-5-6", {"api_key": "k", "aws_region": "r"}),
        ("vertex", "AnthropicVertex", "claude-haiku-4-5", {"access_token": "k", "region": "r", "project_id": "p"}),
    ],
)
def test_the_clouds_are_called_through_their_own_clients(seeker, web, monkeypatch, provider, client, model, options):
    import anthropic

    url = f"{web.claude_env['ANTHROPIC_BASE_URL']}/v1"
    monkeypatch.setattr(anthropic, client, partial(getattr(anthropic, client), base_url=url, **options))
    del seeker.env["ANTHROPIC_API_KEY"]
    seeker.write("config.toml", f'[claude]\nprovider = "{provider}"\nmodel = "{model}"\n')
    seeker.import_(job("A"))
    web.claude.reply = claude.score_by_title
    assert seeker.json("score")["warnings"] == []
    (request,) = web.claude.requests
    assert (scores(seeker), request["model"]) == ({"A": 10}, model)
    assert ("effort" in request["output_config"]) == (provider == "bedrock")


def change(user, posting_id, **values):
    home = Home(user.home)
    with home.store.write() as db:
        (record,) = postings.by_ids(db, [posting_id])
        for name, value in values.items():
            setattr(record, name, value)
        postings.save(db, [record], *values)
    home.close()
