// Where code is kept: in the link, and in this browser.
import { strToU8, zlibSync } from "fflate";

const LONGEST_CODE = 200_000;
const MOST_DRAFTS = 20;
const DRAFTS = "tabledice.drafts";
const LAST_RUN = "tabledice.last-run";

export interface Draft {
  id: number;
  code: string;
}

export function packed(code: string): string {
  const bytes = Array.from(zlibSync(strToU8(code)), (byte) => String.fromCharCode(byte));
  return btoa(bytes.join("")).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

/** The code in a link, or null if the link is damaged. */
export async function unpacked(text: string): Promise<string | null> {
  try {
    const binary = atob(text.replaceAll("-", "+").replaceAll("_", "/"));
    const bytes = new Blob([Uint8Array.from(binary, (letter) => letter.charCodeAt(0))]);
    let length = 0;
    const capped = new TransformStream<Uint8Array, Uint8Array>({
      transform(piece, stream) {
        length += piece.length;
        if (length > LONGEST_CODE) throw new RangeError();
        stream.enqueue(piece);
      },
    });
    // The browser's own reader checks the sum, so a link that was cut short is noticed.
    const stream = bytes.stream().pipeThrough(new DecompressionStream("deflate"));
    return await new Response(stream.pipeThrough(capped)).text();
  } catch {
    return null;
  }
}

/** A browser may refuse storage. The link still holds the code. */
function ifAllowed<T>(use: () => T): T | undefined {
  try {
    return use();
  } catch {
    return undefined;
  }
}

/** The visitor's own code, newest first. */
export const drafts = (): Draft[] =>
  ifAllowed(() => JSON.parse(localStorage.getItem(DRAFTS) ?? "[]")) ?? [];

export function keep(draft: Draft) {
  const all = [draft, ...drafts().filter(({ id }) => id !== draft.id)].slice(0, MOST_DRAFTS);
  ifAllowed(() => localStorage.setItem(DRAFTS, JSON.stringify(all)));
}

/** Code that was allowed to run in this tab is not asked about again after a reload. */
export const allow = (code: string) => ifAllowed(() => sessionStorage.setItem(LAST_RUN, code));
export const isAllowed = (code: string) =>
  ifAllowed(() => sessionStorage.getItem(LAST_RUN)) === code;
