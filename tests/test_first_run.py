"""A new user types one sentence, and gets jobs from employers that they never named."""

from standin import Board, Job, directory
from tests.support import User


def test_a_nurse_near_dallas_gets_matches_and_can_ask_about_the_other_jobs(web, tmp_path):
    clinic = Board("lever", "quillmark", [Job("Registered Nurse, ICU", "Plano, TX"), Job("Cook", "Plano, TX")])
    far = Board("ashby", "fernwick", [Job("Registered Nurse", "Denver, CO")])
    gone = Board("recruitee", "tarngate", [Job("Nurse")])
    unlisted = Board("greenhouse", "oberfield", [Job("Staff Nurse", "Dallas, TX")])
    web.boards += [clinic, far, unlisted]
    web.pages |= directory.pages([clinic, far, gone])
    user = User(tmp_path / "home", web)

    def why(board, *options):
        return [finding["code"] for finding in user.json("why", board.job_url(board.jobs[0]), *options)["findings"]]

    user("init", "nurse near Dallas")
    assert why(far) == ["not_watched", "not_scouted"]
    assert "Registered Nurse, ICU at Quillmark" in user.spawn("run").stdout
    assert {"jobs.workable.com", "jobs.apple.com", "api.lifeattiktok.com"} <= {hit.host for hit in web.hits}
    assert [board["url"] for board in user.json("boards", "list") if board["source"] != "workablesearch"] == [
        clinic.url
    ]
    assert [why(board)[1] for board in (far, gone, unlisted)] == ["scouted", "scouting_failed", "not_in_directory"]

    web.hits.clear()
    assert "Staff Nurse" in user.spawn("why", "--read", unlisted.job_url(unlisted.jobs[0])).stdout
    assert all("greenhouse" in hit.host for hit in web.hits)
    assert sorted(match["title"] for match in user.json("review")) == ["Registered Nurse, ICU", "Staff Nurse"]
