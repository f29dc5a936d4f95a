"""Made-up alerts, in the senders' layouts. Every personal token is the word SECRET."""

import base64
import gzip
import json
import zlib
from email.message import EmailMessage
from html import escape

LINKEDIN = "LinkedIn Job Alerts <jobalerts-noreply@linkedin.com>"
INDEED = "Indeed <donotreply@jobalert.indeed.com>"
STEPSTONE = "Stepstone <info@jobagent.stepstone.de>"
EFINANCIAL = "eFinancialCareers <emails@efinancialcareers.com>"
GOOGLE = "Job Alerts from Google <notify-noreply@google.com>"


def mail(sender, text=None, html=None, subject="For you"):
    message = EmailMessage()
    message["From"], message["Subject"], message["Date"] = sender, subject, "Sat, 02 Jan 2027 08:00:00 +0000"
    message.set_content(text or html, subtype="plain" if text else "html")
    if text and html:
        message.add_alternative(html, subtype="html")
    return message.as_bytes()


def linkedin(*ids):
    link = "https://www.linkedin.com/comm/jobs/view/{}/?otpToken=SECRET"
    cards = (f"Analyst {each}\nQuillmark\nLeeds\n\nActively hiring\nView job: {link.format(each)}\n" for each in ids)
    return mail(LINKEDIN, "Your job alert\nNew jobs match.\n\n" + "\n---------\n\n".join(cards))


def stepstone_card(title, teaser="Wir suchen...", pay="50.000 - 60.000 €/Jahr", alts=("company", "location"), link=1):
    values = zip((*alts, "time", "salary"), ("Quillmark GmbH", "Köln, Bonn, Es...", "Vollzeit", pay), strict=True)
    head = f'<strong style="font-size:18px">{title}</strong>'
    head = f'<a href="https://click.stepstone.de/f/a/SECRET{link}">{head}</a>' if link else head
    rows = "".join(f'<div><img alt="{alt}"><span>{value}</span></div>' for alt, value in values)
    return f"<div>{head}</div>{rows}<div>{teaser}</div><div>vor 2 Tagen</div>"


def stepstone_single(title):
    button = '<div><a href="https://click.stepstone.de/f/a/SECRET9">Ich bin interessiert</a></div>'
    text = "<h2>Aufgaben</h2><p>Du planst &lt;Touren&gt;. https://click.stepstone.de/f/a/SECRET8</p>"
    return mail(STEPSTONE, html=stepstone_card(title, teaser="", link=None) + button + text + button)


def packed(data):
    return base64.urlsafe_b64encode(data).decode().rstrip("=")


def indeed_wrapped(url):
    return f"https://cts.indeed.com/v3/{packed(gzip.compress(json.dumps({'u': url}).encode(), mtime=0))}/SECRET"


def google_card(doc_id, *cells, day):
    target = f"https://www.google.com/search?q=analyst&ibp=htl;jobs&clksrc=SECRET#htivrt=jobs&htidocid={doc_id}"
    link = f"https://notifications.googleapis.com/email/redirect?t=SECRET&r={packed(zlib.compress(target.encode()))}"
    labels = f'<img alt="Time icon"><span>{day}</span><img alt="Work icon"><span>Full-time</span>'
    return f'<a href="{escape(link)}">{"".join(f"<div>{cell}</div>" for cell in (*cells, "via Portal", labels))}</a>'
