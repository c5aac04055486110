// tools/page.js supplies this module, from docs/cookbook.md.

declare const recipes: { title: string; about: string; code: string }[];
export default recipes;
