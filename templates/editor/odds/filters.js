// The part of a sentence that chooses pieces: "cards whose type is Land and whose cost is at most 2".

import { button, h, iconButton } from "../dom.js";
import { columnNamed, columnOptions, columnsOf, likeliest } from "./choices.js";
import { NUMERIC, blank, choice, labelOf } from "./fields.js";

/** @import { Column, Draft, Filter, Option } from "./types.js" */

/** @type {Option[]} */
const TESTS = [
  ["==", "is"], ["!=", "is not"], ["contains", "contains"],
  [">=", "is at least"], ["<=", "is at most"], [">", "is over"], ["<", "is under"], ["number", "is a number"],
];
const ORDERS = [">=", "<=", ">", "<"];

/** @type {(column: Column | undefined) => Option[]} */
const valueOptions = (column) => [...(column?.values ?? []), ["", "empty"]];

/** @type {(column: Column) => Filter} */
const filterOn = (column) => ({ column: column.name, test: "==", values: [valueOptions(column)[0][0]] });

/** @param {Draft} draft */
export const firstFilter = (draft) => filterOn(likeliest(columnsOf(draft), false));

/**
 * Leave out the pieces whose cell is a word or is empty, in a clause of its own, since a sum cannot use them.
 * @type {(draft: Draft, filters: Filter[], name: string) => void}
 */
export function requireNumber(draft, filters, name) {
  if (!columnNamed(draft, name)?.mixed || filters.some(({ column, test }) => column === name && test === "number")) return;
  filters.unshift({ column: name, test: "number", values: [] });
}

/** @type {(draft: Draft, filters: Filter[]) => string} */
export function filterWords(draft, filters) {
  const clauses = filters.map(({ column: name, test, values }) => {
    const column = columnNamed(draft, name);
    const named = values.map((value) => labelOf(valueOptions(column), value)).join(" or ");
    return ` whose ${column?.header ?? name} ${labelOf(TESTS, test)} ${named}`.trimEnd();
  });
  return clauses.join(" and");
}

/** @type {(draft: Draft, filters: Filter[]) => import("../dom.js").Child[]} */
export function filterFields(draft, filters) {
  const add = () => [filters.push(firstFilter(draft)), draft.redraw()];
  return [
    ...filters.map((filter, index) => clause(draft, filters, filter, index)),
    button(filters.length ? "and…" : "whose…", add, { class: "odds-more", title: "Count only some of them" }),
  ];
}

/** @type {(draft: Draft, filters: Filter[], filter: Filter, index: number) => HTMLElement} */
function clause(draft, filters, filter, index) {
  const columns = columnsOf(draft);
  const column = columnNamed(draft, filter.column);
  const chooseColumn = (/** @type {string} */ name) => {
    Object.assign(filter, filterOn(columnNamed(draft, name) ?? columns[0]));
    draft.redraw();
  };
  const chooseTest = (/** @type {string} */ test) => {
    const [first = ""] = filter.values;
    const number = first && Number.isFinite(Number(first)) ? first : "1";
    Object.assign(filter, { test, values: test === "number" ? [] : [ORDERS.includes(test) ? number : first] });
    if (ORDERS.includes(test)) requireNumber(draft, filters, filter.column);
    draft.redraw();
  };
  return h(
    "span",
    { class: "odds-clause" },
    index ? "and whose " : "whose ",
    choice("Column", columnOptions(columns), filter.column, chooseColumn),
    choice("Test", column?.numbers === false ? TESTS.slice(0, 3) : TESTS, filter.test, chooseTest),
    valueFields(draft, filter, column),
    iconButton("close", "Leave out this condition", () => [filters.splice(index, 1), draft.redraw()]),
  );
}

/** @type {(draft: Draft, filter: Filter, column: Column | undefined) => import("../dom.js").Child[]} */
function valueFields(draft, { test, values }, column) {
  if (test === "number") return [];
  if (test !== "==" && test !== "!=") return [blank("Value", values[0], (typed) => values.splice(0, 1, typed), test === "contains" ? {} : NUMERIC)];
  const options = valueOptions(column);
  const unused = options.find(([value]) => !values.includes(value));
  const fields = values.flatMap((value, index) => [index > 0 && " or ", choice("Value", options, value, (chosen) => [values.splice(index, 1, chosen), draft.redraw()])]);
  return [
    ...fields,
    values.length > 1 && iconButton("minus", "Leave out the last value", () => [values.pop(), draft.redraw()]),
    unused && button("or…", () => [values.push(unused[0]), draft.redraw()], { class: "odds-more" }),
  ];
}
