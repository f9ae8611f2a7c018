"""The page in Chromium, through Playwright, and in Firefox, through Marionette."""

import shutil

import pytest

import cfduck

PHONE = {"width": 390, "height": 844}
# Firefox has no narrower window.
NARROWEST_FIREFOX = 500
OPEN_ALL = "document.querySelectorAll('details').forEach(each => each.open = true)"
# The contrast ratio with the page, as WCAG defines it, of the faintest of some marks.
LEAST_CONTRAST = """(() => {
    const light = colour => colour.match(/[\\d.]+/g).slice(0, 3)
        .map(part => part / 255).map(part => part <= 0.04045 ? part / 12.92 : ((part + 0.055) / 1.055) ** 2.4)
        .reduce((sum, part, place) => sum + part * [0.2126, 0.7152, 0.0722][place], 0.05);
    const paper = light(getComputedStyle(document.body).backgroundColor);
    const marks = {".ring": "stroke", "line.zero": "stroke", "text": "fill", "rect.method": "fill", "h1": "color"};
    const inks = Object.entries(marks).map(([mark, paint]) => getComputedStyle(document.querySelector(mark))[paint]);
    return [paper < 0.5, Math.min(...inks.map(light).map(ink => Math.max(ink / paper, paper / ink)))];
})()"""


@pytest.fixture(scope="module")
def chromium():
    playwright = pytest.importorskip("playwright.sync_api")
    program = shutil.which("chromium") or pytest.skip("chromium is not on PATH")
    with playwright.sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=program, args=["--disable-background-networking"])


@pytest.fixture(scope="module")
def firefox(tmp_path_factory):
    marionette = pytest.importorskip("marionette_driver.marionette")
    program = shutil.which("firefox-esr") or shutil.which("firefox") or pytest.skip("firefox is not on PATH")
    offline = {"app_args": ["--offline", "--remote-allow-system-access"], "prefs": {"network.dns.disabled": True}}
    log = tmp_path_factory.mktemp("firefox") / "gecko.log"
    driver = marionette.Marionette(bin=program, headless=True, port=0, gecko_log=str(log), **offline)
    driver.start_session()
    yield driver
    driver.quit(in_app=False)
    driver.instance.close(clean=True)


@pytest.fixture(params=["chromium", "firefox"])
def visit(request):
    """Opens a database's report on a small screen, and returns a function that evaluates JavaScript there."""
    browser = request.getfixturevalue(request.param)

    def in_chromium(address, dark, forced):
        colours = {"color_scheme": "dark" if dark else "light", "forced_colors": "active" if forced else "none"}
        page = browser.new_page(viewport=PHONE, **colours)
        page.goto(address)
        return page.evaluate

    def in_firefox(address, dark, forced):
        browser.set_prefs(
            {
                "ui.systemUsesDarkTheme": int(dark),
                "browser.display.document_color_use": 2 if forced else 1,
                "browser.display.background_color": "#000000" if dark else "#ffffff",
                "browser.display.foreground_color": "#ffffff" if dark else "#000000",
            }
        )
        browser.set_window_rect(width=NARROWEST_FIREFOX, height=PHONE["height"])
        browser.navigate(address)
        return lambda script: browser.execute_script(f"return {script}")

    opener = in_chromium if request.param == "chromium" else in_firefox
    return lambda db, dark=False, forced=False: opener(cfduck.report(db, "page.html").resolve().as_uri(), dark, forced)


@pytest.mark.parametrize("db", ["gain", "tuned"])
def test_the_page_fits_a_phone_and_a_table_keeps_its_row_names(visit, request, db):
    evaluate = visit(request.getfixturevalue(db))
    evaluate(OPEN_ALL)
    assert evaluate("document.documentElement.scrollWidth - document.documentElement.clientWidth") == 0
    box = "document.querySelector('#choosing .fold + .scroll')"
    evaluate(f"{box}.scrollLeft = 1000")
    assert evaluate(f"{box}.scrollLeft") > 0
    assert (
        abs(evaluate(f"{box}.querySelector('tbody th').getBoundingClientRect().x - {box}.getBoundingClientRect().x"))
        < 1
    )


@pytest.mark.parametrize("forced", [False, True], ids=["own colours", "forced colours"])
@pytest.mark.parametrize("dark", [False, True], ids=["light", "dark"])
def test_rings_axes_and_bars_can_be_seen(visit, gain, dark, forced):
    evaluate = visit(gain, dark, forced)
    is_dark, contrast = evaluate(LEAST_CONTRAST)
    assert (is_dark, evaluate("matchMedia('(forced-colors: active)').matches")) == (dark, forced)
    assert contrast >= 4.5


def test_hostile_names_are_text(visit, gain, hostile_names):
    evaluate = visit(gain)
    shown = evaluate("document.body.innerText")
    assert all(name[:100] in shown for name in [*hostile_names, "a&amp;b.csv"])
    assert evaluate("document.querySelectorAll('script, img').length") == 0


def test_the_page_is_quiet_and_every_table_prints(chromium, gain):
    address = cfduck.report(gain, "page.html").resolve().as_uri()
    page = chromium.new_page()
    complaints, requests = [], []
    page.on("console", lambda message: complaints.append(message.text))
    page.on("request", lambda sent: requests.append(sent.url))
    page.goto(address)
    assert (complaints, requests) == ([], [address])
    assert page.locator("table:visible").count() < page.locator("table").count()
    page.emulate_media(media="print")
    assert page.locator("table:visible").count() == page.locator("table").count()
    # Only some browsers can print what a closed <details> holds.
    assert page.locator("details table").count() == 0
