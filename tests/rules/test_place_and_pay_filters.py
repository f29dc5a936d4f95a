"""Invented postings, model-labelled, on which the filters for countries, remote work and pay must be right."""

import json
from dataclasses import asdict

import pytest

from jobspiders.items import Posting, utc_now
from jobspiders.parsing.facts.reader import read_facts
from jobspiders.parsing.facts.skills import Lexicon
from jobspiders.parsing.text import html_to_text
from jobspiders.rules.checks import Job
from jobspiders.rules.places.workplace import check_remote
from tests.rules.rejections import rejection_reason
from tests.support import SHARED, needs_shared

LEXICON = Lexicon.load()


def facts_of(location, text="", title="Analyst", **fields):
    return read_facts(Posting("1", title, "", location=location, **fields), text, LEXICON)


def rejection(location, text="", title="Analyst", *, description_pending=False, workplace=None, **wanted):
    posting = Posting("1", title, "", location=location, workplace=workplace)
    facts = read_facts(posting, text, LEXICON)
    return rejection_reason(wanted, posting, facts, description_pending=description_pending)


def lines(table):
    return [line.strip().replace("\\n", "\n") for line in table.strip().split("\n")]


def rows(table):
    return [tuple(cell.strip() for cell in line.split("¦")) for line in lines(table)]


