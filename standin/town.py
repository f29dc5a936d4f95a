"""Invents the employers of several trades in several cities, for the demo and for tests of scouting."""

import random
from datetime import UTC, datetime, timedelta
from typing import NamedTuple

from standin.boards import Board, Job, Pay


class Trade(NamedTuple):
    employers: tuple[str, ...]  # the words that end its employers' names
    about: str
    hourly_pay: dict[str, int]  # by job title


TRADES = {
    "health": Trade(
        ("Children's Hospital", "Medical Center", "Home Health"),
        "You will care for patients as part of a close team, with paid training and a choice of shifts.",
        {"Registered Nurse, ICU": 46, "RN - Pediatrics (Nights)": 44, "Staff Nurse, Emergency Department": 45}
        | {"Medical Assistant": 21, "Physical Therapist": 47, "Pharmacy Technician": 20, "Nurse Recruiter": 36},
    ),
    "school": Trade(
        ("Academy", "Charter Schools"),
        "You will help every student to learn, in small classes and with time to prepare.",
        {"Middle School Math Teacher": 30, "Special Education Teacher": 32, "School Nurse": 35, "Bus Driver": 22},
    ),
    "building": Trade(
        ("Electric", "Builders"),
        "You will work on commercial sites near home. We supply the tools and the van.",
        {"Journeyman Electrician": 36, "Plumber": 34, "Carpenter": 29, "Construction Project Manager": 52},
    ),
    "freight": Trade(
        ("Freight", "Foods"),
        "You will keep goods moving to shops across the region, and be home every night.",
        {"Truck Driver (CDL A)": 31, "Warehouse Associate": 19, "Dispatcher": 24, "Staff Accountant": 34},
    ),
    "garden": Trade(
        ("Gardens",),
        "You will grow and sell plants, indoors and out.",
        {"Nursery Worker": 17, "Cashier": 16, "Store Manager": 28},
    ),
    "software": Trade(
        ("Labs", "Systems"),
        "You will build and run the services that our customers depend on.",
        {"Backend Engineer": 70, "Data Analyst": 45, "Product Designer": 58, "Account Executive": 48},
    ),
}
CITIES = ("Dallas, TX", "Denver, CO", "Plano, TX", "Houston, TX", "Fort Worth, TX", "Chicago, IL", "Dallas, OR")
_ATSS = ("greenhouse", "lever", "workday", "ashby", "recruitee")
_STARTS = ("Quill", "Fern", "Brack", "Tarn", "Ober", "Hazel", "Vesper", "Marl")
_ENDS = ("mark", "hollow", "wick", "field", "gate", "brook")


def employers() -> list[Board]:
    """Return one employer of each trade in each city. They are the same every time."""
    rng, boards = random.Random(1), list[Board]()
    names = rng.sample([start + end for start in _STARTS for end in _ENDS], len(TRADES) * len(CITIES))
    for trade in TRADES.values():
        for number, city in enumerate(CITIES):
            name, titles = names[len(boards)], list(trade.hourly_pay)
            company = f"{name} {trade.employers[number % len(trade.employers)]}"
            board = Board(_ATSS[len(boards) % len(_ATSS)], name.lower(), company=company)
            chosen = dict.fromkeys(titles[(number + step) % len(titles)] for step in (0, 3, 5))
            board.jobs = [job(trade, title, city, days_old=rng.randrange(1, 9)) for title in chosen]
            boards.append(board)
    return boards


def job(trade: Trade, title: str, city: str, days_old: int = 0) -> Job:
    today, pay = datetime.now(UTC).replace(hour=0, minute=0, second=0, microsecond=0), trade.hourly_pay[title]
    html = f"<p>We are hiring in {city}: {title}.</p><p>{trade.about}</p>"
    return Job(title, city, html, today - timedelta(days=days_old), pay=Pay(pay, pay + 9, "USD", "hour"))
