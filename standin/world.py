"""Invents boards of any size from a seed, and changes them as time would."""

import random
from collections.abc import Mapping
from datetime import UTC, datetime, timedelta

from standin.boards import Board, Job, Pay


def _items(text: str) -> list[str]:
    return [item.strip() for item in text.split("|")]


_NAME_STARTS = _items("Quill|Fern|Brack|Tarn|Ober|Lumen|Hazel|Vesper|Cinder|Marl|Osier|Pell|Rook|Sedge|Thistle|Wren")
_NAME_ENDS = _items("mark|hollow|wick|field|gate|brook|light|stead|haven|forge|loom|ridge|mere|spire|vale|worth")
_TRADES = _items("Labs|Robotics|Health|Freight|Energy|Systems|Bank|Games|Analytics|Foods")
_DATA_CENTRES = _items("wd1|wd5|wd3|wd1|wd5|wd12|wd103")
_ROLES = {
    "Engineering": _items(
        "Software Engineer|Backend Engineer|Frontend Engineer|Site Reliability Engineer|Security Engineer|"
        "Firmware Engineer|Mobile Developer|C++ Developer"
    ),
    "Data": _items("Data Engineer|Data Scientist|Data Analyst|Machine Learning Engineer"),
    "Product": _items("Product Manager|Product Designer|UX Researcher|Technical Writer"),
    "Sales": _items("Account Executive|Solutions Consultant|Customer Success Manager|Marketing Specialist"),
    "Operations": _items("Recruiter|Financial Analyst|Risk & Controls Analyst|Supply Planner|Internal Auditor"),
}
_SKILLS = {
    "Engineering": _items("Python|Go|TypeScript|Rust|Linux|Kubernetes|PostgreSQL|distributed systems|testing"),
    "Data": _items("Python|SQL|statistics|PyTorch|Spark|experiment design|data modelling"),
    "Product": _items("user interviews|prototyping|roadmaps|clear writing|accessibility|SQL"),
    "Sales": _items("Salesforce|negotiation|forecasting|product demos|account planning"),
    "Operations": _items("spreadsheets|budgeting|vendor management|audits|process design"),
}
_RANKS = ["", "", "", "Senior ", "Senior ", "Staff ", "Junior ", "Lead "]
_TEAMS = _items("Payments|Platform|Growth|Search|Billing|Identity|Logistics|Storage|Partners|Insights|Mobile|Trust")
# A place, its currency, and a usual yearly salary there.
_PLACES = [
    ("San Francisco, CA", "USD", 160_000),
    ("New York, NY", "USD", 150_000),
    ("Seattle, WA", "USD", 145_000),
    ("Austin, TX", "USD", 125_000),
    ("Denver, CO", "USD", 120_000),
    ("Remote - US", "USD", 130_000),
    ("Toronto, Canada", "CAD", 115_000),
    ("London, United Kingdom", "GBP", 70_000),
    ("Berlin, Germany", "EUR", 72_000),
    ("Dublin, Ireland", "EUR", 75_000),
    ("Bengaluru, India", "INR", 2_400_000),
]
_HOURS_A_YEAR = 2080
_DUTIES = _items(
    "Take a piece of work from first sketch to launch|Review your colleagues' work, and have yours reviewed|"
    "Talk with customers every week|Write down decisions so that others can follow them|"
    "Find what slows the team down, and fix it|Measure the results of what you ship|"
    "Plan each quarter with neighbouring teams|Help newcomers to find their feet"
)
_BOILERPLATE = _items(
    "We started in a borrowed workshop and now serve customers on four continents.|"
    "Our teams are small, and each owns its results.|We prefer a written page to a long meeting.|"
    "Everyone gets health cover, paid parental leave and a $1,500 learning budget.|"
    "We welcome applicants of every background, and adapt our interviews on request.|"
    "Twice a year the whole company meets in one place.|We have been profitable for three years running.|"
    "Our interviews are a call, a practical exercise and a conversation with the team."
)
_ELIGIBILITY = ["", "", "", "We sponsor work visas for this role.", "We are unable to sponsor a visa for this role."]


