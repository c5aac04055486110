// The page on a real `tabledice host`, with a phone for each player.
import assert from "node:assert/strict";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, afterEach, before, test } from "node:test";
import { launch } from "./chromium.js";
import {
  assertFits,
  assertOnScreen,
  choose,
  linksOn,
  phone,
  press,
  reaches,
  revisionOn,
  settled,
  shows,
  start,
  takeAny,
} from "./seats.js";
import { inCPython, startHost } from "./servers.js";

const [{ result: listing }] = inCPython([["list", {}]]);
const folder = mkdtempSync(join(tmpdir(), "tabledice-"));
const flags = ["--db", join(folder, "games.db"), "--max-rate", "1000"];
const faults = [];
let host, browser;

before(async () => {
  [host, browser] = await Promise.all([startHost(...flags), launch()]);
});
afterEach(async () => {
  for (const context of browser.contexts()) await context.close();
  assert.deepEqual(faults.splice(0), [], "no errors, and no outside requests");
});
after(async () => {
  await Promise.all([browser?.close(), host?.stop()]);
  rmSync(folder, { recursive: true });
});

/** The host's screen, at a new game. */
async function hosting(game, change = () => {}) {
  const page = await phone(browser, host.address, faults);
  await start(page, game, () => change(page));
  return page;
}

async function seated(link) {
  const page = await phone(browser, link, faults);
  await settled(page);
  return page;
}

const seatsAt = async (table, ...names) => {
  const links = await linksOn(table, names);
  return Promise.all(names.map((name) => seated(links.get(name))));
};

/** Acts for a seat from outside any browser. */
async function actBy(link, action, revision) {
  const { table, seat, key } = Object.fromEntries(new URLSearchParams(link.split("#")[1]));
  const params = { session: table, player: seat, action, revision };
  const response = await fetch(new URL("rpc", host.address), {
    method: "POST",
    headers: { "Content-Type": "application/json", Authorization: `Bearer ${key}` },
    body: JSON.stringify({ jsonrpc: "2.0", id: 1, method: "game.act", params }),
  });
  assert.equal((await response.json()).error, undefined);
}

const shared = (page) => page.check("#shared");

test("every game starts from its form, and is played through its actions", async () => {
  const page = await phone(browser, host.address, faults);
  for (const { name } of listing.games) {
    await start(page, name, async () => {
      assert.doesNotMatch(await page.textContent("#new-game"), /JSON|\w_\w/);
      await assertFits(page);
      await shared(page);
    });
    for (let moves = 1; moves <= 4 && !(await page.isVisible("#result")); moves++) {
      if (await page.isVisible("#sit")) await press(page, "#sit");
      await takeAny(page);
      assert.equal(await revisionOn(page), moves, await page.textContent("#complaint"));
      await assertFits(page);
    }
    await page.click("#leave");
  }
});

test("John is played to the end on phones, through a reload, a lost signal and a restart", async () => {
  const ada = "<i>Ada</i>";
  const table = await hosting("john", async (page) => {
    await page.getByLabel("Player's name").first().fill(ada);
    await page.getByLabel("Bot", { exact: true }).last().check();
  });
  const [first, second, teller] = await seatsAt(table, ada, "Ben", "Storyteller");
  assert.doesNotMatch(first.url(), /key=/);
  assert.equal(await first.locator("#undo, #save, #links, #table i").count(), 0);

  await choose(first, "Bid 10");
  await shows(second, "#latest", `${ada} seals a bid.`);
  assert.doesNotMatch(await second.textContent("#table"), /bid of 10/);
  await first.reload();
  await shows(first, "#latest", "seals a bid of 10");

  await first.context().setOffline(true);
  await choose(second, "Bid 0");
  await shows(teller, "#turn", "Your turn, Storyteller");
  await first.context().setOffline(false);
  await shows(first, "#latest", `${ada} controls John`);

  await host.stop();
  await teller.waitForSelector("#offline");
  host = await startHost(...flags, "--port", new URL(host.address).port);
  await teller.waitForSelector("#offline", { state: "hidden" });
  await takeAny(teller, "Call for a test of singing");
  await shows(first, ".choice", "Success 50%");
  await first.click("#advise");
  await first.waitForSelector("#advice p:not(.hint)");
  await takeAny(first);
  await second.waitForSelector("#latest .die");

  await table.click("#undo");
  await press(table, "dialog >> text=Force the undo");
  await second.waitForSelector("#latest .undone");
  await takeAny(first);
  await reaches(teller, await revisionOn(first));
  while (!(await teller.locator(".choice", { hasText: "John dies" }).count())) {
    await Promise.all([first, second].map((page) => takeAny(page, "Bid 0")));
    await shows(teller, "#turn", "Your turn");
  }

  const [download] = await Promise.all([table.waitForEvent("download"), table.click("#save")]);
  await takeAny(teller, "John dies");
  for (const page of [teller, first, second, table]) await shows(page, "#result", "John is dead.");
  await assertOnScreen(teller, "#result");

  await table.click("#leave");
  await table.setInputFiles("#save-file", await download.path());
  await table.click("dialog >> text=/^Load$/");
  await shows(table, "#notices", "loaded from a save");
  await shows(table, "#turn", "Waiting for Storyteller");
});

