from tests.spiders.driver import stand_in_sample

SAMPLE = stand_in_sample(
    "greenhouse",
    "https://quillmark.example/open?gh_jid={number}",
    "https://boards.greenhouse.io/embed/job_app?token={number}",
)