OPEN_IN = """
    NL ¦ Berlin ¦ This role can also sit in Amsterdam.
    DE ¦ Remote - Canada ¦ Work from anywhere in the world.
    CA ¦ Remote - US ¦ We will consider applicants who live in Canada, too.
    CA ¦ Remote - US ¦ You can work from anywhere in the U.S. or Canada.
    MX ¦ Remote - US ¦ This position can be based anywhere in North America.
    PT ¦ Remote - UK ¦ We're hiring across Europe for this role.
    IE ¦ Remote - UK ¦ Applications from Ireland are also welcome.
    BR ¦ Remote - US ¦ We hire worldwide.
    DE ¦ Remote - US ¦ Candidates outside the US are welcome to apply.
    DE ¦ Remote - US ¦ You don't need to be based in the US.
    DE ¦ London, UK ¦ The role can be based in London or Berlin.
    ES ¦ Paris, France ¦ Location: Paris, or remote from Spain
    PL ¦ Remote - Germany ¦ Eligible countries:\\nGermany\\nPoland\\nAustria
    NL ¦ Remote, Spain ¦ This job is open to people living in Spain, Portugal and the Netherlands.
    AR ¦ Remote - Brazil ¦ We accept candidates from all over Latin America.
    CA ¦ Remote - US ¦ Canada-based candidates will also be considered.
    IN ¦ Austin, TX ¦ This role is fully remote and can be done from any country.
    DE ¦ Remote ¦ Based in San Francisco, we make maps for hikers.
    DE ¦ Remote ¦ Acme is a remote company based in the United States.
    DE ¦ Remote ¦ You will work with a team based in Canada.
    DE ¦ Remote ¦ You will report to a manager located in Texas.
    DE ¦ Remote ¦ Most of our customers are located in the US.
    DE ¦ Remote ¦ If you are based in the US, you get dental cover.
    DE ¦ Remote ¦ Candidates based in the United States get a laptop from us.
    DE ¦ Remote ¦ For candidates located in the US, the salary is $100,000.
    DE ¦ Remote ¦ US-based candidates must pass a background check.
    DE ¦ Remote ¦ Ideally you are based in the UK.
    DE ¦ Remote ¦ We prefer candidates located in Canada.
    DE ¦ Remote ¦ You will support people living in Kenya.
    DE ¦ Remote ¦ You must be available in US business hours.
    DE ¦ Remote ¦ You need to overlap with our New York team for four hours.
    BR ¦ Remote ¦ You must be located within US Eastern Time.
    CA ¦ Remote ¦ Must be based in US or Canadian time zones.
    DE ¦ Remote ¦ You must be based in the US or be willing to relocate.
    DE ¦ Remote ¦ We cannot hire in Russia or Belarus.
    DE ¦ Remote ¦ This role is not open to candidates in the United States.
    US ¦ Remote ¦ We are unable to hire candidates residing in California or New York.
    DE ¦ Remote ¦ You must be based outside the United States.
    DE ¦ Remote ¦ Experience selling to US-based companies is required.
    DE ¦ Remote ¦ We hire in the US, among other places.
    DE ¦ Remote ¦ Location: Remote (US hours)
    DE ¦ Remote ¦ This role is based in our Denver office or remote.
    DE ¦ Worldwide ¦ You must live in the US.
    US ¦ Remote - US ¦ This role is open to candidates residing in Canada.
    DE ¦ Remote (US time zones) ¦
    DE ¦ Remote - EST hours ¦
    US ¦ Remote, PT ¦
    US ¦ Remote (CST) ¦
    PL ¦ Remote (within 2 hours of Berlin) ¦
    BR ¦ Remote - US business hours ¦
    ZA ¦ Remote (UK hours) ¦
    ES ¦ Remote (London time) ¦
    MX ¦ Remote - Pacific Time ¦
    PT ¦ Remote, UTC-1 to UTC+3 ¦
    PL ¦ Remote - Germany or CET +/- 1 ¦
    DE ¦ Remote (ex-US) ¦
    DE ¦ Worldwide except United States ¦
    DE ¦ Anywhere outside of the USA ¦
    DE ¦ Remote - Europe (excluding UK) ¦
    US ¦ Remote, US (except Colorado) ¦
    US ¦ Remote (not in CA, NY, WA) ¦
    US ¦ Remote (not limited to the US) ¦
    DE ¦ Everywhere but the US ¦
    US ¦ Vancouver - Remote ¦
    CA ¦ Vancouver - Remote ¦
    CO ¦ Remote - CO ¦
    GB ¦ Cambridge ¦
    CA ¦ Remote - US ¦ Canadian applicants are welcome too.
    CA ¦ Remote (United States) ¦ This job is also open in Canada.
    DE ¦ Remote - UK ¦ We can employ people in the UK, Germany and Poland.
    ES ¦ Berlin, Germany ¦ You can join us in Berlin or work remotely from anywhere in the EU.
    GB ¦ New York, NY ¦ We are open to hiring this role in London as well.
    MX ¦ Remote - US ¦ We're happy to hear from candidates across the Americas.
    DE ¦ Remote - US ¦ This role is open globally.
    FR ¦ Remote, Netherlands ¦ Anyone living in the European Union can apply.
    PT ¦ Remote - Spain ¦ Spain is preferred, but Portugal works too.
    IN ¦ Remote - US ¦ Location is flexible: we hire in any country.
    CA ¦ Remote - US ¦ Must be authorized to work in the US or Canada.
    PL ¦ Dublin, Ireland ¦ Remote within EMEA is possible.
    AU ¦ Remote - New Zealand ¦ The successful candidate may live in New Zealand or Australia.
    DE ¦ Remote ¦ Founded in Boston, we now have people in 20 countries.
    DE ¦ Remote ¦ Our investors are based in the US.
    DE ¦ Remote ¦ Employees residing in the United States are eligible for our health plan.
    DE ¦ Remote ¦ You will sell to hospitals located in the United States.
    DE ¦ Remote ¦ Applicants in the US have rights under federal law.
    DE ¦ Remote ¦ Our product is available in the US only.
    DE ¦ Remote ¦ Health cover (US only) and a home office budget.
    DE ¦ Remote ¦ We are headquartered in Toronto and work from all over.
    DE ¦ Remote ¦ The team you'll join is mostly based in Brazil.
    DE ¦ Remote ¦ You should be able to work in US Pacific hours.
    DE ¦ Remote ¦ Must be located within 4 hours of UK time.
    BR ¦ Remote ¦ You must be based in a time zone close to New York.
    CO ¦ Remote ¦ Candidates must reside in the Eastern or Central time zone.
    DE ¦ Remote ¦ You can live anywhere apart from China.
    DE ¦ Remote ¦ We are not hiring in the US for this position.
    DE ¦ Remote ¦ Open to non-US candidates only.
    DE ¦ Remote ¦ US residents are not eligible for this role.
    DE ¦ Remote ¦ Being based in the US is not required.
    DE ¦ Remote ¦ It is a bonus to be located in Canada.
    DE ¦ Remote (Americas or Europe time zones) ¦
    DE ¦ Remote - EST overlap ¦
    BR ¦ Remote, Eastern Time ¦
    CA ¦ Remote (PST/MST) ¦
    ES ¦ Remote (Berlin ±3h) ¦
    DE ¦ Remote - working New York hours ¦
    US ¦ Remote, CT ¦
    DE ¦ Remote (IST) ¦
    DE ¦ Remote: global, excl. US ¦
    DE ¦ Remote (No US) ¦
    BR ¦ International (non-U.S.) ¦
    DE ¦ Remote - outside North America ¦
    US ¦ Remote - USA except Hawaii and Alaska ¦
    DE ¦ Remote EMEA, not UK ¦
    DE ¦ Various ¦
    DE ¦ TBD ¦
    DE ¦ See job description ¦
    DE ¦ ¦ We were founded in Austin, Texas.
    CA ¦ Remote - US ¦ Folks in Canada are encouraged to apply.
    DE ¦ Remote - France ¦ We would gladly consider someone in Germany or Belgium.
    IE ¦ London, UK ¦ Can also be done from our Dublin office.
    BR ¦ Remote - Mexico ¦ The position is available throughout LATAM.
    DE ¦ Remote - US ¦ We don't mind where in the world you live.
    DE ¦ Remote - US ¦ International applicants welcome.
    PL ¦ Remote - UK ¦ Where: UK or EU
    ZA ¦ Remote - UK ¦ We hire in over 40 countries.
    CA ¦ Seattle, WA ¦ We'll also look at candidates in Toronto or Montreal.
    DE ¦ Remote, Austria ¦ Du kannst von überall in Deutschland oder Österreich arbeiten.
    ES ¦ Remote - Portugal ¦ Work from Portugal, Spain or Italy.
    DE ¦ Remote - Sweden ¦ This role is not limited to Sweden.
    DE ¦ Remote ¦ We're a US-based startup with a global team.
    DE ¦ Remote ¦ Our company is registered in the UK.
    DE ¦ Remote ¦ People based in the US can add_channels in our commuter plan.
    DE ¦ Remote ¦ Your manager is based in Chicago.
    DE ¦ Remote ¦ You'll coach nurses who live in Canada.
    DE ¦ Remote ¦ Data must reside in the US.
    DE ¦ Remote ¦ Candidates in Colorado may remove their age from their CV.
    DE ¦ Remote ¦ You need to be online in US afternoons.
    MX ¦ Remote ¦ You must work from a US-compatible time zone.
    PT ¦ Remote ¦ Applicants must be located in or near the UK time zone.
    DE ¦ Remote ¦ We hire everywhere except the US and Canada.
    DE ¦ Remote ¦ You cannot be located in the United States.
    DE ¦ Remote (US EST) ¦
    AR ¦ Remote - Central Time ¦
    GB ¦ Remote (CET) ¦
    DE ¦ Remote, Singapore business hours ¦
    PL ¦ Remote | +/- 2 hours from Lisbon ¦
    DE ¦ Remote - all countries except USA ¦
    DE ¦ Outside US ¦
    CA ¦ Americas (non-US) ¦
    US ¦ US Remote, not NYC ¦
    DE ¦ Flexible ¦
    DE ¦ N/A ¦
"""
CLOSED_IN = """
    DE ¦ Remote ¦ Where you'll work: anywhere in the United States
    DE ¦ Remote ¦ You must currently reside in the United States.
    DE ¦ Remote ¦ Must be located in the U.S.
    DE ¦ Remote ¦ This position is only available to residents of Canada.
    DE ¦ Remote ¦ We can only hire in the US and Canada at this time.
    DE ¦ Remote ¦ We are unable to consider applicants outside the United States.
    DE ¦ Remote ¦ Candidates outside of Australia will not be considered.
    DE ¦ Remote ¦ Only candidates based in India will be considered.
    DE ¦ Remote ¦ This is a US-based role.
    DE ¦ Remote ¦ This is a remote role (US only).
    DE ¦ Remote ¦ UK residents only.
    DE ¦ Remote ¦ You must be a US resident.
    DE ¦ Remote ¦ You must be legally authorized to work in the United States.
    DE ¦ Remote ¦ This role reports to the CTO and is remote within Mexico.
    DE ¦ Remote ¦ We are looking for an analyst based in Colombia.
    DE ¦ Remote ¦ You can work from anywhere in the US.
    DE ¦ Remote ¦ You must live in one of these countries:\\nBrazil\\nChile
    DE ¦ Remote ¦ This role is restricted to applicants in the Philippines.
    DE ¦ Remote ¦ Applicants are required to live in Texas or Ohio.
    DE ¦ Remote ¦ Location: Remote, United States
    DE ¦ Remote ¦ Hiring locations: US, Canada
    US ¦ Remote ¦ Wohnsitz in Deutschland ist erforderlich.
    DE ¦ Remote (EST) ¦ You must live in the US.
    DE ¦ Remote - Europe ¦ You must be based in Spain or Portugal.
    US ¦ Remote ¦ You can be based anywhere except the United States.
    US ¦ Remote ¦ This role is not open to candidates in the United States.
    US ¦ Remote ¦ You must be based outside the US.
    FR ¦ Remote ¦ You can live anywhere in Europe except France.
    DE ¦ Remote - US ¦ Our customers are located in Germany and France.
    DE ¦ Remote - US ¦ We have offices in Berlin and London.
    DE ¦ Remote - US ¦ You can work from anywhere for up to 30 days a year.
    DE ¦ Remote - US ¦ Applications from other countries will not be considered.
    DE ¦ Austin, TX ¦ This role is on-site. We hire worldwide.
    DE ¦ ¦ Job location: Austin, Texas
    DE ¦ ¦ The position is located in Toronto, Canada.
    DE ¦ ¦ You will be based in our Chicago office.
    DE ¦ ¦ Location\\nLeeds, UK
    DE ¦ ¦ This is an on-site role in Phoenix, AZ.
    DE ¦ ¦ You will work at our warehouse in Memphis, TN.
    US ¦ Remote, non-US ¦
    US ¦ Anywhere but USA ¦
    US ¦ Worldwide (except the United States) ¦
    US ¦ Remote - any country other than USA ¦
    GB ¦ Remote - Europe (excluding UK) ¦
    DE ¦ Remote - US (EST hours) ¦
    DE ¦ San Pedro de Atacama, CL ¦
    DE ¦ Vancouver - Remote ¦
    DE ¦ Remote - CO ¦
    DE ¦ Remote ¦ Candidates must live in the continental United States.
    DE ¦ Remote ¦ We only hire in Canada.
    DE ¦ Remote ¦ This is a remote position within the United Kingdom.
    DE ¦ Remote ¦ You have to be physically located in Australia.
    DE ¦ Remote ¦ Open to US residents only.
    DE ¦ Remote ¦ Residency in Mexico is required.
    DE ¦ Remote ¦ We do not accept applications from outside the US.
    DE ¦ Remote ¦ Remote within the USA.
    DE ¦ Remote ¦ This job is for people who live in India.
    DE ¦ Remote ¦ To be eligible, you must be a resident of Canada.
    DE ¦ Remote ¦ At this time we are only considering candidates in the US.
    DE ¦ Remote ¦ This role requires you to be based in Japan.
    DE ¦ Remote ¦ You must reside in the U.S.; we cannot sponsor visas.
    DE ¦ Remote ¦ You must be based in the US and be able to travel monthly.
    DE ¦ Remote ¦ Country: United States
    DE ¦ Remote ¦ This position is limited to the United States.
    DE ¦ ¦ Based in our Manchester, UK office, you will own reporting.
    DE ¦ ¦ Office: Singapore
    DE ¦ ¦ The job is in Calgary, Alberta.
    DE ¦ ¦ Join our team in Nashville, TN as an analyst.
    US ¦ Remote (No US) ¦
    US ¦ International (non-U.S.) ¦
    US ¦ Remote - outside North America ¦
    US ¦ Remote: global, excl. US ¦
    GB ¦ Remote EMEA, not UK ¦
    US ¦ Remote ¦ Open to non-US candidates only.
    US ¦ Remote ¦ We are not hiring in the US for this position.
    DE ¦ Remote ¦ Applicants need to reside within Australia.
    DE ¦ Remote ¦ This opportunity is exclusively for candidates in Brazil.
    DE ¦ Remote ¦ We're only able to employ people in the UK.
    DE ¦ Remote ¦ Must live in the USA.
    DE ¦ Remote ¦ Canada only.
    DE ¦ Remote ¦ This role is remote (United States).
    DE ¦ Remote ¦ You are based in India.
    DE ¦ Remote ¦ Applicants living outside Canada are not eligible.
    DE ¦ Remote ¦ US residency is required.
    DE ¦ Remote ¦ The role must be performed in the United States.
    DE ¦ ¦ Location: Lyon, France
    DE ¦ ¦ This position is at our clinic in Tucson, Arizona.
    DE ¦ ¦ You'll be working on site in Leeds.
    DE ¦ Remote - US ¦ You will grow our business in Germany.
    DE ¦ Austin, TX ¦ This role supports customers across Europe.
    US ¦ Remote - all countries except USA ¦
    US ¦ Outside US ¦
    US ¦ Americas (non-US) ¦
    US ¦ Remote ¦ We hire everywhere except the US and Canada.
    US ¦ Remote ¦ You cannot be located in the United States.
"""


