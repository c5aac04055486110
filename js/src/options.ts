/** For talking to a `tabledice host`. No Python is loaded. */
export interface HostOptions {
  /** The address that the host printed, with or without `/rpc`. */
  url: string | URL;
  /** A seat's key, or a game's `host_key`. */
  key?: string | null | undefined;
}

export type Stage = "python" | "wheels" | "import";

/** For running Python in a worker. */
export interface PythonOptions {
  url?: null | undefined;
  key?: null | undefined;
  /** Called as each stage of start-up begins. */
  onProgress?: (stage: Stage) => void;
  /** Called as the package's files arrive, with counts of bytes. */
  onDownload?: (loaded: number, total: number) => void;
  /** Where a copy of the package's `dist` folder is served, if a bundler has left it behind. */
  assets?: string | URL;
  /** The address of `dist/client/worker.js`, if it is not with the other assets. */
  worker?: string | URL;
  /** Your own Python: each module's source, by its name. */
  modules?: Record<string, string>;
  /** The addresses of more wheels, which must be pure Python. */
  wheels?: (string | URL)[];
  /** Mechanics to offer by name, each as `"module:function"`. */
  mechanics?: Record<string, string>;
  /** Games to offer, each as `"module:Class"`. */
  games?: string[];
  /** Caps to use in place of those of `Limits.CHAT`. */
  limits?: { dice?: number; outcomes?: number; work?: number };
}
