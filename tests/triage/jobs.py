"""Invented postings."""

from jobspiders.items import Posting


def url(number):
    return f"https://boards.greenhouse.io/quillmark/jobs/{5120000 + number}"


def job(number, title="Data Engineer", **stated):
    usual = {"url": url(number), "company": "Quillmark", "description_html": f"<p>Job {number}.</p>"}
    return Posting(str(5120000 + number), title, **usual | stated)


def siblings(*places):
    return [job(90 + n, "Nurse", location=place, description_html="<p>Care.</p>") for n, place in enumerate(places)]


def decisions(user, by="title"):
    return {posting[by]: posting["decision"] for posting in user.postings("--all")}


def history(application):
    return [(step["stage"], step["at"] and step["at"][:10], step["note"]) for step in application["history"]]
