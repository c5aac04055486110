// Fills dist/ from this checkout: client/, pyodide/ and wheels/. Needs a Python with pip.
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { loadPyodide, version } from "pyodide";
import { compiled, entry, findPython, PACKAGE } from "./client.js";

const DIST = join(PACKAGE, "dist");
const MODULES = join(PACKAGE, "node_modules");
// Only tabledice.design draws progress bars.
const SPARE = /^wheels\/(tqdm|colorama)-/;

function write(name, content) {
  fs.mkdirSync(join(DIST, name, ".."), { recursive: true });
  fs.writeFileSync(join(DIST, name), content);
}

// npm prints the tarball's name on standard output, so the tools keep off it.
const run = (command, ...args) => execFileSync(command, args, { cwd: PACKAGE, stdio: [0, 2, 2] });

async function buildPython() {
  const folder = fs.mkdtempSync(join(tmpdir(), "tabledice-wheels-"));
  const python = await loadPyodide();
  try {
    run(findPython(), "-m", "pip", "wheel", "-qq", "-w", folder, join(PACKAGE, ".."));
    python.FS.mkdir("/wheels");
    for (const name of fs.readdirSync(folder)) {
      python.FS.writeFile(`/wheels/${name}`, fs.readFileSync(join(folder, name)));
    }
  } finally {
    fs.rmSync(folder, { recursive: true });
  }
  python.runPython(fs.readFileSync(join(PACKAGE, "tools/precompile.py"), "utf8"));
  for (const name of python.FS.readdir("/out").filter((name) => !name.startsWith("."))) {
    const folder = name.endsWith(".whl") ? "wheels" : "pyodide";
    write(`${folder}/${name}`, python.FS.readFile(`/out/${name}`));
  }
  write("pyodide/pyodide.asm.wasm", fs.readFileSync(join(MODULES, "pyodide/pyodide.asm.wasm")));
  write(
    "pyodide/NOTICE.txt",
    `This folder and client/worker.js hold Pyodide ${version}, which is under the Mozilla Public\n` +
      "License 2.0 and includes Python, under the Python Software Foundation's licence.\n" +
      "Its source is at https://github.com/pyodide/pyodide. Each wheel holds its own licence.\n",
  );
}

/** Pyodide imports Node's modules, and `ws` for sockets, which nothing here opens. */
const withoutImports = {
  name: "without-imports",
  setup(build) {
    build.onResolve({ filter: /^(node:|ws$)/ }, ({ path }) => ({ path, namespace: "node" }));
    build.onLoad({ filter: /./, namespace: "node" }, ({ path }) => ({
      contents: `module.exports = globalThis.process?.getBuiltinModule?.("${path}") ?? {};`,
    }));
  },
};

function fileTable() {
  const packed = (name) => {
    const path = name.startsWith("client/") ? name.replace("client", ".") : `../${name}`;
    const { size } = fs.statSync(join(DIST, name));
    return `{ name: "${name}", size: ${size}, url: () => new URL("${path}", import.meta.url) }`;
  };
  const list = (names) => `[\n${names.map((name) => `  ${packed(name)},\n`).join("")}]`;
  const wheels = fs.readdirSync(join(DIST, "wheels")).map((name) => `wheels/${name}`);
  return Object.entries({
    worker: packed("client/worker.js"),
    wasm: packed("pyodide/pyodide.asm.wasm"),
    stdlib: packed("pyodide/python_stdlib.zip"),
    wheels: list(wheels.filter((name) => !SPARE.test(name))),
    spareWheels: list(wheels.filter((name) => SPARE.test(name))),
  })
    .map(([name, value]) => `export const ${name} = ${value};\n`)
    .join("");
}

async function buildClient() {
  const options = { plugins: [withoutImports], minifyWhitespace: true, logLevel: "error" };
  write("client/worker.js", await compiled("worker", [], options));
  write("client/tabledice.js", await entry());
  write("client/local.js", await compiled("local", ["files"]));
  write("client/files.js", fileTable());
  // Node takes a copy of this folder for CommonJS without this.
  write("client/package.json", '{ "type": "module" }\n');

  run(process.execPath, join(MODULES, "typescript/bin/tsc"), "-p", ".");
  for (const name of ["tabledice", "options"]) {
    write(`client/${name}.d.ts`, fs.readFileSync(join(PACKAGE, `build/types/${name}.d.ts`)));
  }
  write("client/messages.d.ts", fs.readFileSync(join(PACKAGE, "src/messages.d.ts")));
}

fs.rmSync(DIST, { recursive: true, force: true });
await buildPython();
await buildClient();
