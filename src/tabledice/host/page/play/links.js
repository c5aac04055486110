// A table's addresses, and the card from which its host hands them out.
/** @import { Kept } from "./kept.js" */
import { button, h, svg } from "../dom.js";
import { lanUrl } from "../transport.js";
import { ask, complaining } from "./popups.js";

export const LOBBY = "#show=games";

/** Everything stands after the #, which a browser never sends. @param {string} id @param {string[][]} more */
const hashOf = (id, more) => `${LOBBY}&${new URLSearchParams([["table", id], ...more])}`;

/** The address of a table at which this device plays `seats`. It holds no key. @param {string} id @param {string[]} seats */
export const tableHash = (id, seats) =>
  hashOf(
    id,
    seats.map((seat) => ["seat", seat]),
  );

/** @param {string} link */
async function qrCode(link) {
  const response = await fetch("qr", {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify({ link }),
  });
  if (!response.ok) return null;
  /** @type {string[]} */
  const rows = await response.json();
  const squares = rows.flatMap((row, y) =>
    [...row.matchAll(/1/g)].map(({ index }) => `M${index} ${y}h1v1h-1z`),
  );
  const frame = {
    class: "qr",
    role: "img",
    "aria-label": "The link as a QR code",
    viewBox: `0 0 ${rows.length} ${rows.length}`,
  };
  return svg("svg", frame, svg("path", { d: squares.join("") }));
}

/** @param {string} title @param {string} link @param {string} warning */
async function showLink(title, link, warning) {
  const box = h("input", { value: link, readOnly: true, ariaLabel: "The link" });
  // A page on a local network is not given navigator.clipboard.
  const copy = button("Copy", () => {
    box.select();
    if (document.execCommand("copy")) copy.textContent = "Copied";
  });
  await ask(
    title,
    null,
    await qrCode(link),
    h("div", { className: "named" }, box, copy),
    h("p", { className: "hint" }, warning),
  );
}

/** @param {Kept} kept @param {string[]} seats Those played on this device. @param {() => boolean} hasBegun */
export function linksCard({ id, keys, hostKey = "" }, seats, hasBegun) {
  /** @param {string} name @param {string[][]} parts @param {string} warning @param {Node[]} more */
  const row = (name, parts, warning, ...more) => {
    const link = new URL(hashOf(id, parts), lanUrl ?? location.href).href;
    const show = button("Link", () => complaining(() => showLink(name, link, warning)), {
      ariaLabel: `Link for ${name}`,
    });
    return h("li", {}, h("b", {}, name), ...more, show);
  };
  const rows = [...keys].map(([seat, key]) => {
    const isHere = seats.includes(seat);
    const toggle = async () => {
      const chosen = isHere ? seats.filter((other) => other !== seat) : [...seats, seat];
      // A device with one seat shows it with no hand-over.
      const warning = h("p", {}, `This screen will show all that ${chosen[0]} knows, secrets too.`);
      const isMeant =
        chosen.length !== 1 ||
        !hasBegun() ||
        (await ask(`Play as ${chosen[0]}?`, "Show it", warning));
      if (isMeant) location.replace(tableHash(id, chosen));
    };
    const here = button("Play here", toggle, {
      ariaPressed: String(isHere),
      ariaLabel: `Play ${seat} here`,
    });
    return row(
      seat,
      [
        ["seat", seat],
        ["key", key],
      ],
      `Whoever has this link plays as ${seat}, and sees their secrets.`,
      here,
    );
  });
  const onlyHere = !lanUrl && ["127.0.0.1", "localhost"].includes(location.hostname);
  return h(
    "details",
    { id: "links", className: "card" },
    h("summary", {}, "Hand out the seats"),
    h(
      "p",
      { className: "hint" },
      "Give each player their own link, or let them scan its code. Seats played here share this screen.",
    ),
    onlyHere &&
      h(
        "p",
        { className: "hint" },
        "These links open only on this computer. For phones, start tabledice host with --lan.",
      ),
    h(
      "ul",
      {},
      ...rows,
      row("Onlookers", [], "This link shows no secrets, and cannot act."),
      row(
        "Another host",
        [["host", hostKey]],
        "Whoever has this link can undo, close and save the game. A save holds every secret.",
      ),
    ),
  );
}
