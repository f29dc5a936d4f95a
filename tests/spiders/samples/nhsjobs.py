from tests.spiders.driver import Sample, always, html_page, routes


def row(number, title="Staff Nurse"):
    return (
        f"<vacancyDetails><reference>C0001-27-{number}</reference><title>{title}</title>"
        "<description>Join our ward...</description><employer>Fernhollow NHS Trust</employer><type>Permanent</type>"
        "<salary>£31049.00 to £37796.00</salary><closeDate>2027-02-01</closeDate>"
        "<postDate>2027-01-02T12:18:24.800841778</postDate>"
        "<locations><location>Leeds, LS1 1AA</location></locations></vacancyDetails>"
    )


def feed(rows, pages=1):
    return f"<?xml version='1.0' encoding='UTF-8'?><nhsJobs>{rows}<totalPages>{pages}</totalPages></nhsJobs>"


ADVERT = html_page('<nav>Menu</nav><main><p>Care for patients.</p><p class="show-mobile">Care for patients.</p></main>')
SAMPLE = Sample(
    board="https://www.jobs.nhs.uk/candidate/search/results?keyword=nurse",
    good=routes({"page=1": feed(row(1), 2), "page=2": feed(row(2), 2), "/jobadvert/": ADVERT}),
    empty=always(feed("", 0)),
    bad_row=always(feed(row(1) + row(2, title=""))),
    job_urls=["https://beta.jobs.nhs.uk/candidate/jobadvert/C0001-27-1"],
)
