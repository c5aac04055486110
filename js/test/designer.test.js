// The designer's screen, with notation and the built-in mechanics.
import assert from "node:assert/strict";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { inCPython, startHost } from "./servers.js";
import { PHONE, visit } from "./visitor.js";

const me = visit();

async function roll(expression) {
  await me.page.fill("#expression", expression);
  await me.press("Roll");
}

test("a seed draws the dice that it gives in CPython", async () => {
  const [{ result }] = inCPython([["roll", { expression: "4d6kh3+d20", seed: "é7" }]]);
  await me.follow({ roll: "4d6kh3+d20", seed: "é7" });
  const name = (die) => `d${die.sides}: ${die.face}${die.dropped ? ", dropped" : ""}`;
  assert.deepEqual(await me.dice(), result.dice.map(name));
  assert.deepEqual(await me.texts("#total"), [String(result.value)]);
});

test("typing is enough, and the link keeps up with it", async () => {
  await me.follow({ roll: "2d6" });
  await me.press("Keep to compare");
  await me.page.fill("#expression", "d12");
  await me.page.waitForURL(/roll=d12/);
  await me.shows("#legend", "d12");
  await me.press("at least");
  for (let x = 1; x <= 7; x++) await me.page.press("#chart svg", "ArrowRight");
  assert.deepEqual(await me.texts(".readout > *"), ["at least 7", "58.33%", "50.00%"]);

  await me.page.click("#share");
  await me.shows("#share", "Copied");
  const friend = await me.another(await me.page.evaluate(() => navigator.clipboard.readText()));
  await friend.settled();
  assert.deepEqual(await friend.texts("#legend .key"), ["2d6", "d12"]);
  assert.deepEqual(await friend.texts("#modes [aria-pressed=true]"), ["at least"]);
  assert.deepEqual(await friend.dice(), await me.dice());

  await me.press("Remove d12");
  await me.press("Remove 2d6");
  assert.deepEqual(await me.texts("#legend .key"), []);
});

test("the table gives exactly, at least and at most, and is saved as CSV", async () => {
  await me.follow({ roll: "2d2", view: "table" });
  const chances = async () => (await me.rows()).map(([, chance]) => chance);
  assert.deepEqual(await chances(), ["1/4", "1/2", "1/4"]);
  await me.press("at least");
  assert.deepEqual(await chances(), ["1", "3/4", "1/4"]);
  await me.press("at most");
  assert.deepEqual(await chances(), ["1/4", "3/4", "1"]);
  const csv = '\ufeff"at most","2d2"\r\n2,0.25\r\n3,0.75\r\n4,1\r\n';
  assert.equal(String(await me.saved("Save CSV")), csv);

  await roll("-d2");
  assert.match(String(await me.saved("Save CSV")), /"'-d2"\r\n-2,0.5/);
});

test("the chart is saved as a picture", async () => {
  await me.follow({ roll: "d2" });
  const bytes = [...(await me.saved("Save image"))];
  const pixels = await me.page.evaluate(async (bytes) => {
    const image = await createImageBitmap(new Blob([Uint8Array.from(bytes)]));
    const pen = new OffscreenCanvas(image.width, image.height).getContext("2d");
    pen.drawImage(image, 0, 0);
    const row = pen.getImageData(0, image.height / 2, image.width, 1).data;
    return [...new Uint32Array(row.buffer)];
  }, bytes);
  const green = 0xff69800b;
  const columns = pixels.filter((pixel, x) => pixel === green && pixels[x - 1] !== green);
  assert.equal(columns.length, 2);
});

test("a long table has every row", async () => {
  await me.follow({ roll: "d1200", view: "table" });
  await me.page.selectOption("#chart select", { label: "1001 to 1200" });
  assert.deepEqual((await me.rows()).at(-1), ["1200", "1/1200"]);
});

test("no line is drawn through an impossible total", async () => {
  await me.follow({ roll: "d100*2" });
  const strokes = await me.page.getAttribute("#chart path.line", "d");
  assert.equal(strokes.match(/M/g).length, 100);
  assert.doesNotMatch(strokes, /L/);
});

test("dice thrown at a table are entered, and a wrong one loses none before it", async () => {
  await me.follow({ roll: "2d6+d4" });
  await me.page.check("#real-dice");
  for (const faces of ["6, 2", "5"]) {
    await me.settled();
    await me.page.fill("#thrown", faces);
    await me.press("Enter");
  }
  await me.shows("#tray .error", "5");
  await me.page.fill("#thrown", "3");
  await me.press("Enter");
  assert.deepEqual(await me.texts("#total"), ["11"]);
});

test("a variable is given, slid and swept", async () => {
  await me.follow({ roll: "d4+@str", vars: "str=3" });
  await me.shows("#legend", "mean 5.5");
  await me.page.press("#knobs input", "ArrowRight");
  await me.shows("#legend", "mean 6.5");
  assert.equal(await me.page.inputValue("#variables"), "str=4");
  await me.press("Sweep str");
  const means = (await me.texts("#legend .hint")).map((text) => text.split(",")[0]);
  assert.deepEqual(
    means,
    [3.5, 4.5, 5.5, 6.5, 7.5, 8.5].map((mean) => `mean ${mean}`),
  );
});

