"""Invented postings, model-labelled, on which the filters for countries, remote work and pay must be right."""

import json
from dataclasses import asdict

import pytest

from jobspiders.config.profile import Prefilter, Profile
from jobspiders.items import Posting
from jobspiders.parsing.facts import read_facts
from jobspiders.parsing.skills import Lexicon
from jobspiders.parsing.text import html_to_text
from jobspiders.rules.prefilter import Gates
from tests.support import SHARED, needs_shared

LEXICON = Lexicon.load()


def facts_of(location, text="", title="Analyst", **fields):
    return read_facts(Posting("1", title, "", location=location, **fields), text, LEXICON)


def refusal(location, text="", title="Analyst", *, text_to_come=False, workplace=None, **wanted):
    posting = Posting("1", title, "", location=location, workplace=workplace)
    facts = read_facts(posting, text, LEXICON)
    return Gates(Profile(Prefilter(**wanted))).refusal(posting, facts, text_to_come=text_to_come)


def lines(table):
    return [line.strip().replace("\\n", "\n") for line in table.strip().split("\n")]


def rows(table):
    return [tuple(cell.strip() for cell in line.split("¦")) for line in lines(table)]


OPEN_IN = """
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
"""
CLOSED_IN = """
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
"""


@pytest.mark.parametrize(("country", "location", "text"), rows(OPEN_IN))
def test_a_job_that_may_be_open_in_the_country_passes(country, location, text):
    assert refusal(location, text, countries=(country,)) is None


@pytest.mark.parametrize(("country", "location", "text"), rows(CLOSED_IN))
def test_a_job_that_is_not_open_in_the_country_is_filtered_with_the_words(country, location, text):
    assert refusal(location, text, countries=(country,)) not in (None, 'countries: ""')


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
    assert (refusal(location, title=title, countries=("DE",)) is None) is passes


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
"""


@pytest.mark.parametrize("text", lines(MAY_BE_REMOTE))
def test_a_job_under_a_city_that_may_be_remote_passes(text):
    assert refusal("Denver, CO", text, remote="only") is None


@pytest.mark.parametrize("text", lines(NOT_REMOTE))
def test_a_job_that_says_it_is_not_remote_is_filtered(text):
    assert refusal("Denver, CO", text, remote="only").startswith("remote: ")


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
    assert (refusal("Remote", text, remote="only") is None) is passes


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
    assert refusal(location, text, title, workplace=workplace, remote=wanted) is None


def test_a_job_that_is_not_remote_may_still_be_hybrid():
    assert refusal("Denver, CO", "This is not a remote position.", remote="or_hybrid") is None


def test_a_choice_of_office_or_remote_suits_someone_who_wants_an_office():
    assert refusal("Canada", "This role can be in our Toronto office or fully remote.", remote="never") is None
    assert refusal("Canada", "This role is fully remote.", remote="never")


def test_what_the_description_may_change_waits_for_it():
    assert refusal("Remote - US", countries=("CA",), text_to_come=True) is None
    assert refusal("", title="Engineer - India", countries=("CA",), text_to_come=True) is None
    assert refusal("Austin, TX", "Salary: $40,000 a year", min_pay=60_000, text_to_come=True) is None
    assert refusal("Pune, India", countries=("CA",), text_to_come=True)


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
"""


@pytest.mark.parametrize("text", lines(NOT_THE_PAY))
def test_other_money_does_not_fail_the_pay_filter(text):
    assert refusal("Austin, TX", text, min_pay=60_000) is None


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
            "passes": refusal(*posting, **given.get("profile", {})) is None,
            "countries": list(facts.countries),
            "pay": facts.pay and {key: value for key, value in asdict(facts.pay).items() if key != "evidence"},
        }
        if any(found[key] != value for key, value in case["expect"].items()):
            wrong.append((posting, case["expect"], found))
    assert cases
    assert not wrong, "\n".join(map(str, wrong))
