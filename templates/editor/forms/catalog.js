// The names that a form can offer. They are asked for once after each save.

import { get } from "../api.js";
import { store } from "../store.js";

/** @typedef {{value: string, label: string, builtIn?: boolean}[]} Choices */
/** @typedef {{colors: Record<string, string>, templates: Choices, components: Choices, tables: Choices}} Catalog */

/** @type {Promise<Catalog>} */
let known = Promise.resolve({ colors: {}, templates: [], components: [], tables: [] });
let revision = "";

export function catalog() {
  if (revision !== store.state.revision) {
    const before = known;
    revision = store.state.revision;
    known = get("/api/pickers/catalog", {}, { quiet: true }).catch(() => before);
  }
  return known;
}
