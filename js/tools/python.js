// Builds the Python that the package ships: its wheels, its standard library and its snapshot.
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { loadPyodide, version } from "pyodide";
import { findPython, PACKAGE } from "./client.js";

/** Only tabledice.design draws progress bars. */
export const isSpare = (name) => /(^|\/)(tqdm|colorama)-/.test(name);

const NOTICE = `This folder and client/worker.js hold Pyodide ${version}, which is under the Mozilla Public
License 2.0 and includes Python, under the Python Software Foundation's licence.
Its source is at https://github.com/pyodide/pyodide. Each wheel holds its own licence.
`;

const read = (path) => fs.readFileSync(join(PACKAGE, path));

const filesIn = (disk, folder) =>
  (disk.readdirSync ?? disk.readdir)(folder)
    .filter((name) => !name.startsWith("."))
    .map((name) => [name, (disk.readFileSync ?? disk.readFile)(`${folder}/${name}`)]);

async function started(wheels, options) {
  const python = await loadPyodide(options);
  python.FS.mkdir("/wheels");
  for (const [name, content] of wheels) python.FS.writeFile(`/wheels/${name}`, content);
  python.FS.writeFile("/home/pyodide/tabledice_worker.py", read("src/tabledice_worker.py"));
  return python;
}

/** The memory of a Python that has imported tabledice. Restoring it is far cheaper than starting. */
async function snapshot(archives, scratch) {
  const stdLibURL = join(scratch, "python_stdlib.zip");
  fs.writeFileSync(stdLibURL, new Map(archives).get("python_stdlib.zip"));
  const wheels = archives.filter(([name]) => name.endsWith(".whl") && !isSpare(name));
  const python = await started(wheels, {
    stdLibURL,
    _makeSnapshot: true,
    _sysExecutable: "python",
  });
  const paths = JSON.stringify(wheels.map(([name]) => `/wheels/${name}`));
  const held = python.runPython(`import tabledice_worker; tabledice_worker.warm_up(r'${paths}')`);
  return { held, memory: gzipSync(python.makeMemorySnapshot()) };
}

/** Each file's content, by its path within dist/. */
export async function pythonFiles() {
  const scratch = fs.mkdtempSync(join(tmpdir(), "tabledice-wheels-"));
  try {
    // npm prints the tarball's name on standard output, so pip keeps off it.
    const words = ["-m", "pip", "wheel", "-qq", "-w", scratch, join(PACKAGE, "..")];
    execFileSync(findPython(), words, { stdio: [0, 2, 2] });
    const python = await started(filesIn(fs, scratch));
    python.runPython(String(read("tools/precompile.py")));
    python.globals.get("warm")();
    const { held, memory } = await snapshot(filesIn(python.FS, "/warm"), scratch);
    python.globals.get("ship")(held);
    return [
      ...filesIn(python.FS, "/out").map(([name, content]) => [
        `${name.endsWith(".whl") ? "wheels" : "pyodide"}/${name}`,
        content,
      ]),
      // Some servers unpack a file named .gz on its way, so this one is not.
      ["pyodide/snapshot.bin", memory],
      ["pyodide/pyodide.asm.wasm", read("node_modules/pyodide/pyodide.asm.wasm")],
      ["pyodide/NOTICE.txt", NOTICE],
    ];
  } finally {
    fs.rmSync(scratch, { recursive: true });
  }
}
