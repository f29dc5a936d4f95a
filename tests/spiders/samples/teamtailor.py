from tests.spiders.driver import Sample, always

SITE = "https://quillmark.teamtailor.com"
FIELDS = """<description>&lt;p&gt;Move freight data.&lt;/p&gt;</description>
<pubDate>Fri, 01 Jan 2027 09:00:00 +0100</pubDate><remoteStatus>fully</remoteStatus><tt:department>Data</tt:department>
<tt:locations><tt:location><tt:name>HQ</tt:name><tt:city>Lund</tt:city><tt:country>Sweden</tt:country></tt:location>
<tt:location><tt:name>Cork</tt:name><tt:city/><tt:country>Ireland</tt:country></tt:location></tt:locations>"""


def item(number, title="Dispatcher", fields=""):
    return f"<item><title>{title}</title><link>{SITE}/jobs/{number}-a-job</link>{fields}</item>"


def feed(*items):
    channel = f"<channel><title>Quillmark AB</title>{''.join(items)}</channel>"
    return f'<rss version="2.0" xmlns:tt="https://teamtailor.com/locations">{channel}</rss>'


FIRST = item(8100, "Data Engineer", FIELDS)
SAMPLE = Sample(
    board=f"{SITE}/jobs",
    good=always(feed(FIRST, item(8101, fields="<remoteStatus>none</remoteStatus>"))),
    empty=always(feed()),
    bad_row=always(feed(FIRST, item(8101, ""))),
    job_urls=[f"{SITE}/en-GB/jobs/8100-another-title/applications/new"],
)
