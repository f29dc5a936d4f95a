from tests.spiders.driver import stand_in_sample

SAMPLE = stand_in_sample("workable", "{url}")
