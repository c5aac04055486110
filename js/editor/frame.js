// The script of sandbox.html. It starts the worker, and passes messages between it and the page.

// An address of data: has no origin, so neither has the worker. It then imports its real script.
const LOADER = `onmessage = async ({ data }) => {
  await import(URL.createObjectURL(data)).catch((error) => postMessage({ failure: String(error) }));
  postMessage("ready");
}`;

addEventListener("message", ({ source, data: script, ports: [page] }) => {
  // Outside a sandbox, this frame would share the page's storage.
  if (origin !== "null" || source !== parent || !page) return;
  const address = `data:text/javascript,${encodeURIComponent(LOADER)}`;
  const worker = new Worker(address, { type: "module" });
  worker.onerror = ({ message }) => page.postMessage({ failure: message ?? "The worker failed." });
  worker.onmessage = ({ data }) => {
    if (data === "ready") page.onmessage = ({ data }) => worker.postMessage(data);
    else page.postMessage(data);
  };
  worker.postMessage(script);
});
parent.postMessage("listening", "*");
