from tests.spiders.driver import Sample, always, routes

FIRST = """<item><title>Quillmark: Engineer: Data</title><region>Anywhere in the World</region><state>Ohio</state>
<country>🇹🇹 Trinidad and Tobago, 🇨🇦 Canada, and 🇮🇪 Ireland</country><type>Contract</type>
<description>&lt;p&gt;Move freight data.&lt;/p&gt;</description><pubDate>Fri, 01 Jan 2027 00:00:00 +0000</pubDate>
<expires_at>Mon, 01 Feb 2027 00:00:00 +0000</expires_at>
<link>https://weworkremotely.com/remote-jobs/quillmark-engineer-data</link></item>"""
SECOND = """<item><title>Fernhollow: Designer</title>
<link>https://weworkremotely.com/remote-jobs/fernhollow-designer</link></item>"""


def feed(*items):
    return f'<?xml version="1.0"?><rss version="2.0"><channel><title>Jobs</title>{"".join(items)}</channel></rss>'


SAMPLE = Sample(
    board="https://weworkremotely.com",
    good=routes({"/remote-jobs.rss": feed(FIRST), "remote-design-jobs": feed(SECOND), "/categories/": feed()}),
    empty=always(feed()),
    bad_row=always(feed(FIRST, SECOND.replace("Fernhollow: Designer", ""))),
    job_urls=["https://weworkremotely.com/listings/quillmark-engineer-data"],
)
