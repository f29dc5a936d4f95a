"""The open directory names and writes each ATS's boards in its own way."""

from jobspiders.runner.directory.rows import RowReader

ROWS = {
    "isolved_hire,https://quill.isolvedhire.com/jobs/": "isolved:quill.isolvedhire.com",
    "applicantpro,https://quill.applicantpro.com/jobs/": "isolved:quill.applicantpro.com",
    "hiringthing,https://568.prismhr-hire.com": "hiringthing:568.prismhr-hire.com",
    "hiringthing,https://quill.another-reseller.example": "hiringthing:quill.another-reseller.example",
    "zoho_recruit,https://quill.zohorecruit.eu/jobs/Careers": "zoho:quill.zohorecruit.eu/careers",
    "zoho_recruit,https://jobs.quill.example/jobs/Careers": "zoho:jobs.quill.example/careers",
    "talentbrew,https://careers.quill.example": "talentbrew:careers.quill.example",
    "manatal,https://www.careers-page.com/quill-2": "manatal:quill-2",
    "adp_myjobs,https://myjobs.adp.com/quill/cx": "adpmyjobs:quill",
    "clearcompany,https://apply.clearcompany.com/quill": "hrmdirect:quill",
    "peopleadmin,https://quill.peopleadmin.com": "peopleadmin:quill.peopleadmin.com",
    "peopleadmin,https://jobs.quill.example": "peopleadmin:jobs.quill.example",
    "pageup,https://careers.pageuppeople.com/9917/cw/en-us": "pageup:9917/cw/en-us",
    "brassring,https://sjobs.brassring.com/TGnewUI/Search/Home/Home?partnerid=99&siteid=50": "brassring:99/50",
    "hireology,https://careers.hireology.com/quill/": "hireology:quill",
    "careerplug,https://quill-llc.careerplug.com/jobs": "careerplug:quill-llc.careerplug.com",
    "applitrack,https://www.applitrack.com/quill/onlineapp": "applitrack:quill",
}


def test_each_row_names_its_board(tmp_path):
    table = tmp_path / "companies.csv"
    table.write_text("\n".join(["ats,url", *ROWS]))
    assert [board.key for found in RowReader().boards(table) for board in found] == list(ROWS.values())
