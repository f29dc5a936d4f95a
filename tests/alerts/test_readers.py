from datetime import UTC, datetime

import pytest

from jobspiders.parsing.alerts.links import job_behind
from jobspiders.parsing.alerts.reader import MAX_MAIL_BYTES, read_alert
from jobspiders.spiders.registry import catalogue
from tests.alerts import mails
from tests.alerts.mails import EFINANCIAL, GOOGLE, INDEED, LINKEDIN, STEPSTONE, mail, stepstone_card
from tests.support import SHARED, needs_shared

NOW = datetime(2027, 1, 2, 12, tzinfo=UTC)
JK = "00aa11bb22cc33dd"


def jobs(raw):
    alert = read_alert(raw, NOW)
    assert alert.problem is None
    assert "SECRET" not in repr(alert.postings)
    assert "TOKEN" not in repr(alert.postings)
    return alert.postings


def brief(job):
    day, pay = job.posted_at and f"{job.posted_at:%m-%d}", job.pay and (job.pay.min, job.pay.max, job.pay.currency)
    return " | ".join(str(each) for each in (job.title, job.company, job.location, job.workplace, day, pay) if each)


def captured(name, sender=None):
    path = SHARED / "captures/mail" / name
    part = {"html" if name.endswith("html") else "text": path.read_text(encoding="utf-8")}
    return mail(sender, **part) if sender else path.read_bytes()


CAPTURES = {
    ("linkedin-digest-es.eml", None, "https://www.linkedin.com/jobs/view/4435133534/"): [
        "Senior Frontend Engineer - ZEOS (all genders) | Zalando | Berlín, Alemania",
        "Software Engineer - Frontend Autonomous Air System V&V | Helsing | Berlín",
        "Senior Frontend Engineer (m/w/d) | Octopus Energy | Berlín | hybrid",
        "Software Engineer, Frontend (React, NextJS) - All Genders | Doodle | Berlín | hybrid",
        "Frontend-Developer - Public Sector & Energy (w/m/d) | PwC Deutschland | Berlín",
        "Senior Front-end Engineer (Libra - Legal AI Assistant) (m/f/d) | Wolters Kluwer | Berlín | hybrid",
    ],
    ("linkedin-digest-en.txt", LINKEDIN, "https://www.linkedin.com/jobs/view/4484217216/"): [
        "Senior Backend Application Engineer – Python / AWS / GenAI | Cloudworkz | Germany",
        "Senior AI Engineer | ML6 | Berlin",
        "Staff Backend Engineer Trust & Safety (m/w/d) | AVIV Group | Berlin, Germany",
    ],
    ("indeed-digest-de.txt", INDEED, "https://de.indeed.com/viewjob?jk=2fa08af05d11b93b"): [
        "Tech Lead - Craftnote | Aceve | Berlin | 01-01",
        "Senior Fullstack Engineer- Auth Team | Alpaca | Berlin | 12-26",
        "Founding Engineer (Tech Lead) · Full-Stack, AI-native (m/w/d) | Infinos GmbH | Berlin | 12-25"
        " | (85000.0, 100000.0, 'EUR')",
        "PHP-Entwickler (m/w/d) – Gestalte die Zukunft historischer Zeitdokumente | Bartko & Reher GmbH & Co. KG"
        " | Berlin | 12-30",
        "Machine Learning Intern, Generative SI Applications (m/f/d) - Gigafactory Berlin-Brandenburg | Tesla"
        " | Berlin | 01-01",
        "Senior Site Reliability Engineer (x/f/m) | Doctolib | Berlin | 01-02",
        "Lead Analytics Engineer (F/M/X) | WeMaintain | Berlin | 12-26 | (80000.0, 105000.0, 'EUR')",
        "Senior Data Engineer (all genders) | Zalando | Berlin | 01-01",
    ],
    ("stepstone-digest.eml", None, "https://www.stepstone.de/jobs?what=senior+consultant+als+change+manager+assure"): [
        "Senior Consultant als Change Manager (m/w/… | Assure Consulting GmbH"
        " | Frankfurt am Main, Köln, Düsseldorf, München, Berlin | hybrid | 07-30",
        "Engineering Manager (m/w/d) | Thyssenkrupp Nucera | Dortmund | hybrid | 07-28",
        "Engineering Manager - Assistance | N26 GmbH | Berlin | 07-27",
        "Engineering Manager (m/w/d) | finanzen.net zero GmbH | Karlsruhe, Frankfurt, Berlin, München | hybrid | 07-25",
        "Engineering Manager Web-Entwicklung – Team… | Interhome Group | Freiburg im Breisgau, Berlin | hybrid | 07-03",
        "Engineering Manager (m/w/d) INNSIDE by Mel… | INNSIDE by Meliá München Parkstadt Schwabing | München | 07-19",
        "Engineering Manager (m/f/d) | SuperX GmbH | Berlin | hybrid | 07-31",
        "Engineering Manager, Integrations | Parity Technologies Deutschland GmbH | Berlin, Germany | 07-30",
        "Engineering Manager Tooling | Parity Technologies Deutschland GmbH | Berlin, Germany | 07-21",
        "Engineering Manager (f/m/x) | exmox GmbH | Hamburg | hybrid | 07-21",
    ],
    ("stepstone-single.eml", None, "https://www.stepstone.de/jobs?what=engineering+manager+integrations+parity"): [
        "Engineering Manager, Integrations | Parity Technologies Deutschland GmbH | Berlin, Germany | 07-30"
    ],
    ("efinancialcareers-single.html", EFINANCIAL, "https://www.efinancialcareers.com/jobs?q=sre+site"): [
        "SRE - Site Reliability Engineer - VP | DWS Group | Pune, India"
    ],
    ("google-single-de.eml", None, "https://www.google.de/search?q=PLM+Hamburg&ibp=htl;jobs#fpstate=tldetail"): [
        "PLM Dokumenten- und Prozessmanager (m/w/d) – Aufbau & Strukturierung. Job in Pinneberg Move Collective Jobs"
        " | engineering-partner | Pinneberg, Deutschland | 09-28"
    ],
}


