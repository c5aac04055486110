// The form that rolls notation or a named mechanic.
/** @import { OddsParams as Expression, Json, Listing, Roll } from "./client/messages.js" */
/** @import { TableDice } from "./client/tabledice.js" */
import { rollParts } from "./dice.js";
import { button, byId, control, fill, h, inWords, reporting, submitted } from "./dom.js";
import { relink } from "./link.js";
import { OddsPanel, titleOf } from "./odds.js";

const EXAMPLES = ["4d6kh3", "2d20kh1+5", "3d6!", "4dF", "d8+d10+d12"];

const freshSeed = () => crypto.getRandomValues(new Uint32Array(1))[0].toString(36);

/** Lists and records are typed as JSON. The server reads anything else. @param {string} text @returns {Json} */
function argument(text) {
  try {
    return /^[[{]/.test(text) ? JSON.parse(text) : text;
  } catch {
    return text;
  }
}

export class Bench {
  #server;
  #mechanics;
  #odds;

  /** @param {TableDice} server @param {Listing} listing */
  constructor(server, { mechanics, dialects }) {
    this.#server = server;
    this.#mechanics = mechanics;
    this.#odds = new OddsPanel(server);

    for (const label of new Set(mechanics.map(({ name }) => name.split(".")[0]))) {
      const names = mechanics.map(({ name }) => name).filter((name) => name.startsWith(`${label}.`));
      byId("mechanic").append(h("optgroup", { label }, ...names.map((name) => new Option(name))));
    }
    fill(byId("dialect"), ...dialects.map((name) => new Option(name)));
    fill(byId("examples"), ...EXAMPLES.map((text) => button(text, () => this.#tryExample(text))));
    byId("mechanic").onchange = () => this.#showInputs(new URLSearchParams());
    byId("bench").onsubmit = submitted(async () => {
      await this.#roll(control("seed").value);
      byId("tray").scrollIntoView({ block: "nearest" });
    });
  }

  /** Show the roll and the charts that a link names. @param {URLSearchParams} link */
  async follow(link) {
    const expression = link.get("roll") ?? EXAMPLES[0];
    const isNamed = this.#mechanics.some(({ name }) => name === expression);
    control("mechanic").value = isNamed ? expression : "";
    control("expression").value = isNamed ? EXAMPLES[0] : expression;
    control("dialect").value = link.get("dialect") ?? "default";
    this.#showInputs(new URLSearchParams(link.get("with") ?? ""));
    await this.#odds.follow(link);
    await this.#roll(link.get("seed") ?? "");
  }

  /** @param {string} text */
  #tryExample(text) {
    control("expression").value = text;
    control("dialect").value = "default";
    control("roll").click();
  }

  /** @param {URLSearchParams} given */
  #showInputs(given) {
    const mechanic = this.#mechanics.find(({ name }) => name === control("mechanic").value);
    byId("notation").hidden = !!mechanic;
    const inputs = (mechanic?.parameters ?? []).map(({ name, accepts, required, default: usual }) => {
      const placeholder = usual ?? (required ? "" : "optional");
      const input = h("input", { name, required, placeholder, value: given.get(name) ?? "", autocapitalize: "off" });
      const hint = accepts.includes("record") ? `${accepts}, as JSON` : accepts;
      return h("label", {}, h("span", {}, inWords(name), h("small", {}, hint)), input);
    });
    fill(byId("arguments"), mechanic ? h("p", {}, mechanic.summary.replaceAll("`", "")) : null, ...inputs);
  }

  /** Every roll has a seed, so that its link shows the same dice. @param {string} chosenSeed */
  async #roll(chosenSeed) {
    const seed = chosenSeed || freshSeed();
    const inputs = [...byId("arguments").querySelectorAll("input")];
    const typed = inputs.map(({ name, value }) => [name, value.trim()]).filter(([, text]) => text);
    const dialect = control("dialect").value.replace("default", "");
    /** @type {Expression} */
    const asked = {
      expression: control("mechanic").value || control("expression").value,
      arguments: typed.length ? Object.fromEntries(typed.map(([name, text]) => [name, argument(text)])) : undefined,
      dialect: dialect || undefined,
    };
    await reporting("roll-error", async () => {
      try {
        const roll = /** @type {Roll} */ (await this.#server.call("roll", { ...asked, seed }));
        fill(byId("tray"), ...rollParts(roll.expression ?? titleOf(asked), roll));
      } catch (error) {
        fill(byId("tray"));
        await this.#odds.show(null);
        throw error;
      }
      relink({ roll: asked.expression, with: `${new URLSearchParams(typed)}`, dialect, seed });
      this.#odds.show(asked);
    });
  }
}