def invent(counts: Mapping[str, int], jobs: int | tuple[int, int] = (5, 40), seed: int = 0) -> list[Board]:
    """Return `counts[ats]` boards on each ATS, with `jobs` jobs each, or a number within that range."""
    rng = random.Random(seed)
    fewest, most = (jobs, jobs) if isinstance(jobs, int) else jobs
    names = [start + end for start in _NAME_STARTS for end in _NAME_ENDS]
    rng.shuffle(names)
    boards = []
    for index, ats in enumerate(ats for ats, count in counts.items() for _ in range(count)):
        lap, position = divmod(index, len(names))
        name = f"{names[position]}{lap or ''}"
        board = Board(ats, name.lower(), company=f"{name} {rng.choice(_TRADES)}", data_centre=rng.choice(_DATA_CENTRES))
        board.jobs = [invent_job(board, rng, rng.randrange(45)) for _ in range(rng.randint(fewest, most))]
        boards.append(board)
    return boards


def churn(boards: list[Board], share: float = 0.05, seed: int = 0) -> tuple[list[Job], list[Job]]:
    """Replace `share` of all jobs with ones posted today, and return (added, removed)."""
    rng = random.Random(f"churn {seed} {sum(job.number for board in boards for job in board.jobs)}")
    slots = [(board, index) for board in boards for index in range(len(board.jobs))]
    added, removed = [], []
    for board, index in rng.sample(slots, round(share * len(slots))):
        removed.append(board.jobs[index])
        board.jobs[index] = invent_job(board, rng)
        added.append(board.jobs[index])
    return added, removed


def invent_job(board: Board, rng: random.Random, days_old: int = 0) -> Job:
    today = datetime.now(UTC).replace(hour=0, minute=0, second=0, microsecond=0)
    department, team = rng.choice(list(_ROLES)), rng.choice(_TEAMS)
    role, is_internship = rng.choice(_ROLES[department]), rng.random() < 0.12
    summer = f"Summer {today.year + (today.month > 5)}"
    title = f"{role} Intern ({summer})" if is_internship else f"{rng.choice(_RANKS)}{role}, {team}"
    (place, currency, salary), (second_place, _, _) = rng.sample(_PLACES, 2)
    low = round(salary * rng.uniform(0.8, 1.2) / 1000) * 1000
    hourly = low // _HOURS_A_YEAR * 2 // 3
    pay = Pay(hourly, hourly * 6 // 5, currency, "hour") if is_internship else Pay(low, low * 5 // 4, currency)
    pay_is_in = rng.choice(["text", "field", "neither"])
    closing = f"{pay.sentence if pay_is_in == 'text' else ''} {rng.choice(_ELIGIBILITY)}".strip()
    return Job(
        title,
        location=place,
        html=_description(board, rng, team, _SKILLS[department], closing),
        posted=today - timedelta(days=days_old),
        number=rng.randrange(10**10, 10**12),
        pay=pay if pay_is_in == "field" else None,
        other_locations=(second_place,) if rng.random() < 0.1 else (),
        department=department,
        remote=place.startswith("Remote"),
    )


def _description(board: Board, rng: random.Random, team: str, skills: list[str], closing: str) -> str:
    about = random.Random(board.company).sample(_BOILERPLATE, 6)
    duties = "".join(f"<li>{duty}.</li>" for duty in rng.sample(_DUTIES, 5))
    needs = "".join(f"<li>Experience with {skill}.</li>" for skill in rng.sample(skills, 4))
    return (
        f"<h2>About {board.company}</h2><p>{' '.join(about[:3])}</p>"
        f"<p>You will join the {team} team, a group of {rng.randint(4, 14)} people.</p>"
        f"<h3>What you will do</h3><ul>{duties}</ul><h3>What you bring</h3><ul>{needs}</ul>"
        f"<p>{closing}</p><p>{' '.join(about[3:])}</p>"
    )
