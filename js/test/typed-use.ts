// package.test.js type-checks this against the installed package.
import { type Roll, TableDice, TableDiceError, toNumber } from "tabledice";

const dice = new TableDice({ onProgress: (stage) => stage.toUpperCase() });
new TableDice({ url: "http://127.0.0.1:8000", key: "k" }).close();

const roll: Roll = await dice.call("roll", { expression: "d6", seed: null, render: ["html"] });
roll.rendered?.html?.trim();
(await dice.call("roll", { expression: "d6", render: ["text"] })).visibility.trim();

const thrown = await dice.call("roll", { expression: "d6", faces: [] });
// @ts-expect-error With faces, more dice may be needed.
thrown.value;
if ("dice_needed" in thrown) thrown.dice_needed.text.trim();

// @ts-expect-error There is no such parameter.
await dice.call("roll", { expression: "d6", sed: 1 });
// @ts-expect-error There is no such method.
await dice.call("rol", { expression: "d6" });

try {
  toNumber((await dice.call("odds", { expression: "d6" })).mean ?? 0).toFixed();
  (await dice.call("list", {})).dialects.join();
} catch (error) {
  if (error instanceof TableDiceError) error.data?.position?.toFixed();
}
