"""In a digest, pay and links belong to each posting of a group."""

import re

from jobspiders.items import Pay
from tests.delivery.radar import job, urls

TEXT = "<p>You keep the books.</p>"


def analyst(location, **stated):
    return job("Analyst", location=location, description_html=TEXT, **stated)


def test_pay_stands_with_its_place(mailed, inbox):
    paid, unpaid = analyst("New York, NY", pay=Pay(180_000, None, "USD", "year")), analyst("Hyderabad, India")
    mailed.find([unpaid, paid])
    mailed.deliver()
    [mail] = inbox.mails
    [line] = [line for line in mail.text.splitlines() if "$180" in line]
    assert line.startswith("New York, NY · ") and line.endswith(paid.url)
    assert f"Hyderabad, India: {unpaid.url}" in mail.text
    [line] = [line for line in mail.html.splitlines() if "$180" in line]
    assert paid.url in line and "New York" in line


def test_pay_that_all_places_share_is_shown_once(mailed, inbox):
    mailed.find([analyst(place, pay=Pay(90_000, None, "USD", "year")) for place in ("Boise, ID", "Reno, NV")])
    mailed.deliver()
    assert inbox.mails[0].html.count("$90") == inbox.mails[0].text.count("$90") == 1


def test_no_two_links_have_one_label_and_a_long_list_is_folded(mailed, inbox):
    jobs = [analyst("Remote", countries=(code,)) for code in ("DE", "PL", "ES")]
    jobs += [analyst(f"Shop {n}") for n in range(9)]
    mailed.find(jobs)
    mailed.deliver()
    [mail] = inbox.mails
    labels = re.findall(r'class="go"[^>]*>([^<&]+)', mail.html)
    assert len(set(labels)) == 12
    assert {"Remote, Germany", "Remote, Poland", "Remote, Spain"} < set(labels)
    assert mail.html.partition("<details")[0].count('class="go"') == 4
    assert sorted(mail.links) == urls(jobs)


def test_one_job_listed_twice_in_one_place(mailed, inbox):
    mailed.find([analyst("Boise, ID"), analyst("Boise, ID")])
    mailed.deliver()
    assert re.findall(r'class="go"[^>]*>([^<&]+)', inbox.mails[0].html) == ["Boise, ID", "Boise, ID, posting 2"]
