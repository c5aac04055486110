// Someone at the designer's screen, for the tests of one file.
import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { after, afterEach, before } from "node:test";
import { launch } from "./chromium.js";
import { servePage } from "./servers.js";

export const PHONE = { width: 360, height: 720 };
export const DESK = { width: 1280, height: 900 };

export class Visitor {
  constructor(page) {
    this.page = page;
  }

  texts(selector) {
    return this.page.locator(selector).allTextContents();
  }

  shows(selector, text) {
    return this.page.locator(selector, { hasText: text }).first().waitFor();
  }

  settled() {
    return this.page.waitForSelector("#dice[aria-busy=false]");
  }

  /** Follows a link within the open page, so that Python need not start again. */
  async follow(parts) {
    await this.page.evaluate(
      (hash) =>
        new Promise((resolve) => {
          history.replaceState(null, "", "#");
          addEventListener("hashchange", () => resolve(), { once: true });
          location.hash = hash;
        }),
      String(new URLSearchParams(parts)),
    );
    await this.settled();
  }

  async press(name) {
    await this.page.locator("#dice").getByRole("button", { name, exact: true }).click();
    await this.settled();
  }

  dice() {
    return this.page.locator("#tray .die").evaluateAll((all) => all.map((die) => die.ariaLabel));
  }

  rows(within = "#chart") {
    return this.page
      .locator(`${within} tbody tr`)
      .evaluateAll((rows) =>
        rows.map((row) => [...row.children].map((cell) => cell.firstChild?.textContent ?? "")),
      );
  }

  async saved(name) {
    const coming = this.page.waitForEvent("download");
    await this.press(name);
    return readFile(await (await coming).path());
  }

  isInSight(selector) {
    return this.page.locator(selector).evaluate((element) => {
      const { top, bottom } = element.getBoundingClientRect();
      return top >= -1 && bottom <= innerHeight + 1 && bottom > top;
    });
  }

  /** Presses Tab until the focus is on what `selector` picks. */
  async tabTo(selector) {
    for (let presses = 0; presses < 60; presses++) {
      await this.page.keyboard.press("Tab");
      if (await this.page.evaluate((it) => document.activeElement.matches(it), selector)) return;
    }
    assert.fail(`Tab never reaches ${selector}.`);
  }
}

/** Opens the page before the tests. Each test fails on a script's error or an outside request. */
export function visit(hash = "") {
  const visitor = new Visitor();
  const faults = [];
  let site, browser;

  /** A visitor in a browser of their own, with nothing stored. */
  visitor.another = async (address, prepare) => {
    const permissions = ["clipboard-read", "clipboard-write"];
    const context = await browser.newContext({ permissions, viewport: DESK });
    context.setDefaultTimeout(120_000);
    context.on("weberror", (error) => faults.push(String(error.error())));
    context.on("request", (request) => {
      const url = request.url();
      if (url.startsWith("http") && !url.startsWith("http://127.0.0.1:")) faults.push(url);
    });
    await prepare?.(context);
    const other = new Visitor(await context.newPage());
    await other.page.goto(new URL(address, site.address).href);
    return other;
  };

  before(async () => {
    [site, browser] = await Promise.all([servePage(), launch()]);
    visitor.page = (await visitor.another(hash)).page;
    await visitor.settled();
  });
  afterEach(async () => {
    for (const context of browser.contexts()) {
      if (context !== visitor.page.context()) await context.close();
    }
    await visitor.page.setViewportSize(DESK);
    assert.deepEqual(faults.splice(0), []);
  });
  after(async () => {
    await browser?.close();
    await site?.stop();
  });
  return visitor;
}