@pytest.mark.parametrize(("country", "location", "text"), rows(OPEN_IN))
def test_a_job_that_may_be_open_in_the_country_passes(country, location, text):
    assert rejection(location, text, countries=(country,)) is None


@pytest.mark.parametrize(("country", "location", "text"), rows(CLOSED_IN))
def test_a_job_that_is_not_open_in_the_country_is_filtered_with_the_words(country, location, text):
    assert rejection(location, text, countries=(country,)) not in (None, 'countries: ""')


@pytest.mark.parametrize(
    ("title", "location", "passes"),
    [
        ("Backend Engineer - India", "Remote", False),
        ("Backend Engineer - India", "", False),
        ("Designer (Brazil)", "Remote", False),
        ("Analyst (US only)", "Remote", False),
        ("Backend Engineer - India", "Berlin", True),
        ("Account Executive, France", "Remote", True),
        ("Analyst (US hours)", "Remote", True),
        ("Engineer, IT", "Remote", True),
        ("Engineer (non-US)", "Remote", True),
    ],
)
def test_a_country_in_the_title(title, location, passes):
    assert (rejection(location, title=title, countries=("DE",)) is None) is passes


MAY_BE_REMOTE = """
    We build reports.
    We also accept fully remote applicants.
    You can work from home full time.
    You may work remotely or from our office.
    This role is hybrid, but we are open to remote for the right person.
    This role is on-site or remote.
    Remote work is possible.
    This is a work-from-home position.
    Work model: remote
    This role is remote, with quarterly trips to our office.
    This position is eligible for remote work. Our office staff come in three days a week.
    Employees who live near an office come in three days a week.
    If you live in Denver, you will be on site two days a week.
    Some roles are on-site five days a week.
    You will be on site for your first two weeks.
    We have an on-site gym and free parking.
    The last interview is in person.
    You will travel on site to customers.
    Lunch is served in the office five days a week.
    You are welcome to use the office 2 days a week.
    You will run our hybrid cloud.
    Experience with hybrid work environments helps.
    There is no requirement to be in the office three days a week.
    This is not an on-site role.
    This role can be remote, or three days a week in our office.
    This is a fully remote position. We have a hybrid work model.
    Not all of our roles are remote.
    Le poste est en full remote.
    Work from our office or from home, as you like.
    Hybrid in Denver or fully remote elsewhere.
    Local candidates work on site three days a week; others are remote.
    No need to come to the office: this job is 100% remote.
    On-site is preferred, though remote is fine.
    We offer remote, hybrid and on-site work.
    You choose between a hybrid schedule and working remotely.
    Remote work is not a problem.
    Telecommuting is permitted.
    This position is not tied to an office and can be remote.
    This is a home-based role with on-site client visits.
    Puesto 100% en remoto.
    Our hybrid work policy does not apply to this remote role.
    Remote is an option for experienced hires.
    Come in three days a week, or stay fully remote.
    This job does not require you to be on site.
    We are remote-first; the office is there if you want it.
    This role is on-site for locals and remote for everyone else.
    In-office, hybrid and remote options are available.
    You won't be remote alone: the whole team works from home.
    This position may be performed virtually.
"""
NOT_REMOTE = """
    This role is not remote.
    This isn't a remote job.
    Remote work is not available for this position.
    This position is not eligible for remote work.
    We do not offer remote work.
    No remote option.
    This job cannot be done remotely.
    Remote candidates will not be considered.
    This is an in-office role.
    This position requires on-site presence.
    You must work on site.
    You will be in the office Monday to Friday.
    This is a hybrid role, with two days a week from home.
    You can work from home two days a week.
    We expect you in our Boston office 3x per week.
    Work arrangement: Hybrid
    This role is on-site. You will look after remote sites.
    This role is on-site. You can work remotely for up to four weeks a year.
    This role is on-site. You will manage remote workers.
    This role is hybrid. We give you a work from home stipend.
    This role is on-site, with occasional remote work.
    Remote: No
    Sorry, no remote applicants.
    Working from home is not an option in this job.
    We are an in-office company and are not open to remote.
    You'll be in the office Tuesday through Thursday.
    Hybrid: 3 days in office, 2 days remote.
    This role is office-based. Enjoy two weeks of remote work every summer.
    The role is on site. Remote Fridays!
    This position is based in our Denver office full time.
    Please note that this job is in person in Omaha.
    Remote work is not offered for this role.
    This role is hybrid: two days a week in Leeds.
    Candidates must commute to our Tampa office daily.
    Homeoffice ist nicht möglich.
    This job is fully in person.
    We can't accommodate remote work for this role.
    Four days in the office, one from home.
    We work on site every day. Perks: 20 remote days a year.
    Remote work isn't possible.
    This is not a work-from-home job.
    This is an on-site position in Boise.
    You will report to our Omaha office every day.
    On-site attendance is required five days per week.
"""