test("a Supremacy battle of 4 against 3 is counted", async () => {
  await me.follow({ roll: "fourx.supremacy_battle", with: "attackers=4&defenders=3" });
  assert.deepEqual(await me.texts("#dice .error:not(:empty)"), []);
  assert.deepEqual(await me.texts("#legend .key"), ["Supremacy battle (attackers 4, defenders 3)"]);
});

test("every built-in mechanic opens with odds, and with no code name", async () => {
  await me.follow({ tab: "built-in" });
  const options = me.page.locator("#mechanic option");
  const names = await options.evaluateAll((all) => all.map(({ value }) => value));
  assert.ok(names.length > 10);
  const faults = [];
  for (const name of names) {
    await me.follow({ roll: name });
    faults.push(...(await me.texts("#dice .error:not(:empty)")).map((text) => `${name}: ${text}`));
    faults.push(...((await me.page.innerText("#dice")).match(/.*(\w_\w|`).*/g) ?? []));
  }
  assert.deepEqual(faults, []);
});

test("a built-in mechanic with a choice is solved, and asks as it is rolled", async () => {
  // A skilled test needs 4 or more, and each point of willpower lowers that by one.
  await me.follow({ roll: "john.run_of_tests", with: "tests=1&willpower=1&skilled=true" });
  await me.shows("#worth", "The highest chance is 66.67%, or exactly 2/3.");
  assert.deepEqual(await me.texts("#chart .figure"), ["33.33%", "66.67%"]);
  assert.deepEqual(await me.texts("#tray button"), ["0 worth 50.00%", "1 worth 66.67%, best"]);
  await me.press("0 worth 50.00%");
  assert.deepEqual(await me.texts("#chosen"), ["Chosen: 0"]);
});

test("a record's parts are charted one at a time", async () => {
  const link = { roll: "exterminate.code_check", with: "dice=1", part: "bonus_tokens" };
  await me.follow({ ...link, keep: "junk" });
  assert.equal(await me.page.inputValue("#field"), "bonus_tokens");
  assert.equal(await me.page.locator("#chart .column").count(), 2);
});

test("odd and extreme odds are drawn", async () => {
  for (const roll of ["5", "300d6", "d6/7", "d100*d100", `d2*${10n ** 20n}`, "0-d4"]) {
    await me.follow({ roll });
    assert.deepEqual(await me.texts("#legend .key"), [roll]);
    assert.doesNotMatch(await me.page.innerHTML("#chart svg"), /NaN|Infinity/);
  }
});

test("mistakes are explained, the last odds stay, and what is typed stays text", async () => {
  await me.follow({ roll: "2d6" });
  await roll("2d6+*");
  await me.shows("#roll-error", "^");
  assert.deepEqual(await me.dice(), []);
  await roll("d9999999999");
  await me.shows("#odds-error", "No odds for d9999999999");
  assert.equal((await me.dice()).length, 1);
  assert.deepEqual(await me.texts("#legend .key"), ["2d6"]);
  await roll("d6[<img src=x>] # <img src=y>");
  await me.shows("#legend", "<img src=x>");
  assert.equal(await me.page.locator("#dice img").count(), 0);
});

test("on a phone, Roll brings the dice and odds or the error into sight", async () => {
  await me.page.setViewportSize(PHONE);
  await me.follow({ roll: "4d6kh3" });
  for (const expression of ["4d6kh3", "40d6"]) {
    await roll(expression);
    for (const part of ["#total", "#chart svg"]) assert.ok(await me.isInSight(part), part);
  }
  await roll("d9999999999");
  assert.ok(await me.isInSight("#odds-error"));
  await roll("2d6+*");
  assert.ok(await me.isInSight("#roll-error"));

  await me.page.setViewportSize({ width: 320, height: 640 });
  for (const link of [{ roll: "40d6", view: "table" }, { roll: "fourx.supremacy_battle" }]) {
    await me.follow(link);
    assert.equal(await me.page.evaluate(() => document.documentElement.scrollWidth), 320);
  }
});

test("a failed download is named, and Roll tries again", async () => {
  const broken = await me.another("", (context) =>
    context.route("**/cattrs-*", (route) => route.abort(), { times: 1 }),
  );
  await broken.shows("#roll-error", /Could not load wheels\/cattrs/);
  await broken.settled();
  await broken.press("Roll");
  assert.equal((await broken.dice()).length, 4);
});

test("a host counts notation with no Python in the browser, and runs no link's code", async (t) => {
  const folder = mkdtempSync(join(tmpdir(), "tabledice-host-"));
  const host = await startHost("--db", join(folder, "games.db"));
  t.after(() => host.stop().then(() => rmSync(folder, { recursive: true })));
  const sent = [];
  const guest = await me.another(new URL("#roll=2d6", host.address), (context) =>
    context.on("request", (request) => sent.push(`${request.url()} ${request.postData()}`)),
  );
  await guest.shows("#legend", "mean 7");
  await guest.follow({ code: "eJwrKMrMK9Ew1AQADGkCsA" });
  await guest.press("Roll");
  await guest.shows("#no-python", "never runs Python");
  assert.doesNotMatch(sent.join("\n"), /pyodide|worker|eJwr/);
});
