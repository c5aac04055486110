// Writes the client that `tabledice host` serves. With --check, fails if it is out of date.
import { readFile, writeFile } from "node:fs/promises";
import { entry } from "./client.js";

const file = new URL("../../src/tabledice/host/page/client/tabledice.js", import.meta.url);
const text = await entry();

if (!process.argv.includes("--check")) await writeFile(file, text);
else if ((await readFile(file, "utf8")) !== text) {
  console.error(
    "The page's client is not what js/src compiles to. Run `npm run page-client` in js/.",
  );
  process.exitCode = 1;
}
