from tests.spiders.driver import Sample, always


def row(number, **more):
    place = {"city": "UMEÅ", "country": "Sverige"}
    return {
        "id": str(number),
        "headline": "Kock",
        "employer": {"name": "Fjäder AB"},
        "workplace_address": place,
        **more,
    }


def found(*rows, total=None):
    return {"total": {"value": total or len(rows)}, "hits": rows}


SAMPLE = Sample(
    board="https://arbetsformedlingen.se/platsbanken/annonser?q=kock",
    good=always(found(row(30000001), row(30000002))),
    empty=always(found()),
    bad_row=always(found(row(30000001), None)),
    job_urls=["https://www.arbetsformedlingen.se/platsbanken/annonser/30000001?ref=x"],
)
