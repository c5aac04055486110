// The CPU time of the first roll in Chromium, for this checkout and for an earlier commit.
// node js/benchmarks/start-up.js [COMMIT] [RUNS]
import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";
import { launch, serveFolder } from "../test/chromium.js";

const [commit = "1191c8d", runs = "3"] = process.argv.slice(2);
const checkout = fileURLToPath(new URL("../..", import.meta.url));
const run = (cwd, command, ...args) => execFileSync(command, args, { cwd, stdio: [0, 2, 2] });

const WAYS = {
  "the client's first roll": async (page, address) => {
    await page.goto(`${address}blank.html`);
    await page.evaluate(async () => {
      const { TableDice } = await import("./client/tabledice.js");
      await new TableDice().call("roll", { expression: "4d6kh3" });
    });
  },
  "the page's first roll": async (page, address) => {
    await page.goto(address);
    await page.waitForSelector("#tray .die", { state: "attached", timeout: 600_000 });
  },
};

async function site(root) {
  run(root, process.env.PYTHON ?? "python3", "examples/browser/serve.py", "--build-only");
  const dist = join(root, "examples/browser/dist");
  writeFileSync(join(dist, "blank.html"), "<!doctype html>");
  return { dist, ...(await serveFolder(dist)) };
}

/** The size of the files that a site has been asked for, as they are and with gzip. */
function fetched({ dist, requests }) {
  const paths = [...new Set(requests.splice(0))].map((path) => join(dist, path));
  const files = paths.filter(existsSync).map((path) => readFileSync(path));
  const size = (all) => (all.reduce((sum, { length }) => sum + length, 0) / 1e6).toFixed(1);
  return `${size(files)} MB (${size(files.map((file) => gzipSync(file)))} with gzip)`;
}

/** Seconds of CPU in all the processes of a new browser, which has nothing cached. */
async function cost(way, address) {
  const browser = await launch();
  try {
    const session = await browser.newBrowserCDPSession();
    const spent = async () => {
      const { processInfo } = await session.send("SystemInfo.getProcessInfo");
      return processInfo.reduce((sum, { cpuTime }) => sum + cpuTime, 0);
    };
    const page = await browser.newPage();
    // The browser's own start-up goes on for a while, and is no part of either figure.
    await page.waitForTimeout(3000);
    const before = await spent();
    await way(page, address);
    return (await spent()) - before;
  } finally {
    await browser.close();
  }
}

const median = (all) => all.toSorted((a, b) => a - b)[all.length >> 1];
const earlier = mkdtempSync(join(tmpdir(), "tabledice-earlier-"));
const sites = [];
try {
  run(checkout, "git", "archive", "-o", join(earlier, "all.tar"), commit);
  run(earlier, "tar", "xf", "all.tar");
  sites.push(await site(earlier));
  sites.push(await site(checkout));
  for (const [name, way] of Object.entries(WAYS)) {
    const costs = sites.map(() => []);
    for (let round = 0; round < Number(runs); round++) {
      for (const [place, { address }] of sites.entries()) {
        costs[place].push(await cost(way, address));
      }
    }
    const [then, now] = costs.map(median);
    const share = Math.round((100 * now) / then);
    console.log(
      `${name}: ${now.toFixed(2)} s, against ${then.toFixed(2)} s at ${commit} (${share}%)`,
    );
    console.log(`  fetched ${fetched(sites[1])}, against ${fetched(sites[0])}`);
  }
} finally {
  for (const { stop } of sites) stop();
  rmSync(earlier, { recursive: true });
}
