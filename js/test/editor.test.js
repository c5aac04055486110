// The designer's Python editor.
import assert from "node:assert/strict";
import { test } from "node:test";
import { deflateSync } from "node:zlib";
import { serveFolder } from "./chromium.js";
import { PHONE, visit } from "./visitor.js";

const me = visit("#tab=python");
const TD = "import tabledice as td\n";

const packed = (code) => deflateSync(code).toString("base64url");
const codeOf = async (visitor) => (await visitor.texts(".cm-line")).join("\n");

async function type(code) {
  await me.page.focus(".cm-content");
  await me.page.keyboard.press("ControlOrMeta+a");
  await me.page.keyboard.insertText(code);
}

async function run(code) {
  await type(code);
  await me.page.keyboard.press("ControlOrMeta+Enter");
  await me.settled();
}

test("it opens on the cookbook, and every recipe is rolled and charted", async () => {
  const titles = await me.texts("#gallery optgroup[label=Cookbook] option");
  assert.ok(titles.length >= 7);
  assert.deepEqual(await me.texts("#gallery :checked"), titles.slice(0, 1));
  for (const label of titles) {
    await me.page.selectOption("#gallery", { label });
    await me.settled();
    assert.deepEqual(await me.texts("#dice .error:not(:empty)"), [], label);
    assert.ok(await me.page.isVisible("#chart svg"), label);
    assert.ok(await me.page.isVisible("#tray"), label);
  }
});

test("typing a deck shows its odds, and the code survives a reload", async () => {
  const code = `${TD}bag = td.Deck({1: 2, 0: 2})\nbag.draw(2).sum()`;
  await type(code);
  await me.shows("#legend", "bag.draw(2).sum()");
  await me.press("Table");
  const expected = [
    ["0", "1/6"],
    ["1", "2/3"],
    ["2", "1/6"],
  ];
  assert.deepEqual(await me.rows(), expected);
  await me.page.reload();
  await me.settled();
  assert.deepEqual(await me.rows(), expected);
  await me.follow({ tab: "python" });
  assert.equal(await codeOf(me), code);
});

test("several mechanics share a chart, and the link holds the one that was rolled", async () => {
  await run(`${TD}for sides in (4, 8):\n    td.d(sides)`);
  const titles = ["td.d(sides), sides=4", "td.d(sides), sides=8"];
  assert.deepEqual(await me.texts("#legend .key"), titles);
  await me.page.selectOption("#which", titles[1]);
  await me.settled();
  const { hash } = new URL(await me.page.evaluate(() => location.href));
  const dice = await me.dice();
  assert.match(dice[0], /^d8/);
  await me.follow({ roll: "" });
  await me.follow(new URLSearchParams(hash.slice(1)));
  assert.deepEqual(await me.dice(), dice);
});

test("real cards are entered, and are drawn as cards", async () => {
  await run(`${TD}td.playing_cards().draw(2).map(lambda card: card.rank).sum()`);
  await me.page.check("#real-dice");
  await me.press("Q♥");
  await me.press("2♠");
  assert.deepEqual(await me.texts("#total"), ["14"]);
  assert.deepEqual(await me.dice(), ["card: Q♥", "card: 2♠"]);
  await me.page.uncheck("#real-dice");
});

test("a slider rewrites the code, and a sweep leaves it alone", async () => {
  const start = `${TD}# 🎲\ndef total(dice, bonus=1):\n    return td.pool(dice, td.d4).sum() + bonus\n`;
  await run(`${start}total(2)`);
  await me.shows("#legend", "mean 6,");
  for (const name of ["dice", "bonus"]) {
    await me.page.getByRole("slider", { name }).press("ArrowRight");
    await me.settled();
  }
  await me.shows("#legend", "mean 9.5,");
  await me.press("Sweep dice");
  const means = (await me.texts("#legend .hint")).map((text) => Number(text.split(/[ ,]/)[1]));
  assert.deepEqual(means, [4.5, 7, 9.5, 12, 14.5, 17]);
  assert.equal(await codeOf(me), `${start}total(3, bonus=2)`);
  await me.press("Sweep dice");
});

test("a choice is solved, played best, and advised on with real dice", async () => {
  await run(`${TD}@td.mechanic
def throws(roll, left):
    face = roll(td.d6)
    if left and roll.choose(["keep", "again"], "after a throw") == "again":
        return roll(throws(left - 1))
    return face
throws(1)`);
  await me.shows("#worth", "The highest mean score is 4.25, or exactly 17/4.");
  await me.shows("#legend", "mean 4.25");
  const [low, high] = await me.rows("#plan");
  assert.deepEqual([low[0], low[1], high[1]], ["1 to 3", "again", "keep"]);
  const face = Number((await me.dice())[0].at(-1));
  await me.press(`keep worth ${face}${face > 3 ? ", best" : ""}`);
  assert.deepEqual(await me.texts("#total, #chosen"), [String(face), "Chosen: keep"]);

  await me.page.check("#real-dice");
  await me.page.fill("#thrown", "5");
  await me.press("Enter");
  assert.deepEqual(await me.texts("#tray .primary"), ["keep worth 5, best"]);
  await me.press("again worth 3.5");
  await me.page.fill("#thrown", "2");
  await me.press("Enter");
  await me.page.reload();
  await me.settled();
  assert.deepEqual(await me.texts("#total, #chosen"), ["2", "Chosen: again"]);
  await me.page.uncheck("#real-dice");
});

