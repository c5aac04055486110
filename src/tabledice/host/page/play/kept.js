// The games that this browser remembers: a hosted game's keys, or the whole of one played here.

/**
 * @typedef {object} Kept
 * @property {string} id
 * @property {string} game
 * @property {string[]} players
 * @property {string[]} seats Those last played on this device.
 * @property {number} played
 * @property {Map<string, string>} keys
 * @property {string} [hostKey]
 * @property {{ save: string, revision: number, bots: string[], tableDice: boolean }} [local]
 */

/** @type {Promise<IDBDatabase> | undefined} */
let database;
/** What the browser would not store lasts until the page closes. @type {Map<string, Kept>} */
const unstored = new Map();

/** @returns {Promise<IDBDatabase>} */
function opened() {
  database ??= new Promise((resolve, reject) => {
    const request = indexedDB.open("tabledice");
    request.onupgradeneeded = () => request.result.createObjectStore("games", { keyPath: "id" });
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
  return database;
}

/**
 * @template T
 * @param {(games: IDBObjectStore) => IDBRequest<T>} ask
 * @returns {Promise<T>}
 */
async function transact(ask) {
  const transaction = (await opened()).transaction("games", "readwrite");
  const request = ask(transaction.objectStore("games"));
  return new Promise((resolve, reject) => {
    transaction.oncomplete = () => resolve(request.result);
    transaction.onabort = () => reject(transaction.error);
  });
}

/** False if the browser would not store it. @param {Kept} kept */
export async function keep(kept) {
  kept.played = Date.now();
  try {
    await transact((games) => games.put(kept));
    unstored.delete(kept.id);
    return true;
  } catch {
    unstored.set(kept.id, kept);
    return false;
  }
}

/** @param {string} id @returns {Promise<Kept | undefined>} */
export async function recall(id) {
  return unstored.get(id) ?? transact((games) => games.get(id)).catch(() => undefined);
}

/** From the one played last. @returns {Promise<Kept[]>} */
export async function recallAll() {
  const stored = await transact((games) => games.getAll()).catch(() => []);
  const all = [...unstored.values(), ...stored.filter(({ id }) => !unstored.has(id))];
  return all.sort((a, b) => b.played - a.played);
}

/** @param {string} id */
export async function forget(id) {
  unstored.delete(id);
  await transact((games) => games.delete(id)).catch(() => {});
}
