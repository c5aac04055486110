// The chat commands, and who may see what they post.
import { oddsCard, rollCard } from "./cards";

const COMMAND = /^\/(td|odds)(?:\s+|$)(.*)/is;
const MODES = { gm: "gmroll", blind: "blindroll", self: "selfroll" } as const;
const BLIND_ROLL = "tabledice.blindRoll";
// The GM's Python may have to start first.
const GM_MILLISECONDS = 120_000;

type Card = Awaited<ReturnType<typeof rollCard>>;

Hooks.once("init", () => {
  CONFIG.queries[BLIND_ROLL] = async (asked: { expression: string; speaker: Speaker }) => {
    await postRoll(await rollCard(asked.expression), asked.speaker, "blindroll");
  };
});

Hooks.on("chatMessage", (_log, message, { speaker }) => {
  const [, command, typed = ""] = COMMAND.exec(message) ?? [];
  if (!command) return true;
  run(command.toLowerCase(), typed, speaker).catch((error) =>
    ui.notifications.error(foundry.utils.escapeHTML(error.message)),
  );
  return false;
});

async function run(command: string, typed: string, speaker: Speaker): Promise<void> {
  if (!typed) throw new Error(`Give some dice, such as /${command} 4d6kh3.`);
  // It is read now, since the player may change it while Python starts.
  const chosenMode = game.settings.get("core", "rollMode");
  const sheet = ChatMessage.getSpeakerActor(speaker)?.getRollData() ?? {};
  const expression = Roll.replaceFormulaData(typed, sheet);
  // Odds are rolled too, since only a roll says whether a prefix such as /gmroll hides it.
  const card = await rollCard(expression);
  const mode = card.visibility === "public" ? chosenMode : MODES[card.visibility];
  if (command === "odds") {
    await post(await oddsCard(expression), speaker, mode === "blindroll" ? "gmroll" : mode);
  } else if (mode === "blindroll" && !game.user.isGM) {
    await askGM(expression, speaker);
  } else {
    await postRoll(card, speaker, mode);
  }
}

/** Foundry shows a message to its author even if it is blind, so the GM rolls anew and posts it. */
async function askGM(expression: string, speaker: Speaker): Promise<void> {
  const gm = game.users.activeGM;
  if (!gm) throw new Error("A blind roll needs a GM to be online. Nothing was rolled.");
  await gm.query(BLIND_ROLL, { expression, speaker }, { timeout: GM_MILLISECONDS });
  ui.notifications.info("The GM has your blind roll.");
}

async function postRoll({ content, throws }: Card, speaker: Speaker, mode: RollMode) {
  // Dice So Nice sends shared dice to every browser, whoever is named, so private ones stay here.
  const isPublic = mode === "publicroll";
  const falling = throws && game.dice3d?.show(throws, game.user, isPublic).catch(console.error);
  // Dice do not fall in a hidden tab, which must not hold up a GM's answer to a blind roll.
  if (isPublic) await falling;
  await post(content, speaker, mode);
}

const post = (content: string, speaker: Speaker, mode: RollMode) =>
  ChatMessage.create(ChatMessage.applyRollMode({ speaker, content }, mode));