@pytest.mark.parametrize("text", lines(MAY_BE_REMOTE))
def test_a_job_under_a_city_that_may_be_remote_passes(text):
    assert rejection("Denver, CO", text, remote="only") is None


@pytest.mark.parametrize("text", lines(NOT_REMOTE))
def test_a_job_that_says_it_is_not_remote_is_filtered(text):
    assert rejection("Denver, CO", text, remote="only").startswith("remote: ")


@pytest.mark.parametrize(
    ("text", "passes"),
    [
        ("This is a hybrid role in our Boston office.", False),
        ("You are required to be in the office four days a week.", False),
        ("Despite the listing, this role is fully on-site.", False),
        ("We have a hybrid work model.", True),
        ("Our Boston team is in the office three days a week.", True),
        ("You must be on site once a quarter.", True),
        ("You must attend an in-person meeting every year.", True),
        ("This role is not remote in Colorado.", True),
        ("This role is remote. This role is on-site.", True),
    ],
)
def test_only_the_jobs_own_terms_overrule_a_remote_location(text, passes):
    assert (rejection("Remote", text, remote="only") is None) is passes


@pytest.mark.parametrize("wanted", ["only", "or_hybrid", "never"])
@pytest.mark.parametrize(
    ("location", "title", "text", "workplace"),
    [
        ("Spain", "Analyst", "This role is remote.", "onsite"),
        ("Spain", "Analyst", "This role is on-site.", "remote"),
        ("Spain (on-site)", "Analyst (Remote)", "", None),
        ("Remote", "Analyst", "", "onsite"),
    ],
)
def test_a_disagreement_is_unknown(location, title, text, workplace, wanted):
    assert rejection(location, text, title, workplace=workplace, remote=wanted) is None


