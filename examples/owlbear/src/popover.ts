import OBR, { type Theme } from "@owlbear-rodeo/sdk";
import { work } from "./dice";
import { onShared, type Result, share } from "./room";

const KEPT_RESULTS = 200;
const NO_WHISPERS =
  "Owlbear Rodeo cannot send a roll to the GM alone. " +
  "Leave out the prefix, and tick “Only I see it” or ask the GM to roll.";

const find = <Found extends HTMLElement>(selector: string) =>
  document.querySelector(selector) as Found;
const element = (tag: string, textContent = "") =>
  Object.assign(document.createElement(tag), { textContent });

function say(status: string): void {
  find("#status").textContent = status;
}

function show(heading: string, { text, table }: Result): void {
  const [log, entry] = [find("#log"), element("article")];
  entry.append(element("strong", heading), element("p", text));
  if (table) entry.append(element("pre", table));
  log.prepend(entry);
  log.children[KEPT_RESULTS]?.remove();
}

async function submit(expression: string, wantsOdds: boolean, isTicked: boolean): Promise<void> {
  say(wantsOdds ? "Counting…" : "Rolling…");
  const { result, visibility } = await work(expression, wantsOdds, say);
  const isForGM = visibility === "gm" || visibility === "blind";
  if (isForGM && (await OBR.player.getRole()) !== "GM") return say(NO_WHISPERS);
  say("");
  if (isTicked || visibility !== "public") return show("You (hidden)", result);
  show("You", result);
  await share(result).catch(() => say("That could not be sent, so only you have seen it."));
}

function wear({ mode, text, background }: Theme): void {
  const look = {
    colorScheme: mode.toLowerCase(),
    color: text.primary,
    background: background.paper,
  };
  Object.assign(document.documentElement.style, look);
}

find("form").addEventListener("submit", (event) => {
  event.preventDefault();
  const wantsOdds = event.submitter?.getAttribute("value") === "odds";
  submit(
    find<HTMLInputElement>("#dice").value,
    wantsOdds,
    find<HTMLInputElement>("#hidden").checked,
  ).catch((error) => say(error.message));
});

OBR.onReady(async () => {
  onShared(show);
  OBR.theme.onChange(wear);
  find<HTMLFieldSetElement>("fieldset").disabled = false;
  say("");
  wear(await OBR.theme.getTheme());
});