test("each dalek writes its own Objectives, and a wrong link opens nothing", async () => {
  const table = await hosting("exterminate");
  const links = await linksOn(table, ["Ada", "Ben", "Another host"]);
  const [ada, ben] = await Promise.all(["Ada", "Ben"].map((name) => seated(links.get(name))));
  await ada.getByLabel("Your first Objective").fill("paint the moon");
  await ben.getByLabel("Your first Objective").fill("half-typed");
  await press(ada, ".choice .primary");
  await shows(ada, "#table", "paint the moon");
  for (const page of [ben, table]) {
    await reaches(page, 1);
    assert.doesNotMatch(await page.content(), /paint the moon/);
  }
  assert.equal(await ben.getByLabel("Your first Objective").inputValue(), "half-typed");

  await table.getByLabel("Play Ada here").click();
  await table.click("dialog >> text=Cancel");
  await ben.goto(links.get("Ben").replace("seat=Ben", "seat=Ada"));
  await shows(ben, "#failure", "does not open");
  await table.goto(links.get("Another host").slice(0, -1));
  await shows(table, "#failure", "does not open");
  await table.goBack();
  await press(table, "#undo");
  await shows(ada, "#turn", "Your turn, Ada");
});

test("under a house rule, each voice writes its own ambitions", async () => {
  const table = await hosting("john", async (page) => {
    await page.click("summary:text-is('House rules')");
    await page.getByLabel("Ambitions are secret").check();
    assert.equal(await page.getByLabel("Easy ambition").count(), 0);
  });
  const [ben] = await seatsAt(table, "Ben");
  await shows(ben, ".choice", "Write your ambitions");
});

test("a double click or tap undoes once, and the whole log can be read", async () => {
  const table = await hosting("john");
  const links = await linksOn(table, ["Ada", "Ben", "Cy", "Storyteller"]);
  for (const [amount, name] of ["Ada", "Ben", "Cy"].entries())
    await actBy(links.get(name), { type: "Bid", amount }, 0);
  for (let revision = 3; revision < 100; revision++)
    await actBy(links.get("Storyteller"), { type: "Eat" }, revision);
  await reaches(table, 100);
  await table.dblclick("#undo", { delay: 100 });
  await settled(table);
  assert.equal(await revisionOn(table), 101);
  const { x, y } = await table.locator("#undo").boundingBox();
  const screen = await table.context().newCDPSession(table);
  const now = Date.now() / 1000;
  // The taps are stamped 0.35 s apart, however busy the machine.
  for (const timestamp of [now - 0.35, now]) {
    const touchPoints = [{ x: x + 9, y: y + 9 }];
    await screen.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints, timestamp });
    await screen.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [], timestamp });
    await reaches(table, 102);
    await settled(table);
  }
  assert.equal(await revisionOn(table), 102);
  await table.click("#history summary");
  await press(table, "#earlier");
  assert.equal(await table.locator("#log li").count(), 99);
});

test("a table enters its own dice, and overlapping odds are told apart", async () => {
  const page = await hosting("clobberin", (form) =>
    form.check("#table-dice").then(() => shared(form)),
  );
  await choose(page, "Roll for initiative");
  await shows(page, "#throw", /Throw \d+d6 for initiative: Heroes/);
  await page.fill("#throw input", "9");
  await press(page, "text=Enter the dice");
  await shows(page, "#complaint", "9");
  await assertOnScreen(page, "#complaint");
  await page.fill("#throw input", "");
  await page.click(".keys >> text=6");
  await press(page, "text=Enter the dice");
  while (await page.isVisible("#throw")) await press(page, "text=Throw for me");
  while (!(await page.isVisible("text=Roll for initiative"))) await takeAny(page);
  await shows(page, ".odds", "These can happen together");
});

test("a form's fault is shown in its words, and an emptied box of equipment gives none", async () => {
  const page = await phone(browser, host.address, faults);
  await page.check("#game-memre");
  const name = page.locator(".named input[type=text]").first();
  const before = await name.inputValue();
  await name.fill(await page.locator(".named input[type=text]").last().inputValue());
  await page.click("#start");
  await page.waitForSelector("#complaint p");
  await assertOnScreen(page, "#complaint");
  await name.fill(before);
  await start(page, "memre", () => shared(page));
  for (let agents = 0; agents < 3; agents++) await takeAny(page);
  await takeAny(page, "Test Adam's Access", async (form) => {
    assert.equal(await form.getByLabel("Equipment").inputValue(), "lockpicks");
    await form.getByLabel("Equipment").fill("");
  });
  assert.doesNotMatch(await page.textContent("#latest li"), /lockpicks/);
  await shows(page, "#latest li", "Adam must roll Access");
});
