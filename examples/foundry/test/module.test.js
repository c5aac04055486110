import assert from "node:assert/strict";
import { EventEmitter, once } from "node:events";
import { after, before, beforeEach, test } from "node:test";
import { fileURLToPath } from "node:url";
import { launch, serveFolder } from "../../../js/test/chromium.js";
import { joinWorld, readers } from "./stand-in.js";

const users = [{ name: "Gil", isGM: true }, { name: "Ada" }, { name: "Ben" }];
const server = new EventEmitter();
const pages = {};
let browser, site, sent;
let isWasmMissing = false;

async function toServer(from, kind, data) {
  sent[kind].push({ from, ...data });
  if (kind === "query") {
    return pages[data.to].evaluate(({ name, data }) => CONFIG.queries[name](data), data);
  }
  const isLast = kind === "message" || (kind === "notice" && !data.html.includes("starting"));
  if (isLast) server.emit(from);
}

before(async () => {
  site = await serveFolder(fileURLToPath(new URL("../dist", import.meta.url)), (path, response) => {
    if (path === "/game") return response.writeHead(200, { "Content-Type": "text/html" }).end(" ");
    return isWasmMissing && path.endsWith(".wasm") && response.writeHead(404).end();
  });
  browser = await launch();
  const folder = `${site.address}tabledice/`;
  const { esmodules } = await (await fetch(`${folder}module.json`)).json();
  for (const me of users.slice(0, 2)) {
    const page = await browser.newPage();
    await page.exposeFunction("toServer", (kind, data) => toServer(me.name, kind, data));
    await page.goto(`${site.address}game`);
    await page.evaluate(joinWorld, { me, users, scripts: esmodules.map((name) => folder + name) });
    pages[me.name] = page;
  }
});

after(async () => {
  await browser?.close();
  site?.stop();
});

const set = (state) => pages.Ada.evaluate((state) => void Object.assign(world, state), state);
beforeEach(() => set({ rollMode: "publicroll", isGMOnline: true, areDiceBroken: false }));

/** All that a chat command leads to. */
async function type(message, name = "Ada") {
  sent = { message: [], dice: [], notice: [], query: [] };
  const done = once(server, name, { signal: AbortSignal.timeout(120_000) });
  assert.equal(await pages[name].evaluate((message) => world.type(message), message), false);
  await done;
  return { ...sent, card: sent.message[0], said: sent.notice.at(-1)?.html };
}

test("other messages are left to Foundry, and load no Python", async () => {
  for (const message of ["hello", "/r 1d20", "/tdx 1d20", "try /td 1d20"]) {
    assert.equal(await pages.Ada.evaluate((message) => world.type(message), message), true);
  }
  assert.ok(!site.requests.some((path) => path.endsWith(".wasm")));
});

test("a failed download is named, and the next roll tries again", async () => {
  isWasmMissing = true;
  assert.match((await type("/td 1d6")).said, /pyodide\.asm\.wasm/);
  isWasmMissing = false;
  assert.match((await type("/td 1d6")).card.content, /1d6/);
});

test("a roll shows its terms, and everyone sees the same dice fall", async () => {
  const { card, dice } = await type("/TD 1d12 - 1d4 + @abilities.str.mod");
  const [{ throws, user, synchronize }] = dice;
  const [d12, d4] = throws[0].dice;
  assert.deepEqual([d12.type, d4.type, user, synchronize], ["d12", "d4", "Ada", true]);
  const total = d12.result - d4.result + 3;
  const terms = `1d12 (${d12.result}) - 1d4 (${d4.result}) + 3 = <strong>${total}</strong>`;
  assert.ok(card.content.includes(terms), card.content);
  assert.deepEqual(readers(card, users), ["Gil", "Ada", "Ben"]);
});

test("dropped dice are marked, and labels get subtotals", async () => {
  const { dice } = await type("/td 4d6kh3");
  assert.equal(dice[0].throws[0].dice.filter((die) => die.discarded).length, 1);
  const { card } = await type("/td 2d1[fire] + 3d1[cold] + 4d1[fire]");
  assert.match(card.content, /fire: 6, cold: 3/);
});

test("odds are exact, and throw no dice", async () => {
  const { card, dice } = await type("/odds 2d6");
  assert.match(card.content, /Odds of 2d6[\s\S]* 7 +16\.67% +1\/6/);
  assert.deepEqual(dice, []);
});

test("a prefix or the roll mode keeps a roll, its dice and its odds private", async () => {
  for (const [rollMode, prefix, allowed] of [
    ["publicroll", "/gmroll", ["Gil", "Ada"]],
    ["publicroll", "/sr", ["Ada"]],
    ["gmroll", "", ["Gil", "Ada"]],
    ["gmroll", "/selfroll", ["Ada"]],
    ["selfroll", "", ["Ada"]],
  ]) {
    await set({ rollMode });
    const { card, dice } = await type(`/td ${prefix} 1d20`);
    assert.deepEqual(readers(card, users), allowed);
    assert.deepEqual([dice.length, dice[0].synchronize], [1, false]);
    assert.deepEqual(readers((await type(`/odds ${prefix} 1d20`)).card, users), allowed);
  }
});

test("a blind roll and its dice are the GM's alone", async () => {
  for (const [rollMode, prefix, name] of [
    ["publicroll", "/blindroll", "Ada"],
    ["blindroll", "", "Ada"],
    ["publicroll", "/br", "Gil"],
  ]) {
    await set({ rollMode });
    const { card, dice, message, notice } = await type(`/td ${prefix} 2d1 + 7000`, name);
    assert.match(card.content, /7002/);
    assert.deepEqual([message.length, card.speaker.alias], [1, name]);
    assert.deepEqual(readers(card, users), ["Gil"]);
    assert.deepEqual([dice.length, dice[0].from, dice[0].synchronize], [1, "Gil", false]);
    assert.doesNotMatch(JSON.stringify(notice), /7002/);
  }
});

test("with no GM online, a blind roll is refused", async () => {
  await set({ isGMOnline: false });
  const { said, message, dice } = await type("/td /br 1d20");
  assert.match(said, /needs a GM/);
  assert.deepEqual([message, dice], [[], []]);
});

test("a roll is posted even if Dice So Nice fails or is absent", async () => {
  await set({ areDiceBroken: true });
  assert.match((await type("/td 2d1")).card.content, /<strong>2</);
  await pages.Gil.evaluate(() => delete game.dice3d);
  assert.match((await type("/td 2d1", "Gil")).card.content, /<strong>2</);
});

test("a mistake is told to its maker alone", async () => {
  for (const [typed, reason] of [
    ["/td", /Give some dice/],
    ["/td 1d20 + @nothing", /nothing/],
    ["/odds 9999d6", /too many dice/],
  ]) {
    const { said, message } = await type(typed);
    assert.match(said, reason);
    assert.deepEqual(message, []);
  }
});

test("what a player wrote stays text", async () => {
  for (const command of ["/td", "/odds"]) {
    const { card } = await type(`${command} 1d6[<b>] # <img src=x> [[/r 1d6]] @UUID[Actor.1]`);
    assert.match(card.content, /&lt;img/);
    assert.doesNotMatch(card.content, /<img|<b>|\[\[|@UUID/);
  }
  assert.doesNotMatch((await type("/td 1d6 + <img src=x>")).said, /</);
});