@needs_shared
@pytest.mark.parametrize(("name", "sender", "first_url"), CAPTURES, ids=[name for name, *_ in CAPTURES])
def test_real_alerts(name, sender, first_url):
    found = jobs(captured(name, sender))
    assert list(map(brief, found)) == CAPTURES[name, sender, first_url]
    assert found[0].url.startswith(first_url)
    assert len({catalogue().id_at(job.url) for job in found}) == len(found)


@needs_shared
def test_stepstones_real_mails_agree_and_its_welcome_is_no_alert():
    [single], digest = jobs(captured("stepstone-single.eml")), jobs(captured("stepstone-digest.eml"))
    assert single.url == digest[7].url
    assert single.personal_url == "https://click.stepstone.de/f/a/LINK017~~/ACCOUNT~/TOKEN"
    assert single.description_html.startswith("<h3>Introduction</h3>")
    assert single.description_html.endswith("office and from home.</p>")
    assert "Upload" not in single.description_html
    assert read_alert(captured("stepstone-no-jobs.eml"), NOW) is None


INDEED_TEXT = f"""Clerk - Nights
Quillmark - Halifax, NS
$30 - $40 an hour
2 days ago
https://ca.indeed.com/pagead/clk/dl?ad=SECRET

Porter
Fern - Hollow - Reno, NV
Estimated $40,000 - $50,000 a year
{mails.indeed_wrapped(f"https://www.indeed.com/rc/clk?jk={JK}&tk=SECRET")}
"""
INDEED_HTML = f"""<h2><a href="https://uk.indeed.com/rc/clk?jk={JK}&tk=SECRET">Porter</a></h2><p>Quillmark</p><p>4.1</p>
<p>Leeds</p><p><a href="https://uk.indeed.com/rc/clk?jk={JK}&tk=SECRET2">View job</a></p>"""
EFINANCIAL_TEXT = """Jobs for you

Risk Analyst
Quillmark
London, United Kingdom
£80k - £100k
Apply now: https://www.efinancialcareers.com/jobs-UK-London-Risk_Analyst.id2301?token=SECRET

Quant
Fernhollow
Singapore
Apply now: https://www.efinancialcareers.com/jobs-Singapore-Quant.id2302?token=SECRET
"""
GOOGLE_HTML = mails.google_card("aB1%3D%3D", "Q", "Analyst", "Quillmark", "Reno, NV", day="Dec 30") + mails.google_card(
    "Ab1%3D%3D", "Clerk", "Fernhollow", "Tulsa, OK", day="Jan 1"
)


@pytest.mark.parametrize(
    ("raw", "expected"),
    [
        (mails.linkedin(1, 2), ["Analyst 1 | Quillmark | Leeds", "Analyst 2 | Quillmark | Leeds"]),
        (
            mail(INDEED, INDEED_TEXT),
            [
                "Clerk - Nights | Quillmark | Halifax, NS | 12-31 | (30.0, 40.0, 'CAD')",
                "Porter | Fern - Hollow | Reno, NV",
            ],
        ),
        (mail("donotreply@match.indeed.com", html=INDEED_HTML), ["Porter | Quillmark | Leeds"]),
        (
            mail(STEPSTONE, html=stepstone_card("Dis\u00adponent", alts=("Unternehmen", "Ort"))),
            ["Disponent | Quillmark GmbH | Köln, Bonn | 12-31 | (50000.0, 60000.0, 'EUR')"],
        ),
        (
            mail(STEPSTONE, html=stepstone_card("Disponent", pay="50.000 - 60.000 €/Jahr (geschätzt)")),
            ["Disponent | Quillmark GmbH | Köln, Bonn | 12-31"],
        ),
        (
            mail(EFINANCIAL, EFINANCIAL_TEXT),
            [
                "Risk Analyst | Quillmark | London, United Kingdom | (80000.0, 100000.0, 'GBP')",
                "Quant | Fernhollow | Singapore",
            ],
        ),
        (
            mail(GOOGLE, html=GOOGLE_HTML),
            ["Analyst | Quillmark | Reno, NV | 12-30", "Clerk | Fernhollow | Tulsa, OK | 01-01"],
        ),
    ],
    ids=["linkedin", "indeed", "indeed-html", "stepstone-german", "stepstone-estimate", "efinancialcareers", "google"],
)
def test_made_up_alerts(raw, expected):
    found = jobs(raw)
    assert list(map(brief, found)) == expected
    assert len({catalogue().id_at(job.url) for job in found}) == len(found)


