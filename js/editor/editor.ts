// The Python tab of the designer's screen.
import { Runner, reportingTo } from "../../src/tabledice/host/page/designer/runner.js";
import type {
  Count,
  Knob,
  Rolled,
  Screen,
  Source,
  Subject,
} from "../../src/tabledice/host/page/designer/types.js";
import { button, fill, h } from "../../src/tabledice/host/page/dom.js";
import { CodeBox } from "./code-box.js";
import recipes from "./gallery.js";
import { allow, drafts, isAllowed, keep, packed, unpacked } from "./keeping.js";
import { openSandbox } from "./sandbox.js";

/** A knob, and its place in the code. */
interface Marked extends Knob {
  start: number;
  end: number;
  before: string;
}

interface Reading {
  subjects: { title: string; rolls: boolean }[];
  knobs: Marked[];
  printed: string;
}

const BLANK = "import tabledice as td\n\ntd.pool(3, td.d6).sum()\n";
const NOTHING_SHOWN =
  "To see a mechanic, put it on a line of its own, such as td.d6 + td.d8 or my_roll(3).";
const DAMAGED =
  "The code in this link is damaged, perhaps because the link was cut short. Ask for it again.";

/** `code` with its knobs at other values. */
function turnedTo(code: string, knobs: Marked[], values: Map<string, number>): string {
  let last = -1;
  const pieces = knobs
    .filter(({ name, value }) => (values.get(name) ?? value) !== value)
    .sort((a, b) => a.end - b.end)
    .map(({ name, start, end, before }) => {
      // Two arguments that are added at one place need a comma between them.
      const comma = start === last && before && !before.startsWith(",") ? ", " : "";
      const piece = `${code.slice(Math.max(0, last), start)}${comma}${before}${values.get(name)}`;
      last = end;
      return piece;
    });
  return pieces.join("") + code.slice(Math.max(0, last));
}

const lastLine = (code: string) => code.trim().split("\n").at(-1)?.slice(0, 50) || "Empty";

class PythonSource implements Source {
  readonly element: HTMLElement;
  readonly #screen: Screen;
  readonly #runner: Runner;
  readonly #box: CodeBox;
  readonly #gallery = h("select", { id: "gallery" });
  readonly #about = h("p", { className: "hint" });
  readonly #printed = h("pre", { id: "printed", tabIndex: 0, role: "group", ariaLabel: "Printed" });
  readonly #consent: HTMLElement;
  /** The id under which edits are kept. A recipe has none until it is edited. */
  #draft: number | null = null;
  #isFromLink = false;
  #described = "";
  /** The code as it was last read, and how its knobs have been turned since. */
  #read = { code: "", knobs: [] as Marked[], values: new Map<string, number>() };

