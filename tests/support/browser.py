"""Using the workshop's page as a person would."""

import pytest
from playwright.sync_api import expect

PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True}
MARKUP = "<img src=x onerror=alert(1)><b>bold</b>"
in_both_browsers = pytest.mark.parametrize("browser", ["chromium", "firefox"], indirect=True)
# All the texts of a page and its board, but for those in the elements that the argument selects.
TEXTS = """(except) => {
  const roots = [document, document.querySelector("variantry-board").shadowRoot];
  return roots.flatMap((root) => [...root.querySelectorAll("*")])
    .filter((element) => !element.closest(except))
    .flatMap((element) => [
      ...[...element.childNodes].filter((node) => node instanceof Text).map((node) => node.data),
      ...["aria-label", "title", "placeholder"].map((name) => element.getAttribute(name) ?? ""),
    ]);
}"""


def is_firefox(page):
    return page.context.browser.browser_type.name == "firefox"


def needs_chromium(page):
    if is_firefox(page):
        pytest.skip("Playwright cannot read Firefox's downloads or its sockets")


def cell(page, name):
    return page.locator(f'[data-cell="{name}"]')


def control(page, label):
    return page.get_by_role("button", name=label, exact=True)


def touch(locator):
    """A tap on a phone, and a click anywhere else. Playwright cannot tap in Firefox."""
    is_phone = locator.page.viewport_size == PHONE["viewport"]
    locator.tap() if is_phone and not is_firefox(locator.page) else locator.click()


def press(page, label):
    touch(control(page, label))


def click(page, cells):
    for name in cells.split("-"):
        touch(cell(page, name))


def moves(page):
    return page.locator("#moves button")


def play(page, text):
    """Each move is the cells to click, joined by dashes, or "pass"."""
    for move in text.split():
        played = moves(page).count()
        press(page, "Pass") if move == "pass" else click(page, move)
        expect(moves(page)).to_have_count(played + 1)


def has(page, name, token):
    expect(cell(page, name)).to_have_attribute("data-token", token)


def marked(page, mark):
    return set(page.locator(f"#board .{mark}").evaluate_all("all => all.map(c => c.dataset.cell)"))


def says(page, where, text):
    expect(page.locator(f"#{where}")).to_contain_text(text)


def settled(page):
    expect(page.locator("body")).to_have_attribute("aria-busy", "false")
    return page


def go(page, place):
    """Follows a link within the page."""
    page.evaluate("to => { document.body.ariaBusy = 'true'; location.hash = to }", place)
    return settled(page)


def start(page, clock=None, **players):
    press(page, "New game")
    for side, player in players.items():
        page.select_option(f"[name=player-{side}]", player)
    if clock:
        page.select_option("#clock", label=clock)
    press(page, "Start")
    expect(page.locator("#new-game-dialog")).to_be_hidden()
    settled(page)


def invitation(page, side):
    return page.get_by_label(f"Link for {side}").input_value()


def open_file(page, name, content):
    content = content.encode() if isinstance(content, str) else content
    page.set_input_files("#file", {"name": name, "mimeType": "text/plain", "buffer": content})


def downloaded(page, label):
    needs_chromium(page)
    with page.expect_download() as saved:
        press(page, label)
    return saved.value.suggested_filename, saved.value.path().read_text()


def definition(page):
    return page.evaluate("ace.edit('text').getValue()")


def write(page, text):
    """Pastes over the whole definition."""
    page.locator("#text").click()
    page.locator("#text textarea").focus()
    page.keyboard.press("Control+a")
    page.keyboard.insert_text(text)


def fits(page):
    return page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]


def retype(page, field, text):
    """In Firefox, Playwright's `fill` leaves the old digits of a number."""
    page.press(field, "Control+a")
    page.keyboard.type(text)
