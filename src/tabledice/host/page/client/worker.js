// Runs tabledice.vtt.Server under Pyodide, and answers each message in the order that it came.

/** @param {string} path */
const beside = (path) => new URL(`../${path}`, import.meta.url).href;

/** @returns {Promise<(request: string) => string>} */
async function start() {
  postMessage({ stage: "python" });
  const { loadPyodide } = await import(beside("pyodide/pyodide.mjs"));
  const python = await loadPyodide({ indexURL: beside("pyodide/") });

  postMessage({ stage: "wheels" });
  /** @type {string[]} */
  const wheels = await (await fetch(beside("wheels/index.json"))).json();
  await python.loadPackage(wheels.map((name) => beside(`wheels/${name}`)));

  postMessage({ stage: "import" });
  return python.runPython("from tabledice.vtt import Server; Server().handle");
}

/** @param {unknown} error */
const fail = (error) => postMessage({ failure: String(error) });

const started = start();
started.catch(fail);
onmessage = ({ data }) => started.then((handle) => postMessage({ reply: handle(data) })).catch(fail);
