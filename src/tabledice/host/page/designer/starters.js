// Arguments to begin with, for the built-in mechanics that a few whole numbers do not satisfy.

const EMPIRES = "attacker.pieces=scout&defender.pieces=guard&points=2&check=d6>=4";
const TROOPS = (/** @type {string} */ side) =>
  `${side}.health=3&${side}.attacks=3&${side}.defences=2`;

export const STARTERS = new Map([
  ["fourx.ap_skill", "difficulty=1"],
  ["fourx.d20_skill", "difficulty=12"],
  ["fourx.espionage", `${EMPIRES}&asset=scout`],
  ["fourx.frontier_duel", `${EMPIRES}&pieces=scout,guard&spaces=Vega,Rigel`],
  ["fourx.grow_colony", "resources=1"],
  ["fourx.mission", "missions=patrol,rescue,survey"],
  ["fourx.percentile_skill", "rating=65"],
  ["fourx.simplified_combat", `${TROOPS("attackers")}&${TROOPS("defenders")}`],
  ["primitives.d20_check", "against=12"],
  ["primitives.percentile", "rating=65"],
]);
