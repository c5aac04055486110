/** @import { Source } from "./types.js" */
import { fill, h } from "../dom.js";

/** Stands where the Python editor would be on a host, which runs nobody's code. @implements {Source} */
export class NoPython {
  #linked = h("p");
  #code = "";
  element = h(
    "div",
    { id: "no-python", className: "stack" },
    h(
      "p",
      {},
      "A host never runs Python that a visitor writes. The editor is on the page that runs wholly in your own browser. To open that page, run this in a copy of tabledice:",
    ),
    h("pre", {}, "python examples/browser/serve.py"),
    this.#linked,
  );

  /** @param {URLSearchParams} link */
  follow(link) {
    this.#code = link.get("code") ?? "";
    fill(
      this.#linked,
      !!this.#code &&
        "This link holds Python. To see it, put the part from # onwards after that page's address.",
    );
  }

  linkPart() {
    return { tab: "python", code: this.#code };
  }

  subjects() {
    return [];
  }

  knobs() {
    return [];
  }

  turn() {}
}
