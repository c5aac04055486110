// Choosing a game and starting it, loading a save, or going back to a game.
/** @import { Json, ListedGame, View } from "../client/messages.js" */
/** @import { Game } from "./games.js" */
import { TableDice } from "../client/tabledice.js";
import { button, fill, h, submitted } from "../dom.js";
import { relink } from "../link.js";
import { usualBots } from "./games.js";
import { remove } from "./host-tools.js";
import { tableHash } from "./links.js";
import { ask, complain, complaining } from "./popups.js";
import { SetupForm } from "./setup-form.js";
import { throwForm } from "./throws.js";
import { checkbox, listed, rulesOf, titled } from "./words.js";

/**
 * @typedef {{ bots: string[], tableDice: boolean, isShared: boolean }} Seating
 * @typedef {(view: View, seating: Seating) => Promise<void>} Begin
 */

export class Lobby {
  #client;
  #games;
  #hostUrl;
  #begin;
  /** What was typed for each game stays while another is looked at. @type {Map<string, HTMLElement>} */
  #forms = new Map();
  #kept = h("section", { id: "kept", className: "card stack" });
  #chosen = h("div");
  #list;

  /** @param {TableDice} client @param {ListedGame[]} games @param {string | null} hostUrl @param {Begin} begin */
  constructor(client, games, hostUrl, begin) {
    this.#client = client;
    this.#games = games;
    this.#hostUrl = hostUrl;
    this.#begin = begin;
    const cards = games.map((game) => {
      const { title, about } = titled(game);
      const radio = h("input", {
        type: "radio",
        name: "game",
        id: `game-${game.name}`,
        value: game.name,
      });
      radio.onchange = () => {
        relink({ game: game.name });
        this.#choose(game.name).scrollIntoView({ block: "start" });
      };
      return h("label", {}, radio, h("b", {}, title), h("span", {}, about));
    });
    const file = h("input", {
      id: "save-file",
      type: "file",
      accept: ".json,application/json",
      hidden: true,
    });
    file.onchange = async () => {
      const [picked] = file.files ?? [];
      if (picked) await this.#alone(async () => this.#load(await picked.text()));
      file.value = "";
    };
    this.#list = h(
      "fieldset",
      { id: "game-list" },
      h("legend", {}, h("h2", {}, "Choose a game")),
      ...cards,
    );
    const foot = h(
      "div",
      { className: "spread" },
      button("Load a save", () => file.click(), { id: "load" }),
      file,
      h("small", {}, "These modules are unofficial."),
    );
    this.element = h(
      "div",
      { id: "lobby", className: "stack" },
      this.#kept,
      h("section", { className: "card stack" }, this.#list, foot),
      this.#chosen,
    );
  }

