from w3lib.url import url_query_parameter

from tests.spiders.driver import Reply, Sample, always

SITE = "https://jobs.quillmark.example"


def item(number, title="Dispatcher", text="Dispatcher"):
    return f"""<item><title>{title} (Leeds, GB)</title><link>{SITE}/job/Leeds-Role/{number}/</link>
<g:location>Leeds, GB</g:location><g:expiration_date>2027-02-01</g:expiration_date>
<description>{text}</description></item>"""


def feed(*items):
    return always(f'<rss xmlns:g="http://base.google.com/ns/1.0"><channel>{"".join(items)}</channel></rss>')


def site_without_feed(size, layout):
    def answer(request):
        if "/job/" in request.url:
            return '<html><span itemprop="description">Move data.</span></html>'
        if "sitemal" in request.url:
            return Reply(status=302, headers={"Location": "/errorpage/"})
        numbers = range(size)[int(url_query_parameter(request.url, "startrow")) :][:25]
        links = [f'<a class="jobTitle-link" href="/job/Role/{1300000000 + 100 * n}/">Dispatcher</a>' for n in numbers]
        if "tile-search" in request.url:
            tiles = (f'<li class="job-tile" data-url="{n}">{link}</li>' for n, link in zip(numbers, links, strict=True))
            return "<!DOCTYPE html>\n" + ("".join(tiles) if layout == "tiles" else "")
        rows = "".join(f'<tr class="data-row"><td>{link}</td></tr>' for link in links)
        table = f'<span class="paginationLabel"><b>1 – 25</b> von <b>{size}</b></span><table>{rows}</table>'
        return f"<html>{table if layout == 'table' else ''}</html>"

    return answer


FIRST = item(1300703100, "Data Engineer", "&lt;p&gt;Move data.&lt;img src='data:image/png;base64,AAAA'&gt;&lt;/p&gt;")
SAMPLE = Sample(
    board=f"{SITE}/search/?q=",
    good=feed(FIRST, item(1300703200)),
    empty=feed(),
    bad_row=feed(FIRST, item(1300703200, "")),
    job_urls=[f"{SITE}/Freight/job/Another-Title-2027/1300703100?ats=successfactors"],
)
