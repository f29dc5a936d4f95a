from tests.spiders.driver import Sample, always, html_page

SUMMARIES = """<script type="application/ld&#x2B;json">{"@context": "https://schema.org",
"@graph": [{"@type": "ItemList", "itemListElement": [
{"url": "https://builtin.com/job/data-engineer/7001", "description": "Keep latency < 5 ms."}]}]}
</script>"""


def card(number, title):
    return f"""<div data-id="job-card"><a data-id="company-title">Quillmark</a>
<a data-id="job-card-title" href="/job/data-engineer/{number}">{title}</a>
<div><i class="fa-house-building"></i></div><span>Remote or Hybrid</span>
<div><i class="fa-location-dot"></i></div>
<div><span data-bs-title="&lt;div>Reno, NV, USA&lt;/div>&lt;div>Cork, IRL&lt;/div>">2 Locations</span></div>
<div><i class="fa-sack-dollar"></i></div><span>90K-120K Annually</span></div>"""


SAMPLE = Sample(
    board="https://builtin.com/jobs/remote",
    good=always(html_page(SUMMARIES + card(7001, "Data Engineer") + card(7002, "Dispatcher"))),
    empty=None,
    bad_row=always(card(7001, "Data Engineer") + card(7002, "")),
    job_urls=["https://builtin.com/job/renamed/7001"],
)
