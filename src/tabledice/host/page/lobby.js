// Choosing a game, and starting or loading it.
/** @import { Listing, View } from "./client/messages.js" */
/** @import { TableDice } from "./client/tabledice.js" */
import { byId, control, h, reporting, submitted } from "./dom.js";
import { relink } from "./link.js";
import { Table } from "./table.js";

/** @param {boolean} isPlaying */
function showTable(isPlaying) {
  byId("table").hidden = !isPlaying;
  byId("lobby").hidden = isPlaying;
  byId(isPlaying ? "turn" : "start").focus();
}

/**
 * @param {TableDice} server
 * @param {Listing} listing
 * @returns {(name: string | null) => void} Chooses a game, or else the first.
 */
export function openLobby(server, { games }) {
  const table = new Table(server);
  let chosen = games[0];

  /** @param {string | null} name */
  function choose(name) {
    chosen = games.find((game) => game.name === name) ?? games[0];
    control(`game-${chosen.name}`).checked = true;
    control("setup").value = JSON.stringify(chosen.example, null, 2);
  }

  /** @param {() => Promise<unknown>} opening */
  function play(opening) {
    return reporting("lobby-error", async () => {
      await table.open(/** @type {View} */ (await opening()));
      byId("resume").hidden = false;
      showTable(true);
    });
  }

  for (const { name, summary } of games) {
    const [, title = name, about = summary] = summary.match(/^(.+?): (.+)$/) ?? [];
    const onchange = () => {
      choose(name);
      relink({ game: name });
    };
    const radio = h("input", { type: "radio", name: "game", id: `game-${name}`, onchange });
    byId("game-list").append(h("label", {}, radio, h("b", {}, title), h("span", {}, about)));
  }
  byId("lobby").onsubmit = submitted(() =>
    play(() => {
      const [setup, seed] = [JSON.parse(control("setup").value), control("game-seed").value];
      return server.call("game.start", { game: chosen.name, setup, seed: seed || undefined });
    }),
  );
  byId("load").onclick = () => byId("save-file").click();
  byId("save-file").onchange = async () => {
    const file = control("save-file").files?.[0];
    if (file) await play(async () => server.call("game.load", { save: await file.text() }));
    control("save-file").value = "";
  };
  byId("leave").onclick = () => showTable(false);
  byId("resume").onclick = () => showTable(true);
  return choose;
}
