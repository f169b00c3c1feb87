"""The tutorial for sites, as a reader follows it: in one shell, with a browser beside it."""

import os
import re
import shutil
import signal
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import pytest
from browser import click, moves
from playwright.sync_api import expect, sync_playwright
from servers import free_port, is_listening, until

PAGE = (Path(__file__).parents[2] / "docs/tutorials/first-site.md").read_text("utf-8")
QUIET = "--disable-quic --disable-background-networking --disable-component-update --disable-sync"


@pytest.fixture
def run(tmp_path, program):
    """Runs a block in the reader's shell, and compares what it prints with its `#>` lines."""
    assert program("curl") and program("jq") and program("openssl")
    environment = {"PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}

    def run(block):
        print(block, "echo END", sep="\n", file=shell.stdin, flush=True)
        wanted = re.findall(r"^#> (.*\n)", block, re.MULTILINE)
        for line in (*wanted, "END\n"):
            assert shell.stdout.readline() == line

    with subprocess.Popen(
        [program("bash")], cwd=tmp_path, env=environment, start_new_session=True, **pipes
    ) as shell:
        yield run
        with suppress(ProcessLookupError):
            os.killpg(shell.pid, signal.SIGKILL)


def test_the_first_site(run, program):
    ports = {"8000": free_port(), "8001": free_port()}
    text = re.sub(r"\b800[01]\b", lambda port: str(ports[port[0]]), PAGE)
    *setting_up, settling = re.findall(r"```bash\n(.*?)```", text, re.DOTALL)
    for block in setting_up:
        run(block)
    until(lambda: is_listening(ports["8001"]))
    with sync_playwright() as playwright:
        path = shutil.which("chromium-headless-shell") or program("chromium")
        browser = playwright.chromium.launch(executable_path=path, args=QUIET.split())
        pages = [browser.new_page(), browser.new_page()]
        for page, link in zip(pages, re.findall(r"<(http:\S+)>", text), strict=True):
            page.goto(link)
        for ply, move in enumerate(re.findall(r"`(\w\d-\w\d)`", text)):
            expect(moves(pages[ply % 2])).to_have_count(ply, timeout=60_000)
            click(pages[ply % 2], move)
        for page in pages:
            expect(page.locator("#status")).to_contain_text("Black wins", timeout=60_000)
    run(settling)
    until(lambda: not any(map(is_listening, ports.values())))
