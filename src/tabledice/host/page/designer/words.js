// Names from code, as a reader would say them.
/** @import { OddsParams } from "../client/messages.js" */
import { valueText } from "../dom.js";

const IN_CAPITALS = /\b(ap|atk|def|code|frag)\b/g;

/** @param {string} name */
export const spoken = (name) =>
  name.replace(/_|\b\.\b(?=\D)/g, " ").replace(IN_CAPITALS, (word) => word.toUpperCase());

/** @param {string} name */
export const headed = (name) => spoken(name).replace(/^(?!d\d)./, (letter) => letter.toUpperCase());

/** Whether this is a name such as `fourx.volley`, and not dice. @param {string} expression */
export const isBuiltIn = (expression) => /^[a-z_]{2,}\.[a-z_]\w*$/.test(expression);

/** @param {string} name */
export const mechanicName = (name) => headed(name.slice(name.indexOf(".") + 1));

/** @param {OddsParams} params */
export function titleOf({ expression, arguments: given, variables, dialect }) {
  const details = [
    ...Object.entries(given ?? {}).map(([name, value]) => `${spoken(name)} ${valueText(value)}`),
    ...Object.entries(variables ?? {}).map(([name, value]) => `${name} ${valueText(value)}`),
    ...(dialect ? [dialect] : []),
  ];
  const name = given || isBuiltIn(expression) ? mechanicName(expression) : expression;
  return details.length ? `${name} (${details.join(", ")})` : name;
}