  constructor(screen: Screen) {
    this.#screen = screen;
    this.#runner = new Runner(() => openSandbox(reportingTo(screen)), screen);
    this.#box = new CodeBox(() => this.#edited(), screen.submit);
    this.#gallery.onchange = () => {
      this.#open(this.#gallery.value);
      screen.replaced();
    };
    this.#consent = h(
      "div",
      { id: "consent", className: "stack" },
      h(
        "p",
        {},
        "This code came with the link, and has not run. It would run only in your browser, cut off from the network and from your saved games.",
      ),
      button("Run this code", screen.submit, { className: "primary" }),
    );
    this.element = h(
      "div",
      { className: "stack" },
      h("label", {}, "Gallery", this.#gallery),
      this.#about,
      this.#consent,
      this.#box.element,
      h(
        "p",
        { className: "hint shortcuts" },
        "Ctrl+Enter rolls. Escape and then Tab leaves the editor.",
      ),
      this.#printed,
    );
  }

  async follow(link: URLSearchParams) {
    const given = link.get("code");
    const code = given ? await unpacked(given) : (drafts()[0] ?? recipes[0])?.code;
    this.#open(code ?? "");
    fill(
      this.#about,
      code === null
        ? h("span", { className: "error", role: "alert" }, DAMAGED)
        : this.#about.textContent,
    );
  }

  linkPart() {
    return { tab: "python", code: packed(this.#box.code) };
  }

  consent() {
    if (this.#consent.contains(document.activeElement)) document.getElementById("roll")?.focus();
    this.#consent.hidden = true;
    allow(this.#box.code);
  }

  async subjects(signal: AbortSignal, turned?: Knob): Promise<Subject[]> {
    if (!this.#consent.hidden) return [];
    const { code: base, knobs } = this.#read;
    const code = turned
      ? turnedTo(base, knobs, new Map([[turned.name, turned.value]]))
      : this.#box.code;
    const reading = (await this.#runner.recall("read", { code }, signal)) as Reading;
    if (!turned) {
      this.#read = { code, knobs: reading.knobs, values: new Map() };
      this.#box.mark();
      fill(this.#printed, reading.printed || (!reading.subjects.length && NOTHING_SHOWN));
    }
    return reading.subjects.map(({ title, rolls }, place) => ({
      title,
      count: (signal) =>
        this.#runner.recall("odds", { code, place, with_plan: !turned }, signal) as Promise<Count>,
      roll: rolls
        ? (thrown, signal) =>
            this.#runner.call("roll", { code, place, ...thrown }, signal) as Promise<Rolled>
        : undefined,
    }));
  }

  knobs(): Knob[] {
    return this.#read.knobs.map(({ name, value, subject }) => ({ name, value, subject }));
  }

  turn({ name, value }: Knob) {
    const { code, knobs, values } = this.#read;
    // After an edit that has not been read, the knobs' places are unknown.
    if (this.#box.code !== turnedTo(code, knobs, values)) return;
    this.#box.amend(turnedTo(code, knobs, values.set(name, value)));
    this.#keep();
  }

  blame(error: unknown) {
    const { message, data } = error as {
      message: string;
      data?: { line: number; printed: string };
    };
    if (!data) return;
    this.#box.mark(data.line, message);
    fill(this.#printed, data.printed || null);
  }

  #open(code: string) {
    // A stranger's code may have changed the Python that it ran in.
    if (this.#isFromLink) this.#runner.forget();
    const recipe = recipes.find((one) => one.code === code);
    this.#draft = drafts().find((one) => one.code === code)?.id ?? null;
    this.#isFromLink = !recipe && this.#draft === null && code !== BLANK && code !== "";
    this.#consent.hidden = !this.#isFromLink || isAllowed(code);
    this.#box.open(code);
    fill(this.#about, recipe?.about);
    this.#described = code.match(/^def \w+/gm)?.at(-1) ?? code;
    fill(this.#printed);
    this.#list();
  }

  #edited() {
    if (this.#consent.hidden) this.#draft ??= Date.now();
    // A recipe's description stays for as long as its last function does.
    if (!this.#box.code.includes(this.#described)) fill(this.#about);
    this.#keep();
    this.#screen.edited();
  }

  /** Code that may not run yet is not kept, or it would pass for the visitor's own. */
  #keep() {
    const { code } = this.#box;
    if (this.#consent.hidden) allow(code);
    if (this.#draft !== null) keep({ id: this.#draft, code });
    if (this.#draft !== null) this.#list();
  }

  #list() {
    const { code } = this.#box;
    const own = drafts().map(({ code }) => new Option(lastLine(code), code));
    const cookbook = recipes.map(({ title, code }) => new Option(title, code));
    const blank = new Option("A blank page", BLANK);
    const isListed = [blank, ...own, ...cookbook].some(({ value }) => value === code);
    fill(
      this.#gallery,
      !isListed && new Option(this.#isFromLink ? "The link's code" : "This code", code),
      blank,
      own.length > 0 && h("optgroup", { label: "Your code" }, ...own),
      h("optgroup", { label: "Cookbook" }, ...cookbook),
    ).value = code;
  }
}

export const open = (screen: Screen): Source => new PythonSource(screen);
