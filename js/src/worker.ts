// Restores Python from its snapshot, and then answers each request in the order that it came.
// Pyodide's own scripts are bundled in, so that no bundler or content policy meets an import.
import { loadPyodide, type PyodideConfig } from "pyodide";
import createPyodideModule from "pyodide/pyodide.asm.mjs";
import { info } from "pyodide/pyodide-lock.json";
import { downloadAll } from "./download.js";
import { node } from "./node.js";
import type { Report, Start } from "./protocol.js";

type Growing = Awaited<ReturnType<typeof createPyodideModule>> & { growMemory(size: number): void };

const port = node?.getBuiltinModule("node:worker_threads").parentPort ?? globalThis;
const report = (message: Report) => port.postMessage(message);

async function start({ wasm, stdlib, snapshot, wheels, ...rules }: Start) {
  report({ stage: "python" });
  const [wasmBytes, stdlibBytes, packed, ...wheelBytes] = await downloadAll(
    [wasm, stdlib, snapshot, ...wheels],
    (loaded, total) => report({ loaded, total }),
  );
  const unpacked = new Response(packed).body?.pipeThrough(new DecompressionStream("gzip"));
  const memory = await new Response(unpacked).arrayBuffer();
  const python = await startPython(wasm.from, memory, wasmBytes, stdlibBytes);

  report({ stage: "wheels" });
  const paths = wheels.map(({ name }, place) => {
    // The snapshot knows the package's own wheels by their paths.
    const path = name.startsWith("wheels/") ? `/${name}` : `/plugin/${place}/${name}`;
    python.FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    python.FS.writeFile(path, wheelBytes[place] as Uint8Array);
    return path;
  });

  report({ stage: "import" });
  const answer: string | ((request: string) => string) = python
    .pyimport("tabledice_worker")
    .start(JSON.stringify({ ...rules, wheels: paths }));
  if (typeof answer === "string") throw new Error(answer);
  return answer;
}

/** Pyodide waits for ever on a file that fails, so it is handed those that have already come. */
async function startPython(
  wasmAddress: string | Blob,
  memory: ArrayBuffer,
  wasm?: BodyInit,
  stdlib?: BodyInit,
) {
  const stdLibURL = "held://python_stdlib.zip";
  const usualFetch = fetch;
  globalThis.fetch = async (address) =>
    String(address).startsWith(stdLibURL)
      ? new Response(stdlib)
      : new Response(wasm, { headers: { "Content-Type": "application/wasm" } });
  try {
    return await loadPyodide({
      // In Node, Pyodide reads its WebAssembly from the disk by itself.
      indexURL:
        node?.getBuiltinModule("node:url").fileURLToPath(new URL(".", String(wasmAddress))) ??
        "held://pyodide/",
      stdLibURL,
      lockFileContents: { info, packages: {} } as NonNullable<PyodideConfig["lockFileContents"]>,
      async createPyodideModule(settings) {
        const module = await createPyodideModule(settings);
        // Pyodide does not make room for a snapshot that is larger than its first memory.
        if (memory.byteLength > module.HEAP8.length)
          (module as Growing).growMemory(memory.byteLength);
        return module;
      },
      _loadSnapshot: memory,
    });
  } finally {
    globalThis.fetch = usualFetch;
  }
}

let started: ReturnType<typeof start> | undefined;

function hear(message: Start | string) {
  if (typeof message !== "string") started = start(message);
  started
    ?.then((answer) => typeof message === "string" && report({ reply: answer(message) }))
    .catch((error) => report({ failure: error instanceof Error ? error.message : String(error) }));
}

if ("on" in port) port.on("message", hear);
else port.onmessage = ({ data }) => hear(data);
