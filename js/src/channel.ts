import type { PythonOptions } from "./options.js";
import type { Report, Start } from "./protocol.js";
import type { Reply, Transport } from "./transport.js";

/** A worker of any kind. */
export interface Thread {
  post(message: Start | string): void;
  stop(): void;
  /** Told whether any call is waiting. */
  setBusy?(busy: boolean): void;
}

/** Starts Python in the thread that `open` makes, and carries calls to it until `closed`. */
export function channel(
  open: (hear: (report: Report) => void) => Thread,
  start: Start,
  { onProgress, onDownload }: Pick<PythonOptions, "onProgress" | "onDownload">,
  closed: AbortSignal,
): Transport {
  closed.throwIfAborted();
  // Replies are matched by their order, because one to an unreadable request has no id.
  const waiting: { resolve(reply: Reply): void; reject(error: Error): void }[] = [];
  let failure: Error | undefined;

  function fail(error: Error) {
    failure ??= error;
    thread.stop();
    for (const { reject } of waiting.splice(0)) reject(failure);
  }

  const thread = open((report) => {
    if (failure) return;
    if ("stage" in report) onProgress?.(report.stage);
    else if ("loaded" in report) onDownload?.(report.loaded, report.total);
    else if ("failure" in report) fail(new Error(report.failure));
    else {
      const reply = JSON.parse(report.reply);
      waiting.shift()?.resolve(reply);
      thread.setBusy?.(waiting.length > 0);
    }
  });
  closed.addEventListener("abort", () => fail(closed.reason));
  thread.post(start);
  thread.setBusy?.(false);

  return (request) =>
    new Promise((resolve, reject) => {
      if (failure) throw failure;
      waiting.push({ resolve, reject });
      thread.setBusy?.(true);
      thread.post(request);
    });
}
