// Compiles the client's TypeScript.
import { fileURLToPath } from "node:url";
import { build } from "esbuild";

export const PACKAGE = fileURLToPath(new URL("..", import.meta.url));

/** One of src/'s modules with all that it imports, except those named in `apart`. */
export async function compiled(name, apart, more = {}) {
  const { outputFiles } = await build({
    absWorkingDir: PACKAGE,
    entryPoints: [`src/${name}.ts`],
    external: apart.map((other) => `./${other}.js`),
    bundle: true,
    format: "esm",
    target: "es2022",
    loader: { ".py": "text" },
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
