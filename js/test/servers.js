// The page and the host, started as a visitor would start them.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { PACKAGE } from "../tools/client.js";

export const PYTHON = process.env.PYTHON ?? "python3";
export const CHECKOUT = join(PACKAGE, "..");

/** Runs Python until `stop`, and gives the address in the first line that it prints. */
async function started(...args) {
  const child = spawn(PYTHON, args, { cwd: CHECKOUT, stdio: ["ignore", "pipe", "inherit"] });
  const ended = once(child, "exit");
  const stop = async () => {
    child.kill();
    await ended;
  };
  for await (const line of createInterface(child.stdout)) {
    return { address: line.match(/http:\S+/)[0], stop };
  }
  throw new Error(`python ${args.join(" ")} stopped before it served anything.`);
}

/** The page that runs wholly in the browser, as `npm run page` last built it. */
export const servePage = () => started("examples/browser/serve.py", "--no-build", "--port", "0");

/** A `tabledice host`. Give it a `--db`, or it keeps its games where a user's would be. */
export const startHost = (...flags) => started("-m", "tabledice", "host", "--port", "0", ...flags);

/** The replies that CPython gives to these calls, through `tabledice serve`. */
export function inCPython(calls) {
  const lines = calls.map(([method, params], id) =>
    JSON.stringify({ jsonrpc: "2.0", id, method, params }),
  );
  const options = { input: lines.join("\n"), encoding: "utf8", maxBuffer: 1e8 };
  const output = execFileSync(PYTHON, ["-m", "tabledice", "serve"], options);
  return output
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
}
