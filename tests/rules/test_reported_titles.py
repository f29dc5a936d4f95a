"""The reported cases about titles, ranks, companies, years and skills, through the commands that a user runs."""

import json

import pytest

from tests.support import SHARED, User, needs_shared

KINDS = ("title-", "rank-", "cv-layouts", "talent-pool", "company-blocklist", "years-", "skill-everyday-word")


def reported():
    path = SHARED / "cases/reported.jsonl"
    cases = map(json.loads, path.read_text("utf-8").splitlines()) if path.exists() else ()
    groups = {}
    for case in cases:
        if case["kind"].startswith(KINDS) and case["kind"] != "title-entity":
            settings = json.dumps([case["input"].get("profile", {}), case["input"].get("cv")])
            groups.setdefault(settings, []).append(case)
    return list(groups.values())


def is_right(posting, name, expected):
    if name == "passes":
        return (not posting["filtered"]) == expected
    if name.endswith("_one_of"):
        return posting[name.removesuffix("_one_of")] in expected
    if name.endswith("_lacks"):
        return set(posting[name.removesuffix("_lacks")]).isdisjoint(expected)
    return posting[name] == expected


@needs_shared
@pytest.mark.parametrize("cases", reported(), ids=lambda cases: cases[0]["kind"])
def test_reported_cases(cases, web, tmp_path):
    user, first = User(tmp_path / "home", web), cases[0]["input"]
    if "cv" in first:
        (tmp_path / "cv.txt").write_text(first["cv"], "utf-8")
        user("init", "--cv", tmp_path / "cv.txt")
    else:
        user("init", "--empty")
        (user.home / "profile.md").write_text(f"---\nprefilter: {json.dumps(first.get('profile', {}))}\n---\n")
    fields = ("url", "title", "company", "description_html")
    rows = [{"url": "https://a.example/1"} | {k: v for k, v in case["input"].items() if k in fields} for case in cases]
    user.import_(*rows)
    postings = {posting["url"]: posting for posting in user.postings()}
    wrong = [
        (row, name)
        for row, case in zip(rows, cases, strict=True)
        for name, expected in case["expect"].items()
        if not is_right(postings[row["url"]], name, expected)
    ]
    assert wrong == []
