export type * from "../../../../../js/src/messages.js";
