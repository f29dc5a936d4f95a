from tests.spiders.driver import Sample, always

ROWS = [
    {"id": "MTIzIDE", "title": "Infirmier", "employer": {"name": "Clinique Plume"}, "locationMap": {"FR": ["FRK26"]}},
    {"id": "MTIZIDE", "title": "Nurse", "employer": {"name": "Fernhollow"}, "locationMap": {"EL": []}},
]
SAMPLE = Sample(
    board="https://europa.eu/eures/portal/jv-se/search?keywordsEverywhere=infirmier&locationCodes=frk",
    good=always({"numberRecords": 2, "jvs": ROWS}),
    empty=always({"numberRecords": 0, "jvs": []}),
    bad_row=always({"numberRecords": 2, "jvs": [ROWS[0], None]}),
    job_urls=["https://europa.eu/eures/portal/jv-se/jv-details/MTIzIDE?lang=fr"],
)
