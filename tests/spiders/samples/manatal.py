from w3lib.url import url_query_parameter

from tests.spiders.driver import Sample

FIRST = {"id": 1, "hash": "QX7031AB", "position_name": "Cook"}


def site(*rows):
    def answer(request):
        number = int(url_query_parameter(request.url, "page"))
        following = f"https://api.manatal.com/jobs/?page={number + 1}" if number < len(rows) else None
        return {"count": len(rows), "next": following, "results": rows[number - 1 : number]}

    return answer


SAMPLE = Sample(
    board="https://www.careers-page.com/quillmark",
    good=site(FIRST, {"id": 2, "hash": "QX7032AB", "position_name": "Dispatcher"}),
    empty=site(),
    bad_row=site(FIRST, {"id": 2, "hash": "QX7032AB"}),
    job_urls=["https://careers-page.com/quillmark/job/QX7031AB/apply"],
)
