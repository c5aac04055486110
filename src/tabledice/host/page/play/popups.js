// What must be seen wherever the page is scrolled to: errors and questions.
/** @import { Child } from "../dom.js" */
import { button, fill, h } from "../dom.js";
import { ignoreSecondClicks } from "./clicks.js";

export const complaint = h("div", { id: "complaint", role: "alert" });

/** @param {unknown} error */
export const messageOf = (error) => (error instanceof Error ? error.message : String(error));

/** @param {unknown} [error] Without one, the last is cleared. */
export function complain(error) {
  if (error === undefined) fill(complaint);
  else
    fill(
      complaint,
      h("p", {}, messageOf(error)),
      button("OK", () => complain()),
    );
}

/** Does some work, and shows whatever goes wrong. @param {() => unknown} work */
export async function complaining(work) {
  complain();
  try {
    await work();
  } catch (error) {
    complain(error);
  }
}

/**
 * A refusal's path to the field at fault, such as `voices[0].name`, and the problem.
 * @param {unknown} error
 */
export function faultIn(error) {
  const [, path = "", problem = ""] =
    messageOf(error).match(/(?:^|: )([a-z_]\w*(?:\[\d+\]|\.\w+)*): (.+)/s) ?? [];
  return { path, problem };
}

/**
 * Whether the person agrees. With no `yes`, it only shows something.
 * @param {string} title @param {string | null} yes @param {Child[]} parts
 * @returns {Promise<boolean>}
 */
export function ask(title, yes, ...parts) {
  const dialog = h("dialog", { className: "card question", ariaLabel: title });
  const no = button(yes ? "Cancel" : "Done", () => dialog.close(), { autofocus: true });
  const agree = !!yes && button(yes, () => dialog.close("yes"), { className: "primary" });
  const body = h(
    "div",
    { className: "stack" },
    h("h2", {}, title),
    ...parts,
    h("div", { className: "chips" }, agree, no),
  );
  ignoreSecondClicks(dialog);
  document.body.append(fill(dialog, body));
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.onclose = () => {
      dialog.remove();
      resolve(dialog.returnValue === "yes");
    };
  });
}
