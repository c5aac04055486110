// The designer's screen: type, see, send the link.
/** @import { Counted } from "./odds.js" */
/** @import { Knob, Screen, Source, Subject } from "./types.js" */
import { button, fill, h, submitted } from "../dom.js";
import { relink } from "../link.js";
import { BuiltInSource } from "./built-in.js";
import { Knobs } from "./knobs.js";
import { NoPython } from "./no-python.js";
import { NotationSource } from "./notation.js";
import { OddsCard, press, segments } from "./odds.js";
import { STOPPED } from "./runner.js";
import { Served } from "./served.js";
import { planParts } from "./tables.js";
import { Tray } from "./tray.js";
import { isBuiltIn, spoken } from "./words.js";

const TABS = ["Notation", "Built-in", "Python"];
// Each tab writes some of these, and the rest must not linger in the link.
const UNLINKED = {
  tab: "",
  roll: "",
  with: "",
  vars: "",
  dialect: "",
  code: "",
  seed: "",
  faces: "",
  choices: "",
};
// Only the page that examples/browser builds has this module.
const EDITOR = "../editor/editor.js";
const TYPING_MS = 450;
// Browsers refuse a page that changes its address more than about ten times a second.
const RELINK_MS = 150;

/** @param {URLSearchParams} link */
function tabOf(link) {
  const named = TABS.find((tab) => tab.toLowerCase() === link.get("tab"));
  return (
    named ??
    (link.has("code") ? "Python" : isBuiltIn(link.get("roll") ?? "") ? "Built-in" : "Notation")
  );
}

/** @param {unknown} error */
const messageOf = (error) => (error instanceof Error ? error.message : String(error));

/** Indented lines point at a place in what was typed, so their letters must line up. @param {string} text */
const errorLines = (text) =>
  text.split("\n").map((line) => h(line.startsWith(" ") ? "code" : "span", {}, line));

export class Designer {
  #section;
  #hostUrl;
  #served;
  #tab = "Notation";
  /** The tabs that are ready. @type {Map<string, Source>} */
  #sources = new Map();
  /** A link that the current tab has yet to take up. @type {URLSearchParams | null} */
  #unread = null;
  /** @type {Map<string, Source>} */
  #made = new Map();
  #job = new AbortController();
  #queue = Promise.resolve();
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #typing;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #relinking;
  #relinkedAt = -Infinity;

