// Fills examples/browser/dist/ with the page and the package's dist/, which is built first.
import fs from "node:fs";
import { join } from "node:path";
import { PACKAGE } from "./client.js";

const PAGE = join(PACKAGE, "../src/tabledice/host/page");
const SITE = join(PACKAGE, "../examples/browser/dist");

fs.rmSync(SITE, { recursive: true, force: true });
for (const folder of [PAGE, join(PACKAGE, "dist")]) fs.cpSync(folder, SITE, { recursive: true });
