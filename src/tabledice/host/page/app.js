import { Bench } from "./bench.js";
import { TableDice } from "./client/tabledice.js";
import { byId, fill } from "./dom.js";
import { linked, relink } from "./link.js";
import { openLobby } from "./lobby.js";

const STAGES = {
  python: "Fetching and starting Python (14 MB)",
  wheels: "Unpacking tabledice",
  import: "Reading the rules",
};

/** @param {keyof typeof STAGES} stage */
function showProgress(stage) {
  fill(byId("stage"), STAGES[stage]);
  document.querySelector("progress")?.setAttribute("value", `${Object.keys(STAGES).indexOf(stage) + 1}`);
}

/** @param {string | null} chosen */
function showSection(chosen) {
  for (const name of ["dice", "games"]) {
    const isShown = name === (chosen === "games" ? "games" : "dice");
    byId(name).hidden = !isShown;
    byId(`show-${name}`).ariaPressed = String(isShown);
  }
  relink({ show: chosen === "games" ? chosen : "" });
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

const server = new TableDice({ onProgress: showProgress });
try {
  const listing = await server.call("list", {});
  const bench = new Bench(server, listing);
  const chooseGame = openLobby(server, listing);
  const follow = () => {
    showSection(linked().get("show"));
    chooseGame(linked().get("game"));
    bench.follow(linked());
  };
  byId("show-dice").onclick = () => showSection("dice");
  byId("show-games").onclick = () => showSection("games");
  byId("share").onclick = share;
  onhashchange = follow;
  byId("loading").hidden = true;
  for (const part of document.querySelectorAll("header [hidden]")) part.removeAttribute("hidden");
  follow();
} catch (error) {
  byId("loading").classList.add("failed");
  fill(byId("stage"), `Python did not start. Reload to try again. (${error})`).className = "error";
}
