/** Node's `process`, or nothing in a browser. Its modules are not imported, lest a bundler try to. */
export const node =
  typeof globalThis.process?.getBuiltinModule === "function" && typeof Worker === "undefined"
    ? globalThis.process
    : undefined;
