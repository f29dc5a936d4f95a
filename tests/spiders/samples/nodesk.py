from tests.spiders.driver import Sample, always, html_page

ADVERT = '<li class="ais-Hits-item"><h2><a href="https://school.example">Get hired</a></h2><h3>School</h3></li>'


def card(slug, title):
    return f"""<li class="ais-Hits-item"><h2><a href="/remote-jobs/{slug}/">{title}</a></h2><h3>Quillmark</h3>
<h4>Remote:</h4><h5><a href="/remote-jobs/uk/">UK</a></h5><h4>£50K – £60K</h4></li>"""


SAMPLE = Sample(
    board="https://nodesk.co",
    good=always(
        html_page(ADVERT + card("quillmark-data-engineer", "Data Engineer") + card("quillmark-clerk", "Clerk"))
    ),
    empty=None,
    bad_row=always(card("quillmark-data-engineer", "Data Engineer") + card("quillmark-clerk", "")),
    job_urls=["https://nodesk.co/remote-jobs/quillmark-data-engineer"],
)