  /** @type {Screen} */
  #screen = {
    edited: () => this.#edited(),
    replaced: () => {
      this.#clear();
      this.#run();
    },
    submit: () => this.#submit(),
    progress: (text, share) => {
      fill(this.#stage, text);
      if (share === undefined) this.#bar.removeAttribute("value");
      else this.#bar.value = share;
    },
  };
  #tabs = segments("tabs", "What to roll", TABS, (tab) => this.#open(tab));
  #slot = h("div", { id: "source" });
  #error = h("p", { id: "roll-error", className: "error", role: "alert" });
  #stage = h("span", { id: "doing" });
  #bar = h("progress", { ariaLabel: "Progress" });
  #stop = button("Stop", () => this.#job.abort(STOPPED), { id: "stop" });
  #roll = h("button", { id: "roll", className: "primary" }, "Roll");
  #which = h("select", {
    id: "which",
    ariaLabel: "Which to roll",
    hidden: true,
    onchange: () => {
      this.#rolled = this.#which.selectedIndex;
      this.#submit();
    },
  });
  /** The place of the subject to roll, if there are several. */
  #rolled = 0;
  #plan = h("section", { id: "plan", className: "card stack", ariaLabel: "Best play" });
  #tray = new Tray(() => this.#run());
  #knobs = new Knobs(
    (knob, isFinal) => this.#turn(knob, isFinal),
    () => this.#run(),
  );
  #odds = new OddsCard(this.#knobs.element, () => this.#relink());

  /** @param {HTMLElement} section @param {string | null} hostUrl Null if Python runs in this browser. */
  constructor(section, hostUrl) {
    this.#section = section;
    this.#hostUrl = hostUrl;
    this.#served = new Served(hostUrl, this.#screen);
    const form = h(
      "form",
      { id: "bench", className: "card stack", onsubmit: submitted(() => this.#submit()) },
      this.#tabs,
      this.#slot,
      this.#error,
      h("div", { id: "controls" }, this.#roll, ...this.#tray.controls),
      this.#which,
    );
    fill(
      section,
      h("div", { className: "stack" }, form, this.#tray.element),
      h("div", { className: "stack" }, this.#odds.element, this.#plan),
      h("div", { id: "working", role: "status" }, this.#stage, this.#bar, this.#stop),
    );
    // Python is not started for a screen that nobody has opened.
    let wasHidden = false;
    new MutationObserver(() => {
      if (wasHidden && !section.hidden && this.#unread) this.#run();
      wasHidden = !!section.hidden;
    }).observe(section, { attributeFilter: ["hidden"] });
  }

  /** Show what a link holds. @param {URLSearchParams} link */
  follow(link) {
    this.#job.abort();
    this.#rolled = Number.parseInt(link.get("which") ?? "", 10) || 0;
    this.#tray.follow(link);
    this.#knobs.follow(link);
    this.#odds.follow(link, (params) => this.#served.subject(params));
    this.#showTab(tabOf(link), link);
  }

  #clear() {
    this.#rolled = 0;
    this.#tray.forget();
    this.#tray.show("", null);
    this.#knobs.follow(new URLSearchParams());
    this.#odds.show([], "");
    fill(this.#error);
    fill(this.#plan);
  }

  /** @param {string} tab */
  #open(tab) {
    if (tab === this.#tab) return;
    this.#clear();
    this.#showTab(tab, this.#sources.has(tab) ? null : new URLSearchParams());
  }

  /** @param {string} tab @param {URLSearchParams | null} link */
  #showTab(tab, link) {
    this.#tab = tab;
    this.#unread = link;
    if (link) this.#sources.delete(tab);
    this.#section.dataset.tab = tab;
    press(this.#tabs, tab);
    fill(this.#slot, this.#sources.get(tab)?.element);
    fill(this.#plan);
    if (!this.#section.hidden) this.#run();
  }

  /** The current tab, made and given its link if need be. @param {AbortSignal} signal */
  async #source(signal) {
    const [tab, link] = [this.#tab, this.#unread];
    const source = this.#made.get(tab) ?? (await this.#make(tab));
    this.#made.set(tab, source);
    if (link) await source.follow(link, signal);
    signal.throwIfAborted();
    this.#unread = null;
    this.#sources.set(tab, source);
    if (!source.element.isConnected) fill(this.#slot, source.element);
    return source;
  }

  /** @param {string} tab @returns {Promise<Source>} */
  async #make(tab) {
    if (tab === "Notation") return new NotationSource(this.#served, this.#screen);
    if (tab === "Built-in") return new BuiltInSource(this.#served, this.#screen);
    if (this.#hostUrl) return new NoPython();
    this.#screen.progress("Fetching the editor");
    const editor = await import(EDITOR).catch(() => {
      throw new Error("Could not load editor/editor.js. Reload the page to try again.");
    });
    return editor.open(this.#screen);
  }

  #relink() {
    clearTimeout(this.#relinking);
    this.#relinkedAt = performance.now();
    const source = this.#sources.get(this.#tab);
    const parts = [this.#tray, this.#knobs, this.#odds].map((part) => part.linkPart());
    const which = String(this.#rolled || "");
    if (source) relink(Object.assign({ which }, UNLINKED, source.linkPart(), ...parts));
  }

  #edited() {
    this.#tray.forget();
    this.#job.abort();
    clearTimeout(this.#typing);
    this.#typing = setTimeout(() => this.#run(), TYPING_MS);
    const wait = this.#relinkedAt + RELINK_MS - performance.now();
    clearTimeout(this.#relinking);
    if (wait > 0) this.#relinking = setTimeout(() => this.#relink(), wait);
    else this.#relink();
  }

  #submit() {
    this.#sources.get(this.#tab)?.consent?.();
    this.#tray.shake();
    this.#run({ reveals: true });
  }

  /** The dice wait until the slider is let go, lest the page shift under it. @param {Knob} knob @param {boolean} isFinal */
  #turn(knob, isFinal) {
    this.#sources.get(this.#tab)?.turn(knob);
    this.#tray.forget();
    this.#run({ rolls: isFinal });
  }

  /** Abandons the work in hand, and starts on what the screen now asks for. */
  #run({ rolls = true, reveals = false } = {}) {
    clearTimeout(this.#typing);
    this.#job.abort();
    this.#job = new AbortController();
    const { signal } = this.#job;
    this.#section.ariaBusy = "true";
    if (rolls) this.#relink();
    this.#queue = this.#queue.then(async () => {
      try {
        signal.throwIfAborted();
        await this.#work(signal, rolls);
      } catch (error) {
        if (!signal.aborted || signal.reason === STOPPED) this.#fail(error);
      }
      if (signal !== this.#job.signal) return;
      if (document.activeElement === this.#stop) this.#roll.focus();
      this.#section.ariaBusy = "false";
      if (reveals || signal.reason === STOPPED) this.#reveal();
    });
  }

  /** @param {AbortSignal} signal @param {boolean} rolls */
  async #work(signal, rolls) {
    const source = await this.#source(signal);
    if (rolls) this.#relink();
    const subjects = await source.subjects(signal);
    signal.throwIfAborted();
    this.#knobs.show(subjects.length ? source.knobs() : []);
    const chosen = this.#choose(subjects);
    if (rolls) await this.#throw(subjects[chosen], signal);
    fill(this.#error);

    /** @type {(() => Promise<Counted | undefined>)[]} */
    const counts = this.#odds.kept.map((subject) => () => this.#count(subject, signal));
    const swept = this.#knobs.swept();
    if (!swept.length)
      counts.push(...subjects.map((subject) => () => this.#count(subject, signal)));
    for (const knob of swept) {
      counts.push(async () => {
        const title = `${spoken(knob.name)} ${knob.value}`;
        const subjectAt = async () => (await source.subjects(signal, knob))[knob.subject ?? chosen];
        const subject = await subjectAt().catch((error) => this.#problem(title, error, signal));
        const counted = subject && (await this.#count(subject, signal, title));
        return counted && { ...counted, sweptAt: knob.value };
      });
    }
    this.#problems = [];
    /** @type {Counted[]} */
    const counted = [];
    for (const count of counts) {
      const one = await count();
      if (one) counted.push(one);
    }
    this.#showOdds(counted, swept[0]?.name ?? "", subjects[chosen]);
  }

  /** @type {string[]} */
  #problems = [];

  /** One count that fails takes no other with it. @param {string} title @param {unknown} error @param {AbortSignal} signal */
  #problem(title, error, signal) {
    signal.throwIfAborted();
    this.#sources.get(this.#tab)?.blame?.(error);
    this.#problems.push(`No odds for ${title}. ${messageOf(error)}`);
    return undefined;
  }

  /** @param {Subject} subject @param {AbortSignal} signal */
  async #count(subject, signal, title = subject.title) {
    try {
      return { subject, title, odds: await subject.count(signal) };
    } catch (error) {
      return this.#problem(title, error, signal);
    }
  }

  /** @param {Counted[]} counted @param {string} swept @param {Subject | undefined} chosen */
  #showOdds(counted, swept, chosen) {
    fill(this.#odds.error, ...this.#problems.slice(0, 3).flatMap(errorLines));
    // The last odds that could be counted stay, faded, until there are others.
    const isStale = !counted.length && this.#problems.length > 0;
    this.#odds.element.classList.toggle("stale", isStale);
    if (!isStale) this.#odds.show(counted, swept);
    const planned = counted.filter(({ odds, sweptAt }) => odds.plan && sweptAt === undefined);
    const { title = "", odds } =
      planned.find(({ subject }) => subject === chosen) ?? planned[0] ?? {};
    fill(this.#plan, ...(odds?.plan ? planParts(title, odds.plan) : []));
  }

  /** Offers a choice of what to roll, if there is one, and gives its place. @param {Subject[]} subjects */
  #choose(subjects) {
    const place = Math.max(0, Math.min(this.#rolled, subjects.length - 1));
    fill(this.#which, ...subjects.map(({ title }) => new Option(title))).selectedIndex = place;
    this.#which.hidden = subjects.length < 2;
    return place;
  }

  /** @param {Subject | undefined} subject @param {AbortSignal} signal @returns {Promise<void>} */
  async #throw(subject, signal, problem = "") {
    try {
      const result = await subject?.roll?.(this.#tray.thrown(), signal);
      this.#tray.show(subject?.title ?? "", result ?? null, problem);
    } catch (error) {
      // A face that does not fit is asked for again, and those before it stand.
      if (signal.aborted || !this.#tray.takeBack()) throw error;
      this.#relink();
      await this.#throw(subject, signal, messageOf(error));
    }
  }

  /** @param {unknown} error */
  #fail(error) {
    this.#sources.get(this.#tab)?.blame?.(error);
    fill(this.#error, ...errorLines(messageOf(error)));
    fill(this.#odds.error);
    fill(this.#plan);
    if (error !== STOPPED) this.#tray.show("", null);
    this.#odds.element.classList.add("stale");
  }

  /** Brings what the reader asked for onto the screen: an error, or the dice and their odds. */
  #reveal() {
    const error = [this.#error, this.#odds.error].find((part) => part.hasChildNodes());
    const chart = this.#odds.element.querySelector("#chart");
    for (const part of error ? [error] : [chart, this.#tray.element])
      part?.scrollIntoView({ block: "nearest" });
  }
}
