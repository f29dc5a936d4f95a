from tests.spiders.driver import stand_in_sample

SAMPLE = stand_in_sample("personio", "https://quillmark.jobs.personio.com/job/{number}?language=de")
