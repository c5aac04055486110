// Fills dist/ from this checkout: client/, pyodide/ and wheels/. Needs a Python with pip.
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import { join } from "node:path";
import { compiled, entry, PACKAGE } from "./client.js";
import { isSpare, pythonFiles } from "./python.js";

const DIST = join(PACKAGE, "dist");

function write(name, content) {
  fs.mkdirSync(join(DIST, name, ".."), { recursive: true });
  fs.writeFileSync(join(DIST, name), content);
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
    snapshot: packed("pyodide/snapshot.bin"),
    wheels: list(wheels.filter((name) => !isSpare(name))),
    spareWheels: list(wheels.filter(isSpare)),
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

  const tsc = join(PACKAGE, "node_modules/typescript/bin/tsc");
  execFileSync(process.execPath, [tsc, "-p", PACKAGE], { stdio: [0, 2, 2] });
  for (const name of ["tabledice", "options"]) {
    write(`client/${name}.d.ts`, fs.readFileSync(join(PACKAGE, `build/types/${name}.d.ts`)));
  }
  write("client/messages.d.ts", fs.readFileSync(join(PACKAGE, "src/messages.d.ts")));
}

fs.rmSync(DIST, { recursive: true, force: true });
for (const [name, content] of await pythonFiles()) write(name, content);
await buildClient();
