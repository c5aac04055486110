import assert from "node:assert/strict";
import { after, afterEach, before, test } from "node:test";
import { launch } from "./chromium.js";
import { inCPython, servePage } from "./servers.js";

const [{ result: listing }] = inCPython([["list", {}]]);
const faults = [];
let site, browser, context, page;

before(async () => {
  site = await servePage();
  browser = await launch();
  context = await browser.newContext({ permissions: ["clipboard-read", "clipboard-write"] });
  context.setDefaultTimeout(180_000);
  context.on("request", (request) => {
    if (new URL(request.url()).origin !== new URL(site.address).origin) faults.push(request.url());
  });
  page = await context.newPage();
  page.on("pageerror", (error) => faults.push(String(error)));
  page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  await page.goto(`${site.address}#show=games`);
});
afterEach(() => assert.deepEqual(faults.splice(0), [], "no errors, and no outside requests"));
after(async () => {
  await browser?.close();
  site?.stop();
});

const texts = (selector, on = page) => on.locator(selector).allTextContents();
const shows = (selector, text, on = page) =>
  on.locator(selector, { hasText: text }).first().waitFor();
const settled = () => page.waitForSelector("#table[aria-busy=false]");

async function start(game) {
  await page.click("#show-games");
  if (await page.isVisible("#leave")) await page.click("#leave");
  await page.check(`#game-${game}`);
  await page.locator("#game-seed").evaluate((input) => (input.value = "7"));
  await page.click("#start");
  await page.waitForSelector("#table");
}

async function choose(label) {
  await page.locator("button.choice", { hasText: label }).first().click();
  await settled();
}

for (const { name } of listing.games) {
  test(`${name} is played through its legal actions`, async () => {
    await start(name);
    let moves = 0;
    for (; moves < 10 && !(await page.isVisible("#result")); moves++) {
      if (await page.isVisible("#sit")) await page.click("#sit").then(settled);
      const choice = page.locator(".choice").first();
      const hasBlanks = await choice.locator("summary").count();
      if (hasBlanks && !(await choice.locator("button").isVisible()))
        await choice.locator("summary").click();
      await (hasBlanks ? choice.locator("button") : choice).press("Enter");
      await settled();
      assert.equal(await page.textContent("#table-error"), "");
    }
    assert.ok(moves > 1 && (await page.locator("#log li").count()) > 1);
  });
}

test("John is played to the end, with sealed bids, a blank, real dice and a save", async () => {
  await start("john");
  await page.locator("button.choice", { hasText: "Bid 4" }).dblclick({ delay: 100 });
  await settled();
  assert.equal(await page.textContent("#turn"), "Ben may…");
  assert.equal((await texts("#log li"))[0], "Ada seals a bid.");
  await choose("Bid 2");
  await page.click("#undo").then(settled);
  await choose("Bid 0");
  await choose("Bid 0");

  await page.click("text=Call for a test of singing");
  await page.fill("details[open] [name=what]", "<b>an aria</b>");
  await page.keyboard.press("Enter");
  await shows("#log", "Ada is tested on <b>an aria</b>");
  await shows(".choice", "success 66.67%");
  await page.check("#table-dice");
  await choose("Spend 1 willpower");
  await page.fill("#faces", "9");
  await page.keyboard.press("Enter");
  await shows("#table-error", "9");
  await page.fill("#faces", "3");
  await page.keyboard.press("Enter");
  await shows("#log", "Ada spends 1 willpower and succeeds.");

  const [download] = await Promise.all([page.waitForEvent("download"), page.click("#save")]);
  await choose("John dies");
  await shows("#result", "John is dead.");
  await page.click("#leave");
  await page.setInputFiles("#save-file", await download.path());
  await shows("#turn", "Storyteller may");
});

test("nothing spills off a phone's screen", async () => {
  await page.setViewportSize({ width: 320, height: 640 });
  for (const section of ["#show-games"]) {
    await page.click(section);
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 320);
  }
});