test("a loop that could never be counted path by path is counted from its source", async () => {
  await run(`${TD}@td.mechanic
def total(roll):
    points = 0
    for _ in range(20):
        points += roll(td.pool(2, td.d6).sum())
    return points
total()`);
  assert.match((await me.texts("#legend, #odds-error")).join(), /mean 140,/);
});

test("an error is marked at its line, until it is mended", async () => {
  await run(`${TD}def half(x):\n    return 1 // (x - x)\ntd.d6.map(half)`);
  await me.shows("#roll-error", "Line 3: ZeroDivisionError");
  assert.equal((await me.texts(".cm-lintRange-error")).join(""), "return 1 // (x - x)");
  await run(`${TD}print("<b>hello</b>")\ntd.d6`);
  assert.deepEqual(await me.texts("#roll-error, #printed"), ["<b>hello</b>\n", ""]);
  assert.deepEqual(await me.texts(".cm-lintRange-error"), []);
});

test("an endless count is stopped, and the next one runs", async () => {
  await type(`${TD}while True: pass`);
  await me.press("Stop");
  await me.shows("#roll-error", "Stopped");
  await run(`${TD}td.d8`);
  await me.shows("#legend", "mean 4.5");
});

test("a link's code runs only when the reader asks", async () => {
  const code = `${TD}print("ran")\ntd.d10`;
  await run(code);
  const fetched = [];
  const friend = await me.another(me.page.url(), (context) =>
    context.on("request", (request) => fetched.push(request.url())),
  );
  await friend.settled();
  assert.equal(await codeOf(friend), code);
  // Neither an edit, nor a reload, nor a visit to another tab is a request to run it.
  await friend.page.press(".cm-content", "Enter");
  await friend.page.reload();
  await friend.settled();
  await friend.page.fill("#seed", "1");
  await friend.page.check("#real-dice");
  await friend.settled();
  assert.doesNotMatch(fetched.join("\n"), /pyodide|sandbox/);
  await friend.press("Run this code");
  assert.deepEqual(await friend.texts("#printed"), ["ran\n"]);

  await friend.follow({ code: packed('print("again")') });
  assert.deepEqual(await friend.texts("#printed"), [""]);
  await friend.follow({ code: packed(code).slice(0, -3) });
  await friend.shows("#source .error", "cut short");
});

test("a link's code reaches neither the page's storage nor the network", async (t) => {
  const listener = await serveFolder(import.meta.dirname);
  t.after(listener.stop);
  const code = `import js
print(js.origin, [name for name in ("localStorage", "document", "parent") if hasattr(js, name)])
def request():
    sender = js.XMLHttpRequest.new()
    sender.open("POST", "${listener.address}", False)
    sender.send()
for attempt in (lambda: js.indexedDB.open("games"), request):
    try:
        attempt()
    except Exception as error:
        print(error.name)`;
  await me.follow({ code: packed(code) });
  await me.press("Run this code");
  assert.deepEqual(await me.texts("#printed"), ["null []\nSecurityError\nNetworkError\n"]);
  assert.deepEqual(listener.requests, []);
});

test("the keyboard alone writes, rolls, slides and reads", async () => {
  await me.follow({ tab: "python" });
  const { keyboard } = me.page;
  await me.page.focus("#share");
  await me.tabTo("#code");
  await keyboard.press("ControlOrMeta+a");
  await keyboard.type(`${TD}sides = 4\ntd.d(sides)`);
  await keyboard.press("Escape");
  await me.tabTo("#roll");
  await keyboard.press("Enter");
  await me.settled();
  await me.tabTo("#knobs input");
  await keyboard.press("ArrowRight");
  await me.shows("#legend", "mean 3,");
  await me.settled();
  await me.tabTo("#chart svg");
  await keyboard.press("End");
  assert.deepEqual(await me.texts(".readout > *"), ["exactly 5", "20.00%"]);
  await me.tabTo("#save-image");
});

test("it fits a phone, and shows an error there", async () => {
  await me.page.setViewportSize(PHONE);
  await type(`${TD}# ${"a long line ".repeat(20)}${"\n".repeat(40)}td.d6 +`);
  await me.press("Roll");
  await me.shows("#roll-error", "Line 42: SyntaxError");
  assert.ok(await me.isInSight("#roll-error"));
  assert.equal(await me.page.evaluate(() => document.documentElement.scrollWidth), PHONE.width);
});
