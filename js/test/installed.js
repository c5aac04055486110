// The packed tarball, installed in an empty folder as a user would install it.
import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, realpathSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { PACKAGE } from "../tools/client.js";

export function install() {
  // The space catches any address that is mistaken for a path.
  const folder = realpathSync(mkdtempSync(join(tmpdir(), "a plugin-")));
  const npm = (cwd, ...args) =>
    execFileSync("npm", [...args, "--silent"], { cwd, encoding: "utf8" });
  const write = (name, text) => {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), text);
  };
  // `npm test` has just built dist/, which other tests are reading.
  const tarball = npm(PACKAGE, "pack", "--ignore-scripts", "--pack-destination", folder).trim();
  write("package.json", '{ "type": "module" }');
  npm(folder, "install", "--offline", "--no-audit", "--no-fund", `./${tarball}`);
  return { folder, write };
}