def test_titles_that_are_cut_alike_stay_two_jobs_whatever_their_links():
    def urls(link):
        cards = (stepstone_card("Senior Entwickler Backend ...", teaser, link=link) for teaser in ("Java...", "Go..."))
        return [job.url for job in jobs(mail(STEPSTONE, html="".join(cards)))]

    assert len(set(urls(1))) == 2
    assert urls(1) == urls(2)


@pytest.mark.parametrize(
    ("link", "clean", "other"),
    [
        (
            "https://www.linkedin.com/comm/jobs/view/4100/?otpToken=" + "x" * 50 + "&lipi=" + "x" * 5000,
            "https://www.linkedin.com/jobs/view/4100/",
            "https://de.linkedin.com/jobs/view/analyst-2027-at-quillmark-4100?refId=1",
        ),
        (
            mails.indeed_wrapped(f"https://de.indeed.com/rc/clk/dl?from=ja&jk={JK}&tk=SECRET"),
            f"https://de.indeed.com/viewjob?jk={JK}",
            f"https://www.indeed.co.uk/jobs?q=clerk&vjk={JK}",
        ),
        (
            "https://www.stepstone.de/stellenangebote--Koch-Bonn-Quillmark--912-inline.html?magicLink=SECRET",
            "https://www.stepstone.de/stellenangebote--Koch-Bonn-Quillmark--912-inline.html",
            "https://www.stepstone.de/stellenangebote--Chefkoch--912.html",
        ),
        (
            "https://www.efinancialcareers.com/jobs-UK-Quant.id77;session=SECRET?t=SECRET",
            "https://www.efinancialcareers.com/jobs-UK-Quant.id77",
            "https://www.efinancialcareers.co.uk/jobs-United_Kingdom-Quant.id77",
        ),
    ],
    ids=["linkedin", "indeed", "stepstone", "efinancialcareers"],
)
def test_a_jobs_links_come_to_one_id(link, clean, other):
    assert job_behind(link).url == clean
    assert catalogue().id_at(clean) == catalogue().id_at(other)


@pytest.mark.parametrize(
    "link",
    [
        "https://www.linkedin.com/job-alert-email-unsubscribe?savedSearchId=1",
        f"https://indeed.com.quillmark.example/viewjob?jk={JK}",
        "https://cts.indeed.com/v3/not-packed/x",
        mails.indeed_wrapped("x" * 10**6),
        "javascript:alert(1)",
    ],
    ids=range(5),
)
def test_links_to_no_job(link):
    assert job_behind(link) is None


@pytest.mark.parametrize(
    "raw",
    [
        mails.linkedin(1).replace(b"jobalerts-noreply@linkedin.com", b"friend@example.org"),
        mails.linkedin(1).replace(b"@linkedin.com", b"@linkedin.com.example.org"),
        mail("Google <notify-noreply@google.com>", "Your storage is full."),
        mail(EFINANCIAL, "This week: bonuses, and the jobs that pay them."),
        b"\x00\xff",
    ],
    ids=range(5),
)
def test_other_mail_is_ignored(raw):
    assert read_alert(raw, NOW) is None


@pytest.mark.parametrize(
    ("raw", "kept", "problem"),
    [
        *((mail(each, "A new look"), 0, "no job was found") for each in (LINKEDIN, INDEED, STEPSTONE, GOOGLE)),
        (mail(EFINANCIAL, "A new look\nUnsubscribe from daily job alerts"), 0, "no job was found"),
        (mail(INDEED, f"{INDEED_TEXT}\nNew: https://indeed.com/viewjob?jk={'f' * 16}"), 2, "1 of its jobs could not"),
        (mails.linkedin(1) + b"x" * MAX_MAIL_BYTES, 0, "larger than the limit of 2 MB"),
        (mails.linkedin(1).replace(b"utf-8", b"no-such"), 0, "damaged"),
    ],
    ids=range(8),
)
def test_an_alert_that_is_not_read_in_full_is_reported(raw, kept, problem):
    alert = read_alert(raw, NOW)
    assert len(alert.postings) == kept
    assert problem in alert.problem
