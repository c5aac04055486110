import { Designer } from "./designer/designer.js";
import { byId, fill } from "./dom.js";
import { linked, relink } from "./link.js";
import { Play } from "./play/play.js";
import { hostUrl } from "./transport.js";

const designer = new Designer(byId("dice"), hostUrl);
const play = new Play(byId("games"), hostUrl);

/** @param {string | null} chosen */
function showSection(chosen) {
  for (const name of ["dice", "games"]) {
    const isShown = name === (chosen === "games" ? "games" : "dice");
    byId(name).hidden = !isShown;
    byId(`show-${name}`).ariaPressed = String(isShown);
  }
  relink({ show: chosen === "games" ? chosen : "" });
  byId("share").hidden = chosen === "games";
}

async function share() {
  relink({ key: "", host: "" });
  try {
    await navigator.clipboard.writeText(location.href);
    fill(byId("share"), "Copied");
    setTimeout(() => fill(byId("share"), "Copy link"), 2000);
  } catch {
    prompt("Copy this link", location.href);
  }
}

function follow() {
  showSection(hostUrl && !location.hash ? "games" : linked().get("show"));
  designer.follow(linked());
  play.follow();
}

byId("show-dice").onclick = () => showSection("dice");
byId("show-games").onclick = () => showSection("games");
byId("share").onclick = share;
addEventListener("hashchange", follow);
follow();
