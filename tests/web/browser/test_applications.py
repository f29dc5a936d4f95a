from tests.web.browser.visits import accessibility_faults
from tests.web.sites import job


def press(page, name):
    with page.expect_navigation():
        page.get_by_role("button", name=name, exact=True).first.click()


def test_an_application_is_added_edited_and_kept_safe_from_an_old_tab(visit):
    page = visit.tab("/applications/new")
    page.get_by_label("Company").fill("Quillmark <b>")
    page.get_by_label("Job title").fill("Nurse")
    with page.expect_navigation():
        page.keyboard.press("Enter")
    old = visit.tab("/applications/1")
    page.get_by_role("link", name="Nurse", exact=True).click()
    page.locator("#stage_new").select_option("interviewing")
    page.locator("#day_new").fill("2099-01-05")
    page.locator("#time_new").fill("14:30")
    page.locator("#note_new").fill("With Dana")
    press(page, "Save")
    assert accessibility_faults(page) == []
    old.get_by_label("Contacts").fill("Ines")
    press(old, "Save")
    assert (old.locator("h1").inner_text(), "Ines" in old.locator("textarea").input_value()) == (
        "Nothing was changed",
        True,
    )
    old.goto("/applications")
    assert old.locator(".stages q, .stages .next").all_inner_texts() == ["With Dana", "Interview · 5 Jan 2099 at 14:30"]
    assert accessibility_faults(old) == []
    press(page, "Undo")
    assert page.locator(".past b").all_inner_texts() == ["Applied"]


def test_the_comparison_with_the_cv_is_accessible(sites, visit):
    (nurse,) = sites.list(job("Nurse", text="<h3>Requirements</h3><p>BLS and TNCC</p>"))
    sites.home.cv_path.write_text("Certifications\nBLS\n", encoding="utf-8")
    page = visit.tab(f"/job/{nurse}/applying")
    assert page.locator(".met b, .missing b").all_inner_texts() == ["BLS", "TNCC"]
    assert accessibility_faults(page) == []


def test_what_was_typed_survives_back_a_restart_and_a_second_adding(visit):
    page = visit.tab("/applications/new")
    page.get_by_label("Company").fill("Quillmark")
    page.get_by_label("Note").fill("Ask for Dana")
    page.goto("/history")
    page.go_back()
    visit.restart()
    press(page, "Add the application")
    page.go_back()
    page.get_by_label("Company").fill("Quillmark")
    page.get_by_label("Note").fill("Bring the licence")
    press(page, "Add the application")
    press(page, "Save")
    assert page.locator(".past .said").all_inner_texts() == ["Bring the licence", "Ask for Dana"]
