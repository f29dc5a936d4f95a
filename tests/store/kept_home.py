"""The boards behind each kept home, as they were when `tools.keep_format` read them."""

from datetime import UTC, datetime

from standin import Board, Job, Pay

PROFILE = """---
prefilter:
  include_titles: [engineer, analyst]
  exclude_clearance: true
---

I move freight data with Python.
"""


def boards():
    def job(number, title, location, text="", **more):
        html = f"<p>As our {title} you move freight data with Python. {text}</p>"
        return Job(title, location, html, datetime(2026, 12, 1, tzinfo=UTC), number, **more)

    return [
        Board(
            "greenhouse",
            "quillmark",
            [
                job(101, "Data Engineer", "Leeds, UK", "The salary is £41,000 a year."),
                job(102, "Platform Engineer", "Berlin, Germany"),
                job(103, "Platform Engineer", "Warsaw, Poland"),
                job(104, "Office Manager", "Leeds, UK"),
            ],
        ),
        Board(
            "lever",
            "tarnwick",
            [
                job(201, "Pricing Analyst", "Denver, CO", pay=Pay(90_000, 110_000)),
                job(202, "Radar Engineer", "Denver, CO", "You must hold a Secret clearance."),
                job(203, "Fleet Analyst", "Remote - US", remote=True),
            ],
        ),
        Board("ashby", "orrin", [job(301, "Büro Analyst (m/w/d)", "München"), job(302, "QA Engineer", "Toronto")]),
        Board("workday", "velmora", [job(401, "Claims Analyst", "Austin, TX"), job(402, "Nurse", "Austin, TX")]),
    ]
