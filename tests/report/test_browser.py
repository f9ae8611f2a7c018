import shutil

import pytest

import cfduck

PHONE = {"width": 390, "height": 844}


@pytest.fixture(scope="module")
def browser():
    playwright = pytest.importorskip("playwright.sync_api")
    chromium = shutil.which("chromium") or pytest.skip("chromium is not on PATH")
    with playwright.sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=chromium, args=["--disable-background-networking"])


@pytest.mark.parametrize("db", ["demo_db", "tuned_shop"])
def test_the_page_is_quiet_and_fits_a_phone(browser, request, db):
    address = cfduck.report(request.getfixturevalue(db)).as_uri()
    page = browser.new_page(viewport=PHONE)
    complaints, requests = [], []
    page.on("console", lambda message: complaints.append(message.text))
    page.on("pageerror", complaints.append)
    page.on("request", lambda sent: requests.append(sent.url))
    page.goto(address)
    page.evaluate("document.querySelectorAll('details').forEach(each => each.open = true)")
    assert complaints == []
    assert requests == [address]
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]


def test_hostile_names_are_text_with_scripts_off(browser, tuned_shop, hostile_names):
    page = browser.new_page(viewport=PHONE, java_script_enabled=False)
    page.goto(cfduck.report(tuned_shop).as_uri())
    shown = page.inner_text("#neighbours")
    assert all(name[:100] in shown for name in hostile_names)
    assert "a&amp;b.csv" in page.inner_text("header")
    assert page.locator("script, img").count() == 0
