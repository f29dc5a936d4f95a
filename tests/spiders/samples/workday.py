from tests.spiders.driver import stand_in_sample

SAMPLE = stand_in_sample(
    "workday",
    "{url}/apply",
    "https://wd5.myworkdaysite.com/en-US/recruiting/quillmark/Campus/details/Analyst_R{number}-1",
)
