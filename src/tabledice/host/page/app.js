import { TableDice } from "./client/tabledice.js";
import { Designer } from "./designer/designer.js";
import { byId, fill, reporting } from "./dom.js";
import { linked, relink } from "./link.js";
import { openLobby } from "./lobby.js";
import { hostUrl } from "./transport.js";

const designer = new Designer(byId("dice"), hostUrl);
/** @type {Promise<(name: string | null) => void> | undefined} */
let lobby;

async function startGames() {
  const server = new TableDice(hostUrl ? { url: hostUrl } : {});
  return openLobby(server, await server.call("list", {}));
}

/** @param {string | null} chosen */
function showSection(chosen) {
  for (const name of ["dice", "games"]) {
    const isShown = name === (chosen === "games" ? "games" : "dice");
    byId(name).hidden = !isShown;
    byId(`show-${name}`).ariaPressed = String(isShown);
  }
  relink({ show: chosen === "games" ? chosen : "" });
  if (chosen !== "games") return;
  lobby ??= startGames();
  reporting("start-error", async () => (await lobby)?.(linked().get("game")));
}

async function share() {
  try {
    await navigator.clipboard.writeText(location.href);
    fill(byId("share"), "Copied");
    setTimeout(() => fill(byId("share"), "Copy link"), 2000);
  } catch {
    prompt("Copy this link", location.href);
  }
}

function follow() {
  showSection(linked().get("show"));
  designer.follow(linked());
}

byId("show-dice").onclick = () => showSection("dice");
byId("show-games").onclick = () => showSection("games");
byId("share").onclick = share;
addEventListener("hashchange", follow);
follow();
