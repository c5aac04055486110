// Fills examples/browser/dist/ with the page, its editor, and the package's dist/ as last built.
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import fs from "node:fs";
import { join } from "node:path";
import { build } from "esbuild";
import { findPython, PACKAGE } from "./client.js";

const PAGE = join(PACKAGE, "../src/tabledice/host/page");
const SITE = join(PACKAGE, "../examples/browser/dist");

/** The editor shares the page's own modules, and gets its gallery from the cookbook. */
const inThePage = {
  name: "in-the-page",
  setup(build) {
    build.onResolve({ filter: /\/host\/page\// }, ({ path }) => ({
      path: `../${path.split("/host/page/")[1]}`,
      external: true,
    }));
    build.onResolve({ filter: /^\.\.\/src\/files\.js$/ }, () => ({
      path: "../client/files.js",
      external: true,
    }));
    build.onResolve({ filter: /^\.\/gallery\.js$/ }, ({ path }) => ({
      path,
      namespace: "gallery",
    }));
    build.onLoad({ filter: /./, namespace: "gallery" }, () => ({
      contents: execFileSync(findPython(), [join(PACKAGE, "tools/gallery.py")]),
      loader: "json",
    }));
  },
};

/** Its policy travels with it, so that it holds on any web server. */
function sandbox() {
  const script = fs.readFileSync(join(PACKAGE, "editor/frame.js"), "utf8").replaceAll("\r\n", "\n");
  const hash = createHash("sha256").update(script).digest("base64");
  const policy = `default-src 'none'; script-src 'sha256-${hash}' blob: 'wasm-unsafe-eval'; worker-src data: blob:`;
  return `<!doctype html>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${policy}">
<title>Sandbox</title>
<script>${script}</script>
`;
}

/** The licence of each package that went into the bundle. */
function licences({ inputs }) {
  const folders = Object.keys(inputs).flatMap(
    (path) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(path) ?? [],
  );
  return [...new Set(folders)]
    .map(
      (folder) =>
        `${folder.split("node_modules/").at(-1)}\n\n${fs.readFileSync(join(PACKAGE, folder, "LICENSE"))}`,
    )
    .join("\n\n");
}

fs.rmSync(SITE, { recursive: true, force: true });
for (const folder of [PAGE, join(PACKAGE, "dist")]) fs.cpSync(folder, SITE, { recursive: true });
const { metafile } = await build({
  absWorkingDir: PACKAGE,
  entryPoints: ["editor/editor.ts"],
  outfile: join(SITE, "editor/editor.js"),
  bundle: true,
  minify: true,
  metafile: true,
  format: "esm",
  target: "es2022",
  loader: { ".py": "text" },
  plugins: [inThePage],
});
fs.writeFileSync(join(SITE, "editor/sandbox.html"), sandbox());
fs.writeFileSync(join(SITE, "editor/NOTICE.txt"), licences(metafile));
