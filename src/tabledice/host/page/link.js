// What the page shows is kept after the # in its address, so a link shows others the same.

export const linked = () => new URLSearchParams(location.hash.slice(1));

/** @param {Record<string, string | string[]>} changes An empty value takes its key away. */
export function relink(changes) {
  const link = linked();
  for (const [key, values] of Object.entries(changes)) {
    link.delete(key);
    for (const value of [values].flat()) if (value) link.append(key, value);
  }
  history.replaceState(null, "", `#${link}`);
}
