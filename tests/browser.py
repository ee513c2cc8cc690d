"""Chromium on a live server, with a worker behind it."""

import os
import shutil
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import pytest
from axe_playwright_python.sync_playwright import Axe
from django.db import connection
from django.utils import timezone
from playwright.sync_api import expect, sync_playwright

from nightdesk import heartbeat, nights, queueing
from tests.needs import program

expect.set_options(timeout=30_000)


@pytest.fixture
def worker(transactional_db):
    """The desk's own claims and jobs, on a thread. Celery itself is tested in tests/processes."""
    done = threading.Event()

    def work():
        while not done.wait(0.2):
            heartbeat.beat(timezone.now())
            if night := nights.running():
                queueing.run_night(night)
            queueing.settle()
        connection.close()

    thread = threading.Thread(target=work, daemon=True)
    thread.start()
    yield
    done.set()
    thread.join()


@pytest.fixture
def browser_page(live_server, worker, monkeypatch):
    with chromium_at(live_server.url, monkeypatch) as page:
        yield page
        connection.close()


@contextmanager
def chromium_at(address, monkeypatch):
    # The shell is Chromium without the window around the page, and takes a third of the time.
    builds = map(shutil.which, ("chromium-headless-shell", "chromium-browser"))
    chromium = next(filter(None, builds), None) or program("chromium")
    # Playwright keeps an event loop on this thread, which Django takes for async code.
    monkeypatch.setitem(os.environ, "DJANGO_ALLOW_ASYNC_UNSAFE", "true")
    monkeypatch.delenv("LD_PRELOAD", raising=False)  # Chromium has an allocator of its own
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium)
        page = browser.new_page(base_url=address, viewport={"width": 1366, "height": 768})
        page.set_default_timeout(60_000)
        yield page
        browser.close()


def sign_in(page, username="dana", password="pantry-door-7"):
    page.goto("/")
    page.get_by_label("Username").fill(username)
    page.get_by_label("Password").fill(password)
    page.get_by_role("button", name="Sign in").click()
    expect(page.get_by_role("navigation", name="Main")).to_be_visible()


def card_of(page, row):
    return page.locator(f"#home-{row.household_id}")


def open_more(card):
    card.locator(".more").first.click()
    expect(card.locator(".drawer")).to_be_visible()


def no_axe_violations(page):
    results = Axe().run(page)
    assert results.violations_count == 0, results.generate_report()


def beside(work, *args, **kwargs):
    """Runs what starts an agent, such as `run_night`, away from Playwright's event loop."""
    with ThreadPoolExecutor(1) as pool:
        try:
            return pool.submit(work, *args, **kwargs).result()
        finally:
            pool.submit(lambda: connection.close()).result()
