from tests.spiders.driver import Sample, always, html_page

ROW = """<a href="/job/quillmark-data-engineer"><h3>Data Engineer</h3>
<p class="truncate">Quillmark · Spanien +2 weitere</p>
<span class="text-accent-search">Vollständig remote</span><span class="text-text-muted">vor 3 Tagen</span></a>"""
FEATURED = """<a href="/job/fernhollow-disponent"><span class="truncate">Fernhollow</span><h3>Disponent</h3>
<span class="text-accent-search">Teilweise remote</span><span class="text-accent-search"> · Nur DE</span></a>"""
CATEGORY = '<a href="/remote-jobs/teilzeit"><h3>Teilzeit</h3></a>'
SAMPLE = Sample(
    board="https://remotely.de/remote-jobs",
    good=always(html_page(ROW + FEATURED + CATEGORY)),
    empty=None,
    bad_row=always(ROW + FEATURED.replace("Disponent", "")),
    job_urls=["https://remotely.de/job/quillmark-data-engineer?utm_source=x"],
)
