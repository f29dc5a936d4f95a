import json

from tests.spiders.driver import Reply, Sample

CITY = {"location_type": 3, "en_name": "Dublin", "parent": {"location_type": 1, "en_name": "Ireland"}}
ROWS = [
    {"id": f"700000000000000000{n}", "title": "Data Engineer", "description": "Move data.", "city_info": CITY}
    for n in (1, 2)
]


def site(rows):
    def answer(request):
        if request.headers.get("website-path") != b"tiktok":
            return Reply(status=400)
        start = json.loads(request.body)["offset"]
        return {"code": 0, "data": {"job_post_list": rows[start : start + 100], "count": len(rows)}}

    return answer


SAMPLE = Sample(
    board="https://lifeattiktok.com/search",
    good=site(ROWS),
    empty=site([]),
    bad_row=site([ROWS[0], ROWS[1] | {"title": None}]),
    job_urls=["https://careers.tiktok.com/position/7000000000000000001/detail"],
)
