// What the build scripts share.
import { spawnSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";

export const PACKAGE = fileURLToPath(new URL("..", import.meta.url));

export function findPython() {
  const names = process.env.PYTHON ? [process.env.PYTHON] : ["python3", "python"];
  const found = names.find((name) => spawnSync(name, ["-m", "pip", "--version"]).status === 0);
  if (found) return found;
  throw new Error("The build needs Python 3.11 or later, with pip. Set PYTHON to its path.");
}

/** One of src/'s modules with all that it imports, except those named in `apart`. */
export async function compiled(name, apart, more = {}) {
  const { outputFiles } = await build({
    absWorkingDir: PACKAGE,
    entryPoints: [`src/${name}.ts`],
    external: apart.map((other) => `./${other}.js`),
    bundle: true,
    format: "esm",
    target: "es2022",
    write: false,
    ...more,
  });
  return outputFiles[0].text;
}

/** The class itself, which is all that a client of a host loads. */
export const entry = () =>
  compiled("tabledice", ["local"], {
    banner: { js: "// Compiled from js/src by `npm run page-client`. Make changes there." },
  });
