import { node } from "./node.js";
import type { Asset } from "./protocol.js";

const PATIENCE_SECONDS = 60;

/** A file's bytes, or an error that names it. `onBytes` is told the size of each piece. */
export async function download(
  { name, from, size }: Asset,
  onBytes: (count: number) => void,
): Promise<Uint8Array<ArrayBuffer>> {
  try {
    const bytes = await read(from, onBytes);
    // Many servers answer any unknown address with their front page.
    if (size !== undefined && bytes.length !== size) {
      throw new Error(`it has ${bytes.length} bytes, where this version's has ${size}`);
    }
    return bytes;
  } catch (cause) {
    const place = typeof from === "string" ? ` from ${from.slice(0, 300)}` : "";
    const reason = cause instanceof Error ? cause.message : cause;
    throw new Error(`Could not load ${name}${place}: ${reason}.`, { cause });
  }
}

async function read(from: string | Blob, onBytes: (count: number) => void) {
  if (typeof from !== "string") return new Uint8Array(await from.arrayBuffer());
  if (node && from.startsWith("file:")) {
    const bytes = await node.getBuiltinModule("node:fs/promises").readFile(new URL(from));
    onBytes(bytes.length);
    return new Uint8Array(bytes);
  }
  const stalled = new AbortController();
  const giveUp = () => stalled.abort(new Error(`nothing came for ${PATIENCE_SECONDS} seconds`));
  let timer = setTimeout(giveUp, PATIENCE_SECONDS * 1000);
  try {
    const response = await fetch(from, { signal: stalled.signal });
    if (!response.ok) throw new Error(`HTTP ${response.status}`);
    const counter = new TransformStream<Uint8Array, Uint8Array>({
      transform(piece, stream) {
        clearTimeout(timer);
        timer = setTimeout(giveUp, PATIENCE_SECONDS * 1000);
        onBytes(piece.length);
        stream.enqueue(piece);
      },
    });
    return new Uint8Array(await new Response(response.body?.pipeThrough(counter)).arrayBuffer());
  } finally {
    clearTimeout(timer);
  }
}

/** Downloads files side by side, and reports how far those of known size have come. */
export function downloadAll(assets: Asset[], onDownload: (loaded: number, total: number) => void) {
  const total = assets.reduce((sum, { size = 0 }) => sum + size, 0);
  let loaded = 0;
  return Promise.all(
    assets.map((asset) =>
      download(asset, (count) => {
        if (asset.size === undefined) return;
        loaded = Math.min(total, loaded + count);
        onDownload(loaded, total);
      }),
    ),
  );
}
