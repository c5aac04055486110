// tools/build.js writes files.js, once it knows the wheels' names.

export interface Packed {
  name: string;
  size: number;
  /** Written as `new URL("…", import.meta.url)`, which tells a bundler to take the file along. */
  url: () => URL;
}

export const worker: Packed;
export const wasm: Packed;
export const stdlib: Packed;
export const snapshot: Packed;
export const wheels: Packed[];
/** Wheels that the server never imports, though a plugin's own Python may. */
export const spareWheels: Packed[];
