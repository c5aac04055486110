import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import fs from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { after, before, describe, test } from "node:test";
import { pathToFileURL } from "node:url";
import { build } from "esbuild";
import { PACKAGE } from "../tools/client.js";
import { launch, serveFolder } from "./chromium.js";
import { install } from "./installed.js";
import { CHECKOUT, inCPython, PYTHON, startHost } from "./servers.js";

const { folder, write } = install();
const DIST = join(folder, "node_modules/tabledice/dist");
const { TableDice, TableDiceError, toNumber } = await import(
  pathToFileURL(join(DIST, "client/tabledice.js"))
);
after(() => fs.rmSync(folder, { recursive: true }));

const ROLL = '{ expression: "4d6kh3", faces: [6, 2, 5, 3] }';

describe("in Node", () => {
  test("a program rolls, and ends though it never closes the client", () => {
    const program = `import { TableDice } from "tabledice";
      console.log((await new TableDice().call("roll", ${ROLL})).value);`;
    const options = { cwd: folder, encoding: "utf8", timeout: 300_000 };
    assert.equal(execFileSync("node", ["--input-type=module", "-e", program], options), "14\n");
  });

  test("the manual's examples print what it says", () => {
    const manual = fs.readFileSync(join(CHECKOUT, "docs/javascript.md"), "utf8");
    const examples = [...manual.matchAll(/^```js\n(.*?)^```/gms)];
    assert.ok(examples.length > 1);
    for (const [, program] of examples) {
      const said = [...program.matchAll(/; \/\/ (.*\n)/g)].map(([, line]) => line).join("");
      const options = { cwd: folder, encoding: "utf8", input: program };
      assert.equal(execFileSync("node", ["--input-type=module"], options), said);
    }
  });

  test("start-up reports progress, refusals have codes, and closing stops a count", async () => {
    const [stages, downloads] = [[], []];
    const dice = new TableDice({
      onProgress: (stage) => stages.push(stage),
      onDownload: (loaded, total) => downloads.push(loaded / total),
      limits: { work: 10 ** 15, dice: 5 },
    });
    const refusal = await dice.call("roll", { expression: "2d6+*" }).catch((error) => error);
    assert.ok(refusal instanceof TableDiceError);
    assert.deepEqual([refusal.code, refusal.data], [-32602, { position: 4 }]);
    await assert.rejects(dice.call("roll", { expression: "6d6" }), { data: { limit: "dice" } });
    assert.deepEqual(stages, ["python", "wheels", "import"]);
    assert.ok(downloads[0] < 1 && downloads.at(-1) === 1);

    const battle = { attackers: 60, defenders: 60 };
    const count = dice.call("odds", { expression: "fourx.supremacy_battle", arguments: battle });
    setTimeout(() => dice.close("Enough."), 200);
    await assert.rejects(count, { message: "Enough." });
    await assert.rejects(dice.call("list", {}), { message: "Enough." });
  });

  test("no two clients roll the same dice, or make the same secrets", async () => {
    const modules = {
      luck: "import random, tabledice as td\ndef luck(): return td.constant(random.random())",
    };
    const [first, second] = await Promise.all(
      [1, 2].map(async () => {
        const dice = new TableDice({ modules, mechanics: { luck: "luck:luck" } });
        const rolled = await dice.call("roll", { expression: "30d6" });
        const { value } = await dice.call("roll", { expression: "luck" });
        const { session } = await dice.call("game.start", { game: "john" });
        dice.close();
        return [rolled.dice, value, session];
      }),
    );
    for (const [place, drawn] of first.entries()) assert.notDeepEqual(drawn, second[place]);
  });

  test("Pyodide gives the replies that CPython gives", async () => {
    const [{ result: listing }] = inCPython([["list", {}]]);
    const rolls = ["100d6!", "10d20ro1kh4", "8dF", `3d${10n ** 30n}`, "d6/7", "2d6+"];
    const thrown = { seed: "9007199254740993", render: ["markdown", "dice_so_nice"] };
    const counts = ["100d6", "12d6kh3", "3d6!", "d9999999999"];
    const calls = [
      ...rolls.map((expression) => ["roll", { expression, ...thrown }]),
      ...counts.map((expression) => ["odds", { expression }]),
      ["odds", { expression: "exterminate.code_check", arguments: { dice: 12, difficulty: null } }],
      ["roll", { expression: "2d6", faces: [1] }],
      ["roll", { expression: "\ud800" }],
      ["list", {}],
      ...listing.games.map(({ name }) => ["game.start", { game: name, seed: 7 }]),
    ];
    const dice = new TableDice();
    const refusal = ({ code, message }) => ({ code, message });
    for (const [place, { result, error }] of inCPython(calls).entries()) {
      const reply = await dice.call(...calls[place]).catch(refusal);
      assert.deepEqual({ ...reply, session: 0 }, { ...(result ?? refusal(error)), session: 0 });
    }
    dice.close();
  });

  test("a plugin adds mechanics and games, from modules and wheels", async () => {
    write("house_rules.py", "import tabledice as td\nbig = td.d(1000)\n");
    execFileSync(PYTHON, ["-m", "zipfile", "-c", "house-1-py3-none-any.whl", "house_rules.py"], {
      cwd: folder,
    });
    const dice = new TableDice({
      modules: {
        heist: "import tabledice as td\ndef heist(crew: int): return td.pool(crew, td.d6).sum()",
        truffles: fs.readFileSync(join(CHECKOUT, "examples/truffles.py"), "utf8"),
      },
      wheels: [join(folder, "house-1-py3-none-any.whl")],
      mechanics: { heist: "heist:heist", big: "house_rules:big" },
      games: ["truffles:Truffles"],
    });
    const heist = await dice.call("odds", { expression: "heist", arguments: { crew: 3 } });
    assert.equal(heist.mean, "21/2");
    assert.equal((await dice.call("odds", { expression: "big" })).mean, "1001/2");
    assert.equal((await dice.call("game.start", { game: "truffles" })).game, "truffles");
    dice.close();
  });

  test("a mistake in a plugin's Python names its line", async () => {
    const dice = new TableDice({ modules: { oops: "\nx = 1 / 0" }, mechanics: { x: "oops:x" } });
    await assert.rejects(dice.call("list", {}), /oops\.py", line 2[\s\S]*ZeroDivisionError/);
  });

  test("a roll imports no game, and nothing for charts or hosts", async () => {
    const spy = `import sys, tabledice as td
def loaded(): return td.constant(" ".join(sys.modules))`;
    const dice = new TableDice({ modules: { spy }, mechanics: { loaded: "spy:loaded" } });
    await dice.call("roll", { expression: "4d6kh3" });
    const modules = (await dice.call("roll", { expression: "loaded" })).value.split(" ");
    dice.close();
    assert.ok(modules.includes("tabledice.notation"));
    const needless = /^(tabledice\.(games|design|host|cli)|tqdm|sqlite3)/;
    assert.deepEqual(
      modules.filter((name) => needless.test(name)),
      [],
    );
  });

  test("each missing file fails the start, by name", async () => {
    const wheels = fs.readdirSync(join(DIST, "wheels")).filter((name) => !/^tqdm/.test(name));
    const names = [
      "client/worker.js",
      "pyodide/pyodide.asm.wasm",
      "pyodide/python_stdlib.zip",
      "pyodide/snapshot.bin",
    ];
    for (const name of [...names, ...wheels.map((wheel) => `wheels/${wheel}`)]) {
      fs.renameSync(join(DIST, name), join(folder, "aside"));
      try {
        const call = new TableDice().call("list", {});
        await assert.rejects(call, ({ message }) => message.includes(name));
      } finally {
        fs.renameSync(join(folder, "aside"), join(DIST, name));
      }
    }
  });

  test("fractions too long for a float still become numbers", () => {
    const big = 6n ** 1000n;
    assert.ok(Math.abs(toNumber(`${big}/${4n * big}`) - 0.25) < 1e-15);
    assert.deepEqual(["-7/2", "3", 5, `1/${big}`].map(toNumber), [-3.5, 3, 5, 0]);
  });

  test("the types fit real replies, and catch mistakes", () => {
    const options = { cwd: CHECKOUT, encoding: "utf8", maxBuffer: 1e8 };
    write("replies.ts", execFileSync(PYTHON, ["-m", "tests.vtt.real_calls", "tabledice"], options));
    write("use.ts", fs.readFileSync(join(PACKAGE, "test/typed-use.ts")));
    const tsc = join(PACKAGE, "node_modules/typescript/bin/tsc");
    const flags = ["--strict", "--noEmit", "--module", "nodenext", "--target", "es2022"];
    const checked = spawnSync("node", [tsc, ...flags, "use.ts", "replies.ts"], { cwd: folder });
    assert.deepEqual([checked.status, String(checked.stdout)], [0, ""]);
  });
});

describe("over HTTP", () => {
  let server, url, answer;
  before(async () => {
    server = createServer((request, response) => answer(request, response));
    await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
    url = `http://127.0.0.1:${server.address().port}`;
  });
  after(() => server.close().closeAllConnections());

  test("the key is a bearer token, and /rpc is added once", async () => {
    answer = ({ url, headers }, response) =>
      response.end(JSON.stringify({ jsonrpc: "2.0", result: [url, headers.authorization ?? ""] }));
    const sent = (options) => new TableDice(options).call("list", {});
    assert.deepEqual(await sent({ url, key: "k" }), ["/rpc", "Bearer k"]);
    assert.deepEqual(await sent({ url: `${url}/dice/rpc` }), ["/dice/rpc", ""]);
    assert.deepEqual(await sent({ url: new URL(`${url}/dice/#seat=1`) }), ["/dice/rpc", ""]);
    await assert.rejects(sent({ url: "localhost:8000" }), /begins with http/);
    await assert.rejects(sent({ key: "k" }), /url too/);
  });

  test("a real host gives each key its own seat", async (t) => {
    const host = await startHost("--db", join(folder, "games.db"));
    t.after(host.stop);
    const as = (key) => new TableDice({ url: host.address, key });
    const { session, seats, host_key } = await as().call("game.start", { game: "john" });
    const view = (player) => as(seats.Ada).call("game.view", { session, player });
    assert.equal((await view("Ada")).player, "Ada");
    await assert.rejects(view("Ben"), { name: "TableDiceError", code: -32005 });
    assert.deepEqual(await as(host_key).call("game.close", { session }), {});
  });

  test("a refusal is read whatever its status, and anything else is told apart", async () => {
    const dice = new TableDice({ url });
    const error = { code: -32001, message: "Slow down." };
    answer = (_, response) =>
      response.writeHead(429).end(JSON.stringify({ jsonrpc: "2.0", error }));
    await assert.rejects(dice.call("list", {}), { name: "TableDiceError", ...error });
    answer = (_, response) => response.writeHead(502).end("<h1>Bad gateway</h1>");
    await assert.rejects(dice.call("list", {}), { name: "Error", message: /HTTP 502/ });
    answer = (_, response) => response.destroy();
    await assert.rejects(dice.call("list", {}), /could not be reached/);
    answer = () => dice.close();
    await assert.rejects(dice.call("list", {}), { message: "The client is closed." });
  });
});

describe("in a browser", () => {
  let browser;
  before(async () => {
    browser = await launch();
  });
  after(() => browser.close());

  const program = (from, options = "") => `import { TableDice } from "${from}";
    const dice = new TableDice(${options});
    dice.call("roll", ${ROLL})
      .then((roll) => roll.value, (error) => error.message)
      .then((text) => { document.body.innerHTML = "<p></p>"; document.querySelector("p").append(text); dice.close(); });`;
  const html = (script) => `<!doctype html><body><script type="module" src="${script}"></script>`;
  write("main.js", program("tabledice"));
  write("index.html", html("main.js"));
  write("plain.js", program("./node_modules/tabledice/dist/client/tabledice.js"));
  write("plain.html", html("plain.js"));

  async function shownAt(address, stop) {
    const page = await browser.newPage();
    try {
      await page.goto(address, { timeout: 300_000 });
      return await page.textContent("p", { timeout: 300_000 });
    } finally {
      await page.close();
      await stop();
    }
  }

  test("a plain page rolls, and fetches no wheel that a roll does not need", async () => {
    const { address, requests, stop } = await serveFolder(folder);
    assert.equal(await shownAt(`${address}plain.html`, stop), "14");
    assert.deepEqual(
      requests.filter((path) => path.includes("tqdm")),
      [],
    );
  });

  test("a page calls a host on another origin, and loads nothing but the client", async (t) => {
    const { address, requests, stop } = await serveFolder(folder);
    const host = await startHost("--db", join(folder, "games.db"), "--allow-origin", address);
    t.after(host.stop);
    const client = "/node_modules/tabledice/dist/client/tabledice.js";
    write("remote.js", program(client, `{ url: "${host.address}" }`));
    write("remote.html", html("remote.js"));
    assert.equal(await shownAt(`${address}remote.html`, stop), "14");
    assert.deepEqual(
      requests.filter((path) => path.includes("node_modules")),
      [client],
    );
  });

  for (const [name, how, answer] of [
    ["cattrs", "is not found", (response) => response.writeHead(404).end()],
    ["python_stdlib.zip", "is a front page", (response) => response.end("<!doctype html>")],
    [
      "pyodide.asm.wasm",
      "breaks off",
      (response) => response.write("\0asm", () => response.destroy()),
    ],
    ["worker.js", "is not found", (response) => response.writeHead(404).end()],
  ]) {
    test(`${name} is named when it ${how}`, async () => {
      const special = (path, response) => path.includes(name) && [answer(response)];
      const { address, stop } = await serveFolder(folder, special);
      assert.match(await shownAt(`${address}plain.html`, stop), new RegExp(`load.*${name}`));
    });
  }

  for (const name of ["vite", "vite7"]) {
    const config = { root: folder, configFile: false, logLevel: "error" };

    test(`${name} dev rolls with no configuration`, async () => {
      const server = await (await import(name)).createServer({
        ...config,
        optimizeDeps: { force: true, entries: "index.html" },
        server: { host: "127.0.0.1", port: 0 },
      });
      await server.listen();
      assert.equal(await shownAt(server.resolvedUrls.local[0], () => server.close()), "14");
    });

    test(`${name} build rolls with no configuration`, async () => {
      await (await import(name)).build({ ...config, base: "./" });
      const { address, stop } = await serveFolder(folder);
      assert.equal(await shownAt(`${address}dist/`, stop), "14");
    });
  }

  test("esbuild's bundle says what it lacks, and rolls once told where the assets are", async () => {
    const bundled = async (options, format) => {
      write("entry.js", program("tabledice", options));
      const outfile = join(folder, "out/bundle.js");
      const entryPoints = [join(folder, "entry.js")];
      await build({ entryPoints, bundle: true, format, outfile, logLevel: "error" });
      const { address, stop } = await serveFolder(join(folder, "out"));
      return shownAt(address, stop);
    };
    write("out/index.html", html("bundle.js"));
    assert.match(await bundled("", "esm"), /worker\.js.*`assets`/);
    fs.cpSync(DIST, join(folder, "out/dice"), { recursive: true });
    fs.renameSync(join(folder, "out/dice/client/worker.js"), join(folder, "out/python.js"));
    assert.equal(await bundled('{ assets: "dice", worker: "python.js" }', "iife"), "14");
  });
});
