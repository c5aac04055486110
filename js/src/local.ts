import { channel, type Thread } from "./channel.js";
import * as files from "./files.js";
import { node } from "./node.js";
import type { PythonOptions } from "./options.js";
import type { Asset, Report, Start } from "./protocol.js";
import type { Transport } from "./transport.js";

/** Runs the server under Pyodide, in a Web Worker or one of Node's threads. */
export function inWorker(options: PythonOptions, closed: AbortSignal): Transport {
  const { assets, modules = {}, wheels = [], mechanics = {}, games = [], limits = {} } = options;
  const addressOf = ({ name, url }: files.Packed) =>
    assets === undefined
      ? unmoved(url())
      : absolute(`${String(assets).replace(/\/$/, "")}/${name}`);
  const packed = (file: files.Packed): Asset => ({
    name: file.name,
    size: file.size,
    from: addressOf(file),
  });
  const hasOwnPython = Object.keys(modules).length + wheels.length > 0;
  const start: Start = {
    wasm: packed(files.wasm),
    stdlib: packed(files.stdlib),
    snapshot: packed(files.snapshot),
    wheels: [
      ...[...files.wheels, ...(hasOwnPython ? files.spareWheels : [])].map(packed),
      ...wheels.map(absolute).map((from) => ({ name: fileName(from), from })),
    ],
    modules,
    entry: "tabledice_worker:server",
    settings: { mechanics, games, limits },
  };
  const script = options.worker === undefined ? addressOf(files.worker) : absolute(options.worker);
  return channel((hear) => spawn(script, hear), start, options, closed);
}

function spawn(script: string, hear: (report: Report) => void): Thread {
  const fail = (reason?: string) =>
    hear({
      failure:
        `The worker did not load from ${script}${reason ? ` (${reason})` : ""}. If a bundler has ` +
        "left it behind, serve a copy of the package's dist folder and give its address as `assets`.",
    });
  if (!node) {
    if (typeof Worker === "undefined") throw new Error("tabledice needs Node 20.16 or later.");
    const worker = new Worker(script, { type: "module" });
    worker.onmessage = ({ data }) => hear(data);
    worker.onerror = ({ message }) => fail(message);
    return { post: (message) => worker.postMessage(message), stop: () => worker.terminate() };
  }
  const threads = node.getBuiltinModule("node:worker_threads");
  // The flags of the program, such as --input-type, are not for the thread.
  const worker = new threads.Worker(new URL(script), { execArgv: [] });
  worker.on("message", hear);
  worker.on("error", ({ message }) => fail(message));
  worker.on("exit", () => hear({ failure: "Python has stopped." }));
  return {
    post: (message) => worker.postMessage(message),
    stop: () => worker.terminate(),
    // An idle thread lets the program end, even if nobody closes the client.
    setBusy: (busy) => (busy ? worker.ref() : worker.unref()),
  };
}

function absolute(address: string | URL): string {
  if (!node) return new URL(address, globalThis.document?.baseURI ?? location.href).href;
  const isUrl = /^[a-z]{2,}:/i.test(String(address));
  return String(isUrl ? address : node.getBuiltinModule("node:url").pathToFileURL(String(address)));
}

/** Up to version 7, Vite's development server moves a package's code and leaves its files behind. */
const unmoved = ({ href }: URL) =>
  href
    .replace("/node_modules/.vite/deps/", "/node_modules/tabledice/dist/client/")
    .replace("/node_modules/.vite/", "/node_modules/tabledice/dist/");

const fileName = (address: string) =>
  /[^/]*\.whl$/.exec(new URL(address).pathname)?.[0] ?? "a plugin's wheel";
