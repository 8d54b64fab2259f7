"""The system's Chromium, in which any console error fails the test."""

import contextlib
import os
import shutil

import pytest
from playwright.async_api import async_playwright, expect

PHONE = {"viewport": {"width": 390, "height": 660}, "has_touch": True, "is_mobile": True}
_NAMES = ("chromium", "chromium-browser", "google-chrome", "chrome")
_LOOPBACK_ONLY = ["--no-proxy-server", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"]

expect.set_options(timeout=30_000)


def button(page, name):
    return page.locator(f'[data-id="monos:{name}"]')


@contextlib.asynccontextmanager
async def chromium():
    program = next(filter(None, map(shutil.which, _NAMES)), None)
    if program is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("Chromium is not on PATH")
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=program, args=_LOOPBACK_ONLY)
        try:
            yield browser
        finally:
            await browser.close()


@contextlib.asynccontextmanager
async def watched_tabs(browser):
    """Gives a function that opens an address in a new tab, with Playwright's context options."""
    errors = []

    async def open_tab(url, **options):
        page = await browser.new_page(**{"locale": "en-GB", **options})
        page.on(
            "console",
            lambda line: line.type == "error" and errors.append(f"{line.text} {line.location}"),
        )
        page.on("pageerror", lambda error: errors.append(str(error)))
        await page.goto(url)
        await expect(page.locator("#name")).not_to_have_value("")
        return page

    try:
        yield open_tab
    finally:
        for context in browser.contexts:
            await context.close()
    assert not errors, f"The console shows errors: {errors}"
