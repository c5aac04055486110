import assert from "node:assert/strict";
import { after, before, beforeEach, test } from "node:test";
import { fileURLToPath } from "node:url";
import { launch, serveFolder } from "../../../js/test/chromium.js";
import { openRoom } from "./stand-in.js";

const DIST = fileURLToPath(new URL("../dist", import.meta.url));
const players = [
  { name: "Gil", role: "GM", connectionId: "1" },
  { name: "Ada", role: "PLAYER", connectionId: "2" },
  { name: "Ben", role: "PLAYER", connectionId: "3" },
];

let browser, site, owlbear, page, gil, ada, ben;
let isWasmMissing = false;
const errors = [];

before(async () => {
  site = await serveFolder(
    DIST,
    (path, response) => isWasmMissing && path.endsWith(".wasm") && response.writeHead(404).end(),
  );
  owlbear = await serveFolder(DIST, (_, response) =>
    response.writeHead(200, { "Content-Type": "text/html" }).end("<!doctype html><body>"),
  );
  browser = await launch();
  page = await browser.newPage({ viewport: { width: 1400, height: 600 } });
  page.setDefaultTimeout(120_000);
  page.on("pageerror", (error) => errors.push(error));
  await page.goto(owlbear.address);
  const manifest = await (await fetch(`${site.address}manifest.json`)).json();
  await page.evaluate(openRoom, { address: site.address, manifest, players });
  await page.waitForFunction(
    () => room.calls.filter(({ id }) => id === "OBR_BROADCAST_SUBSCRIBE").length === 6,
  );
  [gil, ada, ben] = players.map(({ name }) => page.frame(name));
});

after(async () => {
  await browser?.close();
  site?.stop();
  owlbear?.stop();
  assert.deepEqual(errors, []);
});

beforeEach(async () => {
  await page.evaluate(() => Object.assign(room, { calls: [], closed: [], isDown: false }));
  for (const frame of [gil, ada, ben]) {
    await frame.locator("#log").evaluate((log) => log.replaceChildren());
  }
});

/** Gives the status line once the work is done. */
async function press(frame, button, expression, { hidden = false } = {}) {
  await frame.getByLabel("Dice", { exact: true }).fill(expression);
  await frame.getByLabel("Only I see it").setChecked(hidden);
  await frame.getByRole("button", { name: button }).click();
  const status = frame.getByRole("status").filter({ hasNotText: /^(Rolling|Counting|Loading)/ });
  return status.textContent();
}

const newest = (frame) => frame.locator("article").first().innerText();
const calls = (id) => page.evaluate((id) => room.calls.filter((call) => call.id === id), id);

test("a failed download is named, and the next roll tries again", async () => {
  assert.ok(!site.requests.some((path) => path.endsWith(".wasm")));
  isWasmMissing = true;
  assert.match(await press(ada, "Roll", "d6"), /pyodide\.asm\.wasm/);
  isWasmMissing = false;
  assert.equal(await press(ada, "Roll", "d6"), "");
  await newest(ben);
});

test("everyone sees the same roll, under the roller's name", async () => {
  await press(ada, "Roll", "1d12-1d4+5");
  const seen = await newest(ben);
  const [, d12, d4, total] = /^Ada\s+1d12 \((\d+)\) - 1d4 \((\d)\) \+ 5 = (\d+)$/.exec(seen);
  assert.equal(Number(total), d12 - d4 + 5);
  assert.equal(await newest(gil), seen);
  assert.equal(await newest(ada), seen.replace("Ada", "You"));
});

test("odds are shared", async () => {
  await press(ada, "Odds", "2d6");
  assert.match(await newest(ben), /Odds of 2d6[\s\S]* 7 +16\.67% +1\/6/);
});

test("nothing of a hidden roll or its odds leaves its owner", async () => {
  for (const [frame, button, expression, hidden] of [
    [ada, "Roll", "d1+7000", true],
    [ada, "Odds", "d1+7000", true],
    [ada, "Roll", "/selfroll d1+7000", false],
    [ada, "Odds", "/SR d1+7000", false],
    [gil, "Roll", "/gmroll d1+7000", false],
    [gil, "Roll", "/blindroll d1+7000", false],
  ]) {
    await frame.locator("#log").evaluate((log) => log.replaceChildren());
    assert.equal(await press(frame, button, expression, { hidden }), "");
    assert.match(await newest(frame), /^You \(hidden\)[\s\S]*7001/);
  }
  const sent = await page.evaluate(() => room.calls.map(({ id }) => id));
  assert.deepEqual(new Set(sent), new Set(["OBR_PLAYER_GET_ROLE"]));
});

test("a player's roll for the GM is refused, and shown to nobody", async () => {
  for (const prefix of ["/gmroll", "/blindroll"]) {
    assert.match(await press(ada, "Roll", `${prefix} d20`), /cannot send a roll to the GM alone/);
  }
  assert.equal(await ada.locator("article").count(), 0);
  assert.deepEqual(await calls("OBR_BROADCAST_SEND_MESSAGE"), []);
});

test("a mistake is told to its maker, who keeps what they typed", async () => {
  assert.match(await press(ada, "Roll", "9999d6"), /too many dice/);
  assert.equal(await ada.getByLabel("Dice", { exact: true }).inputValue(), "9999d6");
  assert.deepEqual(await calls("OBR_BROADCAST_SEND_MESSAGE"), []);
});

test("the longest results fit a broadcast", async () => {
  await press(ada, "Roll", `1000d1000 # ${"骰".repeat(900)}`);
  await press(ada, "Odds", `100d6 # ${"骰".repeat(900)}`);
  await ben.locator("article").nth(1).waitFor();
  assert.match(await newest(ben), /mean 350/i);
});

test("a roll that cannot be sent stands, and says so", async () => {
  await page.evaluate(() => Object.assign(room, { isDown: true }));
  await press(ada, "Roll", "d1+4");
  await ada.getByText("could not be sent").waitFor();
  assert.match(await newest(ada), /= 5$/);
});

test("what others send stays text, and nonsense is ignored", async () => {
  const text = "<img src=icon.svg>";
  for (const data of [null, 7, { text: {} }, { text, table: [] }, { text, name: "Gil" }]) {
    await page.evaluate(
      (data) => room.broadcast("2", { channel: "tabledice/results", data }),
      data,
    );
  }
  assert.match(await newest(ben), /^Ada\s+<img src=icon.svg>$/);
  assert.equal(await ben.locator("article").count(), 1);
});

test("a player whose panel is closed gets a notification", async () => {
  await page.evaluate(() => room.closed.push("Ben"));
  await press(ada, "Roll", "d1+4");
  await page.waitForFunction(() => room.calls.some(({ id }) => id === "OBR_NOTIFICATION_SHOW"));
  const [{ from, data }, ...others] = await calls("OBR_NOTIFICATION_SHOW");
  assert.deepEqual([from, others], ["Ben", []]);
  assert.match(data.message, /^Ada: .* = 5$/);
});