@pytest.mark.parametrize("location", ["United States", "Denver, CO", "Remote", "Denver, CO (hybrid)", ""])
def test_accepting_hybrid_work_too_ranks_no_job_lower(location):
    job = Job(Posting("1", "Analyst", "", location=location), facts_of(location), utc_now())
    assert check_remote("or_hybrid", job).strength >= check_remote("only", job).strength


def test_a_job_that_is_not_remote_may_still_be_hybrid():
    assert rejection("Denver, CO", "This is not a remote position.", remote="or_hybrid") is None


def test_a_choice_of_office_or_remote_suits_someone_who_wants_an_office():
    assert rejection("Canada", "This role can be in our Toronto office or fully remote.", remote="never") is None
    assert rejection("Canada", "This role is fully remote.", remote="never")


def test_what_the_description_may_change_waits_for_it():
    assert rejection("Remote - US", countries=("CA",), description_pending=True) is None
    assert rejection("", title="Engineer - India", countries=("CA",), description_pending=True) is None
    assert rejection("Austin, TX", "Salary: $40,000 a year", min_pay=60_000, description_pending=True) is None
    assert rejection("Pune, India", countries=("CA",), description_pending=True)


NOT_THE_PAY = """
    Evening shifts pay $2 more per hour.
    Nights earn an additional $6.00 per hour.
    Weekend pay: +$3/hr
    We pay a $4/hour night premium.
    Standby pay is $5.50 an hour.
    Preceptor pay: $1.50 per hour.
    Bilingual staff earn $1.25/hour above the base rate.
    Overtime is paid at $28 per hour.
    Pay increases by $1.00 per hour after 90 days.
    Shift pay of $2.75 per hour applies after 6 pm.
    Certification pay is $2 per hour.
    You earn $15 per hour extra on holidays.
    We pay $500 a month toward your student loans.
    We pay up to $5,250 a year for tuition.
    Competitive pay and a $10,000 retention bonus.
    We pay $75 per day for meals when you travel.
    Per diem of $60 per day.
    Pay includes a $1,200 monthly housing stipend.
    You are paid $200 per week while on call.
    Pay: $2,900 every two weeks.
    Salary: $3,000 twice a month.
    Pay is $2,800 per pay period.
    Compensation: $85 per visit.
    Salary: $22,000 per quarter.
    Our interns earn $20 per hour.
    The state minimum wage is $16.50 per hour, and we pay well above it.
    Third shift gets an added $1.75 an hour.
    Earn up to $10/hr in shift incentives.
    Holiday shifts pay $12 per hour more than weekdays.
    We pay a $20,000 relocation package.
    Pay: $2,700 bi-weekly.
    We pay $18,000 a year of your health premiums.
    Compensation includes $30,000 in RSUs.
    Call-out pay: $150 per day.
    Salary plus $400 per week for being on the rota.
    You will process payroll for staff earning $15 per hour.
    Salary: $35,000 for the six-month contract.
    Salary: competitive, plus London weighting of £4,000 per annum.
    Mileage is paid at $0.67 per mile.
    Nights pay $3.25 an hour above days.
    Float pool nurses receive a $14/hr differential.
    We pay $300 per month for parking.
    Pay raises of $2,000 per year.
    $2,950 paid every other week.
    Training pay is $15 per hour for the first two weeks.
    Average commission: $25,000 - $40,000 a year on top of salary.
    We pay 100% of premiums, worth $21,000 per year.
    Pay: $1,900 per week.
    Pager duty pays $50 per day.
"""


