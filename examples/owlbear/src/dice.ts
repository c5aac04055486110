import { type Roll, TableDice, TableDiceError } from "tabledice";
import type { Result } from "./room";

let dice: TableDice | undefined;

/** Python starts at the first call, so a player who only watches never loads it. */
export async function work(
  expression: string,
  wantsOdds: boolean,
  report: (progress: string) => void,
): Promise<{ result: Result; visibility: Roll["visibility"] }> {
  dice ??= new TableDice({
    onDownload: (loaded, total) =>
      report(`Loading the dice: ${Math.floor((100 * loaded) / total)}%`),
  });
  try {
    // Odds are rolled too, since only a roll says whether a prefix such as /gmroll hides it.
    const { rendered, visibility } = await dice.call("roll", { expression, render: ["text"] });
    if (!wantsOdds) return { result: { text: rendered?.text ?? "" }, visibility };
    const odds = await dice.call("odds", { expression, render: ["text"] });
    const title = await dice.call("render", { text: `Odds of ${expression}`, render: ["text"] });
    return { result: { text: title.rendered.text ?? "", table: odds.rendered?.text }, visibility };
  } catch (error) {
    if (!(error instanceof TableDiceError)) {
      // Python did not start, so the next call tries again.
      dice.close();
      dice = undefined;
    }
    throw error;
  }
}
