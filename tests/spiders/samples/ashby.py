from tests.spiders.driver import stand_in_sample

SAMPLE = stand_in_sample("ashby", "{url}/application", "https://quillmark.example/jobs?ashby_jid={uuid}")
