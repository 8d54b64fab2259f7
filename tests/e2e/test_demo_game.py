"""A whole game through the real `monos demo`, played in Chromium from the alt text alone."""

import asyncio
import re

from playwright.async_api import expect

from tests.demo.browser import PHONE, button, chromium, watched_tabs
from tests.demo.process import running_demo
from tests.harness.screen import reaction_for

FALSE_START_SECONDS = 0.4


def right_slap(alt_text):
    """The wanted card's letter, or "pile"."""
    pose, colour = re.match(r"Grey monkey: (\w+)\. Pile: (\w+) ", alt_text).groups()
    wanted = re.search(rf"\b([A-Z]) {colour} {pose}\b", alt_text)
    return wanted[1] if wanted else "pile"


async def by_button(page, target):
    await button(page, f"slap:{target}").click()


async def by_key(page, target):
    await page.keyboard.press("Space" if target == "pile" else target.lower())


async def by_reaction(page, target):
    await page.locator(f'[data-emoji="{reaction_for(target)}"]').click()


async def test_a_newcomer_plays_to_a_winner_by_button_key_and_reaction(tmp_path):
    async with (
        running_demo(tmp_path) as demo,
        chromium() as browser,
        watched_tabs(browser) as open_tab,
    ):
        ana = await open_tab(demo.url)
        await expect(button(ana, "deal")).to_be_visible()
        tabs = {"Ana": ana}
        for name in ("Bo", "Cy"):
            tabs[name] = await open_tab(demo.url, **PHONE)
            await button(tabs[name], "join").click()
            await expect(ana.locator("article .body")).to_contain_text(name)
        await ana.keyboard.press("Enter")

        table = ana.locator(".picture").first
        # Five rounds win. The spare ones are for a machine so busy that a round is void.
        for slap in (by_button, by_key, by_reaction) * 3:
            await expect(table).not_to_have_attribute("alt", re.compile("Grey monkey"))
            flipper = re.search(r"Next to flip: (\w+)", await table.get_attribute("alt"))
            if flipper is None:
                break
            await button(tabs[flipper[1]], "flip").click()
            await expect(table).to_have_attribute("alt", re.compile("Grey monkey"))
            await asyncio.sleep(FALSE_START_SECONDS + 0.1)
            await slap(ana, right_slap(await table.get_attribute("alt")))

        await expect(button(tabs["Cy"], "rematch")).to_be_visible()
        await expect(tabs["Cy"].locator(".heading").first).to_contain_text("Ana")
        tableau = re.search(r"Ana: ([^.]+)", await table.get_attribute("alt"))[1]
        assert len(tableau.split(", ")) == 8

        demo.process.terminate()
        await expect(ana.locator("#stopped")).to_contain_text("The demo has stopped")
        assert (await demo.ended())[1] == ""
