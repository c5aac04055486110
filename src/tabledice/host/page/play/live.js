// Hearing of other devices' moves, for as long as a table is on screen.
/** @import { View } from "../client/messages.js" */
/** @import { HostedGame } from "./games.js" */
import { CLOSED, codeOf, FORBIDDEN } from "./games.js";

const LONGEST_RETRY_MS = 4000;

/** @param {AbortSignal} signal @param {number} [ms] */
const pause = (signal, ms) =>
  new Promise((resolve) => {
    signal.addEventListener("abort", resolve);
    if (ms) setTimeout(resolve, ms);
  });

/**
 * Ends once `left` is aborted. It fails if the game is closed.
 * @param {HostedGame} game
 * @param {{ seen: () => View, hear: (news: View) => Promise<unknown>, reach: (isReached: boolean) => void }} table
 * @param {AbortSignal} left
 */
export async function listen(game, { seen, hear, reach }, left) {
  let round = new AbortController();
  // A phone that wakes cannot tell whether its connection still stands, so it makes another.
  const restart = () => round.abort();
  document.addEventListener("visibilitychange", restart, { signal: left });
  addEventListener("online", restart, { signal: left });
  left.addEventListener("abort", restart);
  for (let failures = 0; !left.aborted; round = new AbortController()) {
    // A browser gives a host six connections, so tabs out of sight must not hold them.
    if (document.hidden) await pause(round.signal);
    if (round.signal.aborted) continue;
    try {
      const { player, revision: since } = seen();
      await hear(
        await game.call(failures ? "game.view" : "game.wait", { player, since }, round.signal),
      );
      if (failures) reach(true);
      failures = 0;
    } catch (error) {
      if ([CLOSED, FORBIDDEN].includes(codeOf(error))) throw error;
      if (round.signal.aborted) continue;
      reach(false);
      await pause(round.signal, Math.min(LONGEST_RETRY_MS, 250 * 2 ** failures++));
    }
  }
}
