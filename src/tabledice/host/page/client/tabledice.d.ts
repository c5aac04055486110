export * from "../../../../../js/src/tabledice.js";
