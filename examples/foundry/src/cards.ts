// Rolls and odds as the HTML of chat messages. tabledice escapes all that a player wrote.
import { TableDice, TableDiceError } from "tabledice";

let started: TableDice | undefined;

/** Python starts at the first call, so a player who only watches never loads it. */
async function withDice<Made>(make: (dice: TableDice) => Promise<Made>): Promise<Made> {
  if (!started) ui.notifications.info("tabledice is starting. This takes a few seconds.");
  started ??= new TableDice();
  try {
    return await make(started);
  } catch (error) {
    if (!(error instanceof TableDiceError)) {
      // Python did not start, so the next call tries again.
      started?.close();
      started = undefined;
    }
    throw error;
  }
}

const paragraph = async (dice: TableDice, text: string) =>
  (await dice.call("render", { text, render: ["html"] })).rendered.html;

export const rollCard = (expression: string) =>
  withDice(async (dice) => {
    const { rendered, subtotals, visibility } = await dice.call("roll", {
      expression,
      dialect: "foundry",
      render: ["html", "dice_so_nice"],
    });
    // A mechanic that stops at a choice has none.
    const parts = Object.entries(subtotals ?? {}).map(([label, value]) => `${label}: ${value}`);
    const footer = parts.length ? await paragraph(dice, parts.join(", ")) : "";
    return { content: `${rendered?.html}${footer}`, throws: rendered?.dice_so_nice, visibility };
  });

export const oddsCard = (expression: string) =>
  withDice(async (dice) => {
    const odds = await dice.call("odds", { expression, dialect: "foundry", render: ["html"] });
    return `${await paragraph(dice, `Odds of ${expression}`)}${odds.rendered?.html}`;
  });
