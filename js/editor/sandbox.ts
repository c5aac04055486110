// Runs the editor's Python in a worker inside a sandboxed frame. The frame has no origin, so it
// shares no storage with the page, and its policy allows no request: the page hands it every file.
import { TableDiceError } from "../../src/tabledice/host/page/client/tabledice.js";
import type { Client } from "../../src/tabledice/host/page/designer/types.js";
import { h } from "../../src/tabledice/host/page/dom.js";
import { channel, type Thread } from "../src/channel.js";
import { downloadAll } from "../src/download.js";
import * as files from "../src/files.js";
import type { PythonOptions } from "../src/options.js";
import type { Asset, Report } from "../src/protocol.js";
import designer_knobs from "./designer_knobs.py";
import designer_script from "./designer_script.py";
import designer_server from "./designer_server.py";

type Progress = Pick<PythonOptions, "onProgress" | "onDownload">;

const FRAME = new URL("sandbox.html", import.meta.url).href;
const PATIENCE_MS = 5000;

/** Kept, so that starting again after Stop fetches nothing. */
let held: Asset[] | undefined;

async function fetchFiles({ onDownload = () => {} }: Progress): Promise<Asset[]> {
  const packed = [
    files.worker,
    files.wasm,
    files.stdlib,
    files.snapshot,
    ...files.wheels,
    ...files.spareWheels,
  ];
  const assets = packed.map(({ name, size, url }) => ({ name, size, from: url().href }));
  const contents = await downloadAll(assets, onDownload);
  return assets.map(({ name }, place) => ({
    name,
    from: new Blob(contents.slice(place, place + 1), { type: "text/javascript" }),
  }));
}

function inFrame(script: Asset, hear: (report: Report) => void): Thread {
  const { port1, port2 } = new MessageChannel();
  const frame = h("iframe", { hidden: true, src: FRAME });
  frame.sandbox.add("allow-scripts");
  const waiting = new AbortController();
  addEventListener(
    "message",
    ({ source }) => {
      if (source !== frame.contentWindow) return;
      waiting.abort();
      frame.contentWindow?.postMessage(script.from, "*", [port2]);
    },
    { signal: waiting.signal },
  );
  // A frame loads even when its address is not found. Only its silence tells.
  frame.onload = () =>
    setTimeout(() => {
      if (!waiting.signal.aborted) hear({ failure: `Could not load ${FRAME}.` });
    }, PATIENCE_MS);
  port1.onmessage = ({ data }) => hear(data);
  document.body.append(frame);
  return {
    post: (message) => port1.postMessage(message),
    stop() {
      waiting.abort();
      port1.close();
      frame.remove();
    },
  };
}

async function connect(progress: Progress, closed: AbortSignal) {
  held ??= await fetchFiles(progress);
  const [script, wasm, stdlib, snapshot, ...wheels] = held as [
    Asset,
    Asset,
    Asset,
    Asset,
    ...Asset[],
  ];
  const modules = { designer_knobs, designer_script, designer_server };
  const start = {
    wasm,
    stdlib,
    snapshot,
    wheels,
    modules,
    entry: "designer_server:start",
    settings: {},
  };
  return channel((hear) => inFrame(script, hear), start, progress, closed);
}

export function openSandbox(progress: Progress): Client {
  const closing = new AbortController();
  const closed = new Promise<never>((_, reject) => {
    closing.signal.onabort = () => reject(closing.signal.reason);
  });
  const transport = Promise.race([connect(progress, closing.signal), closed]);
  return {
    async call(method, params) {
      const { result, error } = await (await transport)(JSON.stringify({ method, params }));
      if (error) throw new TableDiceError(error);
      return result;
    },
    close: () => closing.abort(),
  };
}
