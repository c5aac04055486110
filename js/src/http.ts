import type { HostOptions } from "./options.js";
import type { Reply, Transport } from "./transport.js";

/** Each call is a request of its own, so one that waits for a move holds up no other. */
export function overHttp({ url, key }: HostOptions, closed: AbortSignal): Transport {
  const address = endpointOf(url);
  const headers = new Headers({ "Content-Type": "application/json" });
  if (key) headers.set("Authorization", `Bearer ${key}`);

  return async (body) => {
    let response: Response;
    let text: string;
    try {
      response = await fetch(address, { method: "POST", headers, body, signal: closed });
      text = await response.text();
    } catch (cause) {
      closed.throwIfAborted();
      throw new Error(`The host at ${address} could not be reached.`, { cause });
    }
    // A host explains its refusals in JSON-RPC, whatever the status.
    const reply = replyIn(text);
    if (reply) return reply;
    throw new Error(
      `${address} did not answer as a tabledice host does (HTTP ${response.status}).`,
    );
  };
}

function endpointOf(url: string | URL): string {
  const base = globalThis.location?.href;
  const address = URL.canParse(url, base) ? new URL(url, base) : null;
  if (!address?.protocol.startsWith("http")) {
    throw new Error(`A host's url begins with http:// or https://, and "${url}" does not.`);
  }
  return address.origin + address.pathname.replace(/(\/rpc)?\/?$/, "/rpc");
}

function replyIn(text: string): Reply | null {
  try {
    const reply = JSON.parse(text);
    return reply.jsonrpc === "2.0" ? reply : null;
  } catch {
    return null;
  }
}