  /** @param {string | null} chosen @param {Game[]} remembered */
  show(chosen, remembered) {
    const rows = remembered.map((game) => {
      const { id, seats, players, played, game: name } = game.kept;
      const known = this.#games.find((each) => each.name === name);
      const when = new Date(played).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
      return h(
        "li",
        {},
        h(
          "p",
          {},
          h("b", {}, known ? titled(known).title : name),
          h("small", {}, `${listed(players)} · ${when}`),
        ),
        button("Go on", () => location.assign(tableHash(id, seats)), { className: "primary" }),
        button(
          "×",
          () =>
            complaining(
              async () =>
                (await remove(game)) &&
                this.show(
                  chosen,
                  remembered.filter((other) => other !== game),
                ),
            ),
          {
            className: "remove",
            ariaLabel: "Remove this game",
          },
        ),
      );
    });
    fill(this.#kept, ...(rows.length ? [h("h2", {}, "Your games"), h("ul", {}, ...rows)] : []));
    this.#choose(chosen);
    return this.element;
  }

  /** @param {string | null} name */
  #choose(name) {
    const game = this.#games.find((each) => each.name === name);
    for (const radio of this.#list.querySelectorAll("input")) radio.checked = radio.value === name;
    if (game && !this.#forms.has(game.name)) this.#forms.set(game.name, this.#formFor(game));
    return fill(this.#chosen, this.#forms.get(name ?? ""));
  }

  /** A second press while a game is opening would open two. @param {() => Promise<unknown>} work */
  async #alone(work) {
    if (this.element.ariaBusy === "true") return;
    this.element.ariaBusy = "true";
    await complaining(work);
    this.element.ariaBusy = "false";
  }

  /** How the table plays. @param {string[]} seats Those to offer to bots. */
  #seatingForm(seats) {
    const bots = seats.map((seat) => checkbox(`A bot plays ${seat}`));
    const dice = checkbox(
      "We throw real dice",
      { id: "table-dice" },
      "Each player is told what to throw, and enters the result.",
    );
    const shared = checkbox(
      "Everyone shares this device",
      { id: "shared", checked: !this.#hostUrl },
      "Otherwise each seat gets a link.",
    );
    return {
      element: h(
        "div",
        { className: "fields" },
        ...bots.map(({ element }) => element),
        dice.element,
        !!this.#hostUrl && shared.element,
      ),
      /** @returns {Seating} */
      read: () => ({
        bots: seats.filter((_, place) => bots[place]?.input.checked),
        tableDice: dice.input.checked,
        isShared: shared.input.checked,
      }),
    };
  }

  /** @param {ListedGame} game */
  #formFor(game) {
    const form = new SetupForm(game.form, game.example);
    const seating = this.#seatingForm(game.referee ? [game.referee] : []);
    const seed = h("input", { id: "game-seed", placeholder: "random", autocomplete: "off" });
    const throwing = h("div", { className: "card stack" });

    /** @param {Json[]} faces Those thrown so far to set the game up. */
    const start = (faces) =>
      this.#alone(async () => {
        const [{ setup, bots }, chosen] = [form.read(), seating.read()];
        chosen.bots.push(...bots);
        const given = {
          game: game.name,
          setup,
          bots: usualBots(chosen.bots),
          seed: seed.value.trim() || null,
        };
        const opened = await this.#client
          .call("game.start", { ...given, faces: chosen.tableDice ? faces : null })
          .catch((error) => Promise.reject(form.blame(error)));
        fill(throwing);
        if ("session" in opened) return this.#begin(opened, chosen);
        fill(
          throwing,
          throwForm(opened.dice_needed, (more) => start([...faces, ...more])),
        ).scrollIntoView();
      });

    const seeding = h(
      "label",
      {},
      h("span", {}, "Seed"),
      h("small", {}, "The same seed gives the same dice. Every player is told."),
      seed,
    );
    return h(
      "div",
      { className: "stack" },
      h(
        "form",
        {
          id: "new-game",
          className: "card stack",
          onsubmit: submitted(() => start([])),
          onchange: () => fill(throwing),
          oninput: () => complain(),
        },
        h("h2", {}, titled(game).title),
        rulesOf(game),
        h("p", { className: "hint" }, "This table is ready to play. Change what you like."),
        form.element,
        h("details", {}, h("summary", {}, "Seed"), seeding),
        seating.element,
        h("button", { id: "start", className: "primary" }, "Start"),
      ),
      throwing,
    );
  }

  /** A save does not say who is a bot. It is opened once to learn its players, and again to seat them. @param {string} save */
  async #load(save) {
    const { session, players, host_key: key } = await this.#client.call("game.load", { save });
    await (this.#hostUrl ? new TableDice({ url: this.#hostUrl, key }) : this.#client).call(
      "game.close",
      { session },
    );
    const seating = this.#seatingForm(players);
    if (!(await ask("Load this game", "Load", seating.element))) return;
    const chosen = seating.read();
    await this.#begin(
      await this.#client.call("game.load", {
        save,
        bots: usualBots(chosen.bots),
        table_dice: chosen.tableDice,
      }),
      chosen,
    );
  }
}
