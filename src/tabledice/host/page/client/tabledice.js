// Compiled from js/src by `npm run page-client`. Make changes there.

// src/http.ts
function overHttp({ url, key }, closed) {
  const address = endpointOf(url);
  const headers = new Headers({ "Content-Type": "application/json" });
  if (key) headers.set("Authorization", `Bearer ${key}`);
  return async (body) => {
    let response;
    let text;
    try {
      response = await fetch(address, { method: "POST", headers, body, signal: closed });
      text = await response.text();
    } catch (cause) {
      closed.throwIfAborted();
      throw new Error(`The host at ${address} could not be reached.`, { cause });
    }
    const reply = replyIn(text);
    if (reply) return reply;
    throw new Error(
      `${address} did not answer as a tabledice host does (HTTP ${response.status}).`
    );
  };
}
function endpointOf(url) {
  const base = globalThis.location?.href;
  const address = URL.canParse(url, base) ? new URL(url, base) : null;
  if (!address?.protocol.startsWith("http")) {
    throw new Error(`A host's url begins with http:// or https://, and "${url}" does not.`);
  }
  return address.origin + address.pathname.replace(/(\/rpc)?\/?$/, "/rpc");
}
function replyIn(text) {
  try {
    const reply = JSON.parse(text);
    return reply.jsonrpc === "2.0" ? reply : null;
  } catch {
    return null;
  }
}

// src/tabledice.ts
var TableDiceError = class extends Error {
  name = "TableDiceError";
  code;
  data;
  constructor({ code, message, data }) {
    super(message);
    this.code = code;
    this.data = data;
  }
};
var TableDice = class {
  #closing = new AbortController();
  #transport;
  /** Python takes some seconds to start. Calls made meanwhile wait their turn. */
  constructor(options = {}) {
    this.#transport = connect(options, this.#closing.signal);
    this.#transport.catch(() => {
    });
  }
  /** The result of one of the server's methods. A refusal is thrown as a `TableDiceError`. */
  async call(method, params) {
    const request = JSON.stringify({ jsonrpc: "2.0", id: 0, method, params });
    const send = await this.#transport;
    this.#closing.signal.throwIfAborted();
    const { result, error } = await send(request);
    if (error) throw new TableDiceError(error);
    return result;
  }
  /** Fails the calls that are waiting, and stops the worker. Its games are lost; a host's are not. */
  close(reason = "The client is closed.") {
    this.#closing.abort(new Error(reason));
  }
};
async function connect(options, closed) {
  if (options.url != null) return overHttp(options, closed);
  if (options.key != null) throw new Error("A key is for a host. Give the host's url too.");
  const { inWorker } = await import("./local.js");
  return inWorker(options, closed);
}
function toNumber(fraction) {
  const [top, bottom = "1"] = String(fraction).split("/");
  const shift = Math.max(0, bottom.length - 20);
  return Number(shift ? `${top}e-${shift}` : top) / Number(bottom.slice(0, 20));
}
export {
  TableDice,
  TableDiceError,
  toNumber
};