@pytest.mark.parametrize("text", lines(NOT_THE_PAY))
def test_other_money_does_not_fail_the_pay_filter(text):
    assert rejection("Austin, TX", text, min_pay=60_000) is None


PAY = """
    Austin, TX ¦ Pay: $18 per hour, plus $2 more on nights. ¦ 18 18 USD hour
    Austin, TX ¦ Night shift pay is $24 - $28 per hour. ¦ 24 28 USD hour
    Austin, TX ¦ Base pay is $40/hr. Weekends pay an extra $5/hr. ¦ 40 40 USD hour
    Austin, TX ¦ Pay: $21 per hour with overtime available. ¦ 21 21 USD hour
    Praha ¦ Mzda: 60 000 - 80 000 Kč měsíčně ¦ 60000 80000 CZK month
    Oslo ¦ Lønn: 650 000 - 750 000 kr per år ¦ 650000 750000 NOK year
    Copenhagen ¦ Løn: 45.000 - 52.000 kr. om måneden ¦ 45000 52000 DKK month
    Amsterdam ¦ Salaris tussen € 3.500 en € 4.800 bruto per maand ¦ 3500 4800 EUR month
    Madrid ¦ Salario: 30.000 - 36.000 € brutos anuales ¦ 30000 36000 EUR year
    Mexico City ¦ Sueldo: $25,000 a $30,000 mensuales ¦ 25000 30000 MXN month
    Tokyo ¦ 年収 600万円〜900万円 ¦ 6000000 9000000 JPY year
    Seoul ¦ 연봉 5,000만원 ~ 7,000만원 ¦ 50000000 70000000 KRW year
    Shanghai ¦ 月薪 20,000-30,000元 ¦ 20000 30000 CNY month
    Kyiv ¦ Зарплата: 40 000 - 60 000 грн на місяць ¦ 40000 60000 UAH month
    Moscow, Russia ¦ Зарплата от 150 000 до 200 000 руб. в месяц ¦ 150000 200000 RUB month
    Hanoi ¦ Lương: 20 - 30 triệu VNĐ/tháng ¦ 20000000 30000000 VND month
    Jakarta ¦ Gaji Rp 8 - 12 juta per bulan ¦ 8000000 12000000 IDR month
    Bangkok ¦ เงินเดือน 40,000 - 60,000 บาท/เดือน ¦ 40000 60000 THB month
    Athens, Greece ¦ Μισθός 1.400 - 1.800 € το μήνα ¦ 1400 1800 EUR month
    Colombo, Sri Lanka ¦ Salary: Rs. 150,000 - 200,000 per month ¦ 150000 200000 LKR month
    Islamabad ¦ Salary: 80k - 120k PKR/month ¦ 80000 120000 PKR month
    Mumbai ¦ Salary: ₹25,000/- to ₹30,000/- p.m. ¦ 25000 30000 INR month
    Dhaka ¦ Salary: Tk. 40,000 - 50,000 (Monthly) ¦ 40000 50000 BDT month
    Lahore ¦ Salary: 1.5 - 2 lakh per month ¦ 150000 200000 PKR month
    Sofia ¦ Заплата: 3 000 - 4 000 лв. на месец ¦ 3000 4000 BGN month
    Lisbon ¦ Salário entre 1.500€ e 2.000€ mensais ¦ 1500 2000 EUR month
    Lyon ¦ Rémunération : 38-45 k€ brut annuel ¦ 38000 45000 EUR year
    Wien ¦ Gehalt: 3.200 bis 4.000 Euro brutto pro Monat ¦ 3200 4000 EUR month
    Bogotá ¦ Salario: $4.000.000 a $5.500.000 COP mensuales ¦ 4000000 5500000 COP month
    Bratislava ¦ Mzda: 1 800 - 2 400 EUR/mesiac ¦ 1800 2400 EUR month
    Tel Aviv ¦ שכר: 20,000 - 25,000 ₪ לחודש ¦ 20000 25000 ILS month
    Kuala Lumpur ¦ Gaji: RM4,000 - RM6,000 sebulan ¦ 4000 6000 MYR month
    Osaka ¦ 月給 25万円～35万円 ¦ 250000 350000 JPY month
    Delhi ¦ Salary: INR 40k-55k per month in hand ¦ 40000 55000 INR month
    Karachi ¦ Pay: Rs 50,000 – 65,000 monthly ¦ 50000 65000 PKR month
    Jaipur ¦ Salary: Rs 18000-22000 pm ¦ 18000 22000 INR month
    Austin, TX ¦ Minimum salary\\n$90,000\\nMaximum salary\\n$120,000 ¦ 90000 120000 USD year
    Austin, TX ¦ Level\\nMin\\nMid\\nMax\\nII\\n$80,000\\n$95,000\\n$110,000 ¦ 80000 110000 USD year
"""


