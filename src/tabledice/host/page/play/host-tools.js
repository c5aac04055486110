// What only a game's host may do.
/** @import { View } from "../client/messages.js" */
/** @import { Game } from "./games.js" */
import { h } from "../dom.js";
import { codeOf, HostedGame, ILLEGAL } from "./games.js";
import { ask, messageOf } from "./popups.js";

// How the server ends a refusal that force would overcome.
const FORCEABLE = /, so only the host can undo it\.$/;
const DOWNLOAD_MS = 10_000;

/** @param {Game} game @param {View} view */
export async function undo(game, { revision }) {
  try {
    await game.call("game.undo", { revision });
  } catch (error) {
    if (codeOf(error) !== ILLEGAL || !FORCEABLE.test(messageOf(error))) throw error;
    const why = `${messageOf(error).replace(FORCEABLE, ".")} Everyone will be told of this undo, and the next dice will be new ones.`;
    if (await ask("Force an undo?", "Force the undo", h("p", {}, why)))
      await game.call("game.undo", { revision, force: true });
  }
}

/** @param {Game} game */
export async function save(game) {
  const saved = await game.call("game.save", {});
  const href = URL.createObjectURL(new Blob([saved.save], { type: "application/json" }));
  h("a", { href, download: `${game.kept.game}-save.json` }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_MS);
}

/** Asks first, and is true if the game was removed. @param {Game} game */
export async function remove(game) {
  const loss = !game.isHost
    ? "This device forgets the game. To come back, you will need your link again."
    : `The game is deleted${game instanceof HostedGame ? " for everyone" : ""}. Only a save can bring it back.`;
  if (!(await ask("Remove this game?", "Remove it", h("p", {}, loss)))) return false;
  await game.remove();
  return true;
}
