// Playing on the page as people do: by what it shows, on phones.
import assert from "node:assert/strict";

const PHONE = { viewport: { width: 360, height: 740 }, hasTouch: true };

/** A browser context of its own. Script errors, policy violations and outside requests go to `faults`. */
export async function phone(browser, address, faults) {
  const context = await browser.newContext(PHONE);
  context.setDefaultTimeout(120_000);
  context.on("request", (request) => {
    if (new URL(request.url()).origin !== new URL(address).origin) faults.push(request.url());
  });
  const page = await context.newPage();
  page.on("pageerror", (error) => faults.push(String(error)));
  page.on("console", (message) => /Content Security/.test(message.text()) && faults.push(message));
  await page.goto(address);
  return page;
}

export const shows = (page, selector, text) =>
  page.locator(selector, { hasText: text }).first().waitFor();

export const settled = (page) => page.waitForSelector("#table[aria-busy=false]");

export const revisionOn = async (page) =>
  Number(await page.getAttribute("#table", "data-revision"));

export const reaches = (page, revision) =>
  page.waitForFunction((n) => document.getElementById("table")?.dataset.revision >= n, revision);

export async function press(page, selector) {
  await page.locator(selector).first().click();
  await settled(page);
}

export const choose = (page, label) => press(page, `button.choice:has-text("${label}")`);

/** Starts a game from the lobby. `change` fills in its form first. */
export async function start(page, game, change = () => {}) {
  await page.check(`#game-${game}`);
  await page.click("#new-game summary:text-is('Seed')");
  await page.fill("#game-seed", "7");
  await change();
  await page.click("#start");
  await settled(page);
}

/** The links that the host hands out to these people. */
export async function linksOn(host, names) {
  const links = new Map();
  for (const name of names) {
    await host.getByLabel(`Link for ${name}`, { exact: true }).click();
    await host.waitForSelector("dialog .qr");
    links.set(name, await host.inputValue("dialog input"));
    await host.click("dialog >> text=Done");
  }
  return links;
}

/** Takes the first action with this in its label, wherever it is folded away. */
export async function takeAny(page, label = "", change = () => {}) {
  const choice = page.locator(".choice", { hasText: label }).first();
  await choice.waitFor({ state: "attached" });
  const folds = choice.locator("xpath=ancestor-or-self::details[not(@open)]/summary");
  while (await folds.count()) await folds.first().click();
  await change(choice);
  await choice
    .locator("button.primary")
    .or(choice.and(page.locator("button")))
    .click();
  await page.waitForSelector("#table[aria-busy=false], dialog");
  if (await page.isVisible("dialog")) await press(page, "dialog .primary");
}

export async function assertFits(page) {
  const width = await page.evaluate(() => document.documentElement.scrollWidth);
  assert.equal(width, page.viewportSize().width, "nothing spills off the side");
}

export async function assertOnScreen(page, selector) {
  const { y, height } = await page.locator(selector).first().boundingBox();
  assert.ok(y >= 0 && y + height <= page.viewportSize().height, `${selector} is on screen`);
}
