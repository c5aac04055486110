import assert from "node:assert/strict";
import { after, afterEach, before, test } from "node:test";
import { toNumber } from "../../../src/tabledice/host/page/client/tabledice.js";
import { inCPython, launch, serve } from "./browser.js";

const [{ result: listing }] = inCPython([["list", {}]]);
const faults = [];
let site, browser, context, page;

before(async () => {
  site = await serve();
  browser = await launch();
  context = await browser.newContext({ permissions: ["clipboard-read", "clipboard-write"] });
  context.setDefaultTimeout(180_000);
  context.on("request", (request) => {
    if (new URL(request.url()).origin !== new URL(site.address).origin) faults.push(request.url());
  });
  page = await context.newPage();
  page.on("pageerror", (error) => faults.push(String(error)));
  page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  await page.goto(site.address);
});
afterEach(() => assert.deepEqual(faults.splice(0), [], "no errors, and no outside requests"));
after(async () => {
  await browser?.close();
  site?.stop();
});

const texts = (selector, on = page) => on.locator(selector).allTextContents();
const shows = (selector, text, on = page) => on.locator(selector, { hasText: text }).first().waitFor();
const diceOn = (on) => on.locator("#tray .die").evaluateAll((dice) => dice.map((die) => die.ariaLabel));
const settled = () => page.waitForSelector("#table[aria-busy=false]");

async function roll(expression, seed = "") {
  await page.selectOption("#mechanic", "");
  await page.fill("#seed", seed);
  await page.fill("#expression", expression);
  await page.keyboard.press("Enter");
}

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

test("the page says what it is doing until it is ready", async () => {
  await shows("#stage", "Python");
  await page.waitForSelector("#chart svg");
  assert.equal(await page.isVisible("#loading"), false);
});

test("a seed draws the dice that it gives in CPython", async () => {
  const [{ result }] = inCPython([["roll", { expression: "4d6kh3+d20", seed: "é7" }]]);
  await roll("4d6kh3+d20", "é7");
  await shows("#tray", "seed é7");
  const expected = result.dice.map((die) => `d${die.sides}: ${die.face}${die.dropped ? ", dropped" : ""}`);
  assert.deepEqual(await diceOn(page), expected);
  assert.equal(await page.textContent("#total"), String(result.value));
});

test("the client gets the same replies under Pyodide as CPython gives", async () => {
  const calls = [
    ...["100d6!", "10d20ro1kh4", "8dF", `3d${10n ** 30n}`, "d6/7", "2d6+"].map((expression) => [
      "roll",
      { expression, seed: "9007199254740993", render: ["markdown", "dice_so_nice"] },
    ]),
    ...["100d6", "12d6kh3", "3d6!", "d9999999999"].map((expression) => ["odds", { expression }]),
    ["odds", { expression: "exterminate.code_check", arguments: { dice: 12, difficulty: null } }],
    ["roll", { expression: "2d6", faces: [1] }],
    ["roll", { expression: "\ud800" }],
    ["list", {}],
    ...listing.games.map(({ name }) => ["game.start", { game: name, seed: 7 }]),
  ];
  const there = await page.evaluate(async (text) => {
    const { TableDice } = await import("./client/tabledice.js");
    const server = new TableDice();
    const replies = await Promise.allSettled(JSON.parse(text).map((call) => server.call(...call)));
    server.close();
    return replies.map(({ value, reason }) => value ?? { code: reason.code, message: reason.message });
  }, JSON.stringify(calls));
  inCPython(calls).forEach(({ result, error }, place) => {
    const here = result ?? { code: error.code, message: error.message };
    assert.deepEqual({ ...there[place], session: 0 }, { ...here, session: 0 });
  });
});

test("fractions too long for a float still become numbers", () => {
  const big = 6n ** 1000n;
  assert.ok(Math.abs(toNumber(`${big}/${4n * big}`) - 0.25) < 1e-15);
  assert.deepEqual(["-7/2", "3", 5, `1/${big}`].map(toNumber), [-3.5, 3, 5, 0]);
});

test("odds are overlaid and read by keyboard, and a link shows the same", async () => {
  await roll("2d6");
  await shows("#legend", "2d6");
  await page.click("#pin");
  await roll("d12");
  await shows("#legend", "d12");
  assert.equal(await page.locator("#chart rect").count(), 11 + 12);
  await page.click("text=at least");
  for (let x = 1; x <= 7; x++) await page.press("#chart svg", "ArrowRight");
  assert.deepEqual(await texts(".readout > *"), ["at least 7", "58.33%", "50.00%"]);

  await page.click("#share");
  await shows("#share", "Copied");
  const link = await page.evaluate(() => navigator.clipboard.readText());
  const other = await context.newPage();
  await other.goto(link);
  await shows("#legend", "d12", other);
  assert.deepEqual(await texts("#legend .key", other), ["2d6", "d12"]);
  assert.deepEqual(await texts("#modes [aria-pressed=true]", other), ["at least"]);
  assert.deepEqual(await diceOn(other), await diceOn(page));
  await other.close();
  await page.click("#legend button");
  assert.deepEqual(await texts("#legend .key"), ["d12"]);
});

test("a built-in mechanic is picked and given its arguments", async () => {
  await page.selectOption("#mechanic", "primitives.percentile");
  await page.fill("[name=rating]", "65");
  await page.click("#roll");
  await shows("#legend", "rating=65");
  assert.deepEqual(await texts(".bars :is(dt, dd)"), ["no", "36.00%", "yes", "64.00%"]);
});

test("a record's parts are charted one at a time", async () => {
  await page.goto(`${site.address}#roll=exterminate.code_check&with=dice%3D1&part=bonus_tokens&keep=junk`);
  await shows("#legend", "code_check");
  assert.equal(await page.inputValue("#field"), "bonus_tokens");
  assert.equal(await page.locator("#chart rect").count(), 2);
});

test("odd and extreme odds are drawn", async () => {
  for (const expression of ["5", "300d6", "d6/7", "d100*d100", `d2*${10n ** 20n}`, "0-d4"]) {
    await roll(expression);
    await shows("#legend", expression);
  }
});

test("mistakes are explained, and what is typed stays text", async () => {
  await roll("2d6+*");
  await shows("#roll-error", "^");
  assert.deepEqual(await diceOn(page), []);
  await roll("100d6!");
  await shows("#odds-error", "too much work");
  assert.ok((await diceOn(page)).length >= 100);
  await roll("d6[<img src=x>] # <img src=y>");
  await shows("#legend", "<img src=x>");
  assert.equal(await page.locator("#dice img").count(), 0);
});

for (const { name } of listing.games) {
  test(`${name} is played through its legal actions`, async () => {
    await start(name);
    let moves = 0;
    for (; moves < 10 && !(await page.isVisible("#result")); moves++) {
      if (await page.isVisible("#sit")) await page.click("#sit").then(settled);
      const choice = page.locator(".choice").first();
      const hasBlanks = await choice.locator("summary").count();
      if (hasBlanks && !(await choice.locator("button").isVisible())) await choice.locator("summary").click();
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
  for (const section of ["#show-games", "#show-dice"]) {
    await page.click(section);
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 320);
  }
});

test("a start that fails says so", async () => {
  const broken = await context.newPage();
  await broken.route("**/worker.js", (route) => route.abort());
  await broken.goto(site.address);
  await shows("#stage", "Python did not start", broken);
});