@pytest.mark.parametrize(("location", "text", "expected"), rows(PAY))
def test_pay(location, text, expected):
    pay = facts_of(location, text).pay
    assert f"{pay.min:.0f} {pay.max:.0f} {pay.currency} {pay.period}" == expected


COUNTRY_OF = """
    Greater Toronto Area ¦ CA
    Greater Boston ¦ US
    Twin Cities ¦ US
    Research Triangle ¦ US
    Ruhrgebiet ¦ DE
    Großraum München ¦ DE
    Randstad ¦ NL
    Washington DC-Baltimore Area ¦ US
    West Midlands ¦ GB
    Metro Manila ¦ PH
    Grande São Paulo ¦ BR
    東京 ¦ JP
    東京都港区 ¦ JP
    서울 ¦ KR
    北京 ¦ CN
    תל אביב ¦ IL
    دبي ¦ AE
    Београд ¦ RS
    Львів, Україна ¦ UA
    กรุงเทพมหานคร ¦ TH
    København ¦ DK
    Wien ¦ AT
    İzmir ¦ TR
    Halifax, CA ¦ CA
    London, ON, CA ¦ CA
    Saskatoon, CA ¦ CA
    Irvine, CA ¦ US
    San Pedro de Atacama, CL ¦ CL
    Greater Seattle Area ¦ US
    Bay Area, CA ¦ US
    Côte d'Azur ¦ FR
    National Capital Region, India ¦ IN
    Greater Sydney ¦ AU
    Tri-State Area ¦ US
    Metropolregion Nürnberg ¦ DE
    South Florida ¦ US
    Kitchener-Waterloo ¦ CA
    Θεσσαλονίκη ¦ GR
    上海市 ¦ CN
    Санкт-Петербург ¦ RU
    القاهرة ¦ EG
    Göteborg ¦ SE
    Warszawa ¦ PL
    Bucureşti ¦ RO
    Hà Nội ¦ VN
    Victoria, BC, CA ¦ CA
    Ottawa, CA ¦ CA
    Regina, CA ¦ CA
    Burlington, ON ¦ CA
    San Jose, CA ¦ US
"""


@pytest.mark.parametrize(("location", "country"), rows(COUNTRY_OF))
def test_the_country_of_a_place(location, country):
    assert facts_of(location).countries == (country,)


@needs_shared
def test_reported_cases():
    cases = map(json.loads, (SHARED / "cases" / "reported.jsonl").read_text(encoding="utf-8").splitlines())
    cases = [case for case in cases if case["kind"].startswith(("place-", "region-", "remote-", "pay-"))]
    wrong = []
    for case in cases:
        given = case["input"]
        posting = given["location"], html_to_text(given.get("description_html", "")), given["title"]
        facts = facts_of(*posting)
        found = {
            "passes": rejection(*posting, **given.get("profile", {})) is None,
            "countries": list(facts.countries),
            "pay": facts.pay and {key: value for key, value in asdict(facts.pay).items() if key != "evidence"},
        }
        if any(found[key] != value for key, value in case["expect"].items()):
            wrong.append((posting, case["expect"], found))
    assert cases
    assert not wrong, "\n".join(map(str, wrong))
