// What the page needs to know of some built-in mechanics, beyond what the server lists.

const EMPIRES = "attacker.pieces=scout&defender.pieces=guard&points=2&check=d6>=4";
const TROOPS = (/** @type {string} */ side) =>
  `${side}.health=3&${side}.attacks=3&${side}.defences=2`;

/** Whose score the result is, where another player may choose too. */
export const SCORED_FOR = new Map([["fourx.supremacy_retreat", "attacker"]]);

/** Arguments to begin with, where a few whole numbers will not do. */
export const STARTERS = new Map([
  ["fourx.ap_skill", "difficulty=1"],
  ["fourx.d20_skill", "difficulty=12"],
  ["fourx.espionage", `${EMPIRES}&asset=scout`],
  ["fourx.frag_retreat", "health=2&enemy_health=2"],
  ["fourx.frontier_duel", `${EMPIRES}&pieces=scout,guard&spaces=Vega,Rigel`],
  ["fourx.grow_colony", "resources=1"],
  ["fourx.mission", "missions=patrol,rescue,survey"],
  ["fourx.percentile_skill", "rating=65"],
  ["fourx.simplified_combat", `${TROOPS("attackers")}&${TROOPS("defenders")}`],
  ["fourx.supremacy_retreat", "attackers=2&defenders=2"],
  ["primitives.d20_check", "against=12"],
  ["primitives.percentile", "rating=65"],
]);
