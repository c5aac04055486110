// The page's games with no host: Python runs in the browser, and the players share it.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { launch } from "./chromium.js";
import { assertOnScreen, choose, phone, press, settled, shows, start, takeAny } from "./seats.js";
import { servePage } from "./servers.js";

const [site, browser] = await Promise.all([servePage(), launch()]);
after(() => Promise.all([browser.close(), site.stop()]));

test("one device is passed round, and keeps its game across a reload, New and Back", async () => {
  const faults = [];
  const page = await phone(browser, `${site.address}#show=games`, faults);
  const assertCovered = async (player) => {
    await shows(page, "#turn", `Pass the device to ${player}`);
    assert.doesNotMatch(await page.content(), /bid of 4/);
  };
  await start(page, "john");
  await press(page, "#sit");
  await page.locator("button.choice", { hasText: "Bid 4" }).dblclick({ delay: 100 });
  await assertCovered("Ben");

  await press(page, "#seats >> text=Ada");
  await assertCovered("Ada");
  await press(page, "#sit");
  await shows(page, "#latest", "Ada seals a bid of 4.");
  await page.click("#show-dice");
  await page.click("#show-games");
  await assertCovered("Ada");

  await page.click("#leave");
  await shows(page, "#kept", "Everyone is John");
  await page.goBack();
  await assertCovered("Ben");
  await page.reload();
  await assertCovered("Ben");
  await settled(page);

  for (const bid of ["Bid 2", "Bid 0"]) {
    await press(page, "#sit");
    await choose(page, bid);
  }
  await shows(page, "#latest", "Ada controls John");
  if (await page.isVisible("#sit")) await press(page, "#sit");
  await takeAny(page, "John dies");
  await shows(page, "#result", "John is dead.");
  await assertOnScreen(page, "#result");
  assert.deepEqual(faults, [], "no errors, and no outside requests");
});
