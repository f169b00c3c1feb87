"""A real browser and a real server, shared by the workshop's tests."""

import pytest
from browser import settled
from playwright.sync_api import expect, sync_playwright
from servers import Server

expect.set_options(timeout=20_000)
QUIET = "--disable-quic --disable-background-networking --disable-component-update --disable-sync"


@pytest.fixture(scope="session")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("workshop")
    (folder / "base.toml").write_text('extends = "go"')
    (folder / "mine.toml").write_text('extends = "base.toml"\ntitle = "Mine"')
    return folder


@pytest.fixture(scope="session")
def server(folder):
    with Server(f"sqlite:///{folder}/a.db", folder / "mine.toml") as server:
        yield server


@pytest.fixture(scope="module")
def browser(program):
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program("chromium"), args=QUIET.split())


@pytest.fixture
def visit(browser, server):
    """Opens a page in a browser of its own, or in another tab `beside` a page.

    No page may fail, break its security policy, or ask anybody but the server.
    """
    faults, contexts = [], []

    def logged(message):
        if message.type == "error" and "Failed to load resource" not in message.text:
            faults.append(message.text)

    def visit(place, beside=None, **settings):
        if beside is None:
            contexts.append(browser.new_context(**settings))
        page = (beside.context if beside else contexts[-1]).new_page()
        page.on("pageerror", lambda error: faults.append(error))
        page.on("console", logged)
        page.on("dialog", lambda d: d.accept() if d.type == "confirm" else faults.append(d))
        page.on("request", lambda r: r.url.startswith(server.url) or faults.append(r.url))
        page.goto(place if place.startswith("http") else f"{server.url}/#{place}")
        return settled(page)

    yield visit
    for context in contexts:
        context.close()
    assert faults == []
    assert "Traceback" not in server.logged()
