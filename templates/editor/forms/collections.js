// Controls that hold other controls: lists, maps, records, and data of any shape.

import { button, h, iconButton } from "../dom.js";
import { textControl, typingBox } from "./inputs.js";
import { asList, asText, isMapping, isUnset } from "./values.js";

/** @import { Control, Field, Wiring } from "./values.js" */

/** @type {(label: string, action: () => void) => HTMLButtonElement} */
const removeButton = (label, action) => iconButton("close", `Remove ${label}`, action, { class: "form-tool" });

/** @type {(field: Field, action: () => void) => HTMLButtonElement} */
function addButton(field, action) {
  const words = field.noun ? `Add ${/^[aeiou]/.test(field.noun) ? "an" : "a"} ${field.noun}` : "Add";
  const name = field.noun ? words : `Add to ${field.label}`;
  return button(words, action, { icon: "plus", class: "form-add", "aria-label": name });
}

/**
 * Keep one line for each entry. Lines are reused by position, so that typing in one survives a change to another.
 * @template {{element: HTMLElement}} Line
 * @param {HTMLElement} holder
 * @param {Line[]} lines
 * @param {number} count
 * @param {(at: number) => Line} makeLine
 */
function keepLines(holder, lines, count, makeLine) {
  for (const line of lines.splice(count)) line.element.remove();
  while (lines.length < count) {
    lines.push(makeLine(lines.length));
    holder.append(lines[lines.length - 1].element);
  }
}

/** @param {HTMLElement} line */
const focusIn = (line) => /** @type {HTMLElement | null} */ (line.querySelector("input, select, button"))?.focus();

/**
 * A new entry is saved only once it has a value, so the file never holds a blank one.
 * @type {(field: Field, wiring: Wiring) => Control}
 */
export function listControl(field, wiring) {
  let entries = /** @type {any[]} */ ([]);
  let lone = false;
  const holder = h("div", { class: "form-stack" });
  const lines = /** @type {Control[]} */ ([]);
  const save = () => {
    const given = entries.filter((entry) => !isUnset(entry));
    draw();
    wiring.commit(given.length > 1 || (given.length && !lone) ? given : (given[0] ?? null));
  };
  const makeLine = (/** @type {number} */ at) => {
    const label = `${field.label} ${at + 1}`;
    const commit = (/** @type {any} */ value) => {
      entries[at] = value;
      save();
    };
    const part = wiring.make({ .../** @type {Field} */ (field.part), key: "", label }, { ...wiring, commit });
    const remove = removeButton(label, () => {
      entries.splice(at, 1);
      save();
    });
    return { element: h("div", { class: part.wide ? "form-line form-entry" : "form-line" }, part.element, remove), show: part.show };
  };
  const draw = () => {
    keepLines(holder, lines, entries.length, makeLine);
    for (const [at, line] of lines.entries()) line.show(entries[at]);
  };
  const add = addButton(field, () => {
    entries.push(field.fresh ?? null);
    if (isUnset(field.fresh)) draw();
    else save();
    focusIn(lines[lines.length - 1].element);
  });
  return {
    element: h("div", { class: "form-stack" }, holder, add),
    wide: field.part?.kind === "record",
    show(value, inherited) {
      const begun = entries.length > 0 && isUnset(entries[entries.length - 1]) && holder.contains(document.activeElement);
      lone = !isUnset(value) && !Array.isArray(value);
      entries = [...asList(value ?? inherited), ...(begun ? [null] : [])];
      draw();
    },
  };
}

/**
 * A new entry is saved once it has both a name and a value.
 * @type {(field: Field, wiring: Wiring) => Control}
 */
export function mapControl(field, wiring) {
  let entries = /** @type {[string, any][]} */ ([]);
  const holder = h("div", { class: "form-stack" });
  const lines = /** @type {Control[]} */ ([]);
  const isWhole = (/** @type {[string, any]} */ [name, value]) => name !== "" && !isUnset(value);
  const save = () => {
    const whole = entries.filter(isWhole);
    draw();
    wiring.commit(whole.length ? Object.fromEntries(whole) : null);
  };
  const makeLine = (/** @type {number} */ at) => {
    const label = `${field.noun ?? field.label} ${at + 1}`;
    const name = typingBox(`Name of ${label}`, (text) => {
      const taken = entries.some(([other], index) => index !== at && other === text.trim());
      name.input.setCustomValidity(taken ? "That name is already in use." : text.trim() ? "" : "Give it a name.");
      if (!name.input.reportValidity()) return;
      entries[at][0] = text.trim();
      if (isWhole(entries[at])) save();
    });
    name.input.classList.add("form-name");
    const commit = (/** @type {any} */ value) => {
      entries[at][1] = value;
      if (entries[at][0]) save();
      else draw();
    };
    const part = wiring.make({ .../** @type {Field} */ (field.part), key: "", label: `Value of ${label}` }, { ...wiring, commit });
    const remove = removeButton(label, () => {
      entries.splice(at, 1);
      save();
    });
    return {
      element: h("div", { class: "form-line form-pair" }, name.input, part.element, remove),
      show(/** @type {[string, any]} */ [key, value]) {
        name.show(key, "Name");
        part.show(value);
      },
    };
  };
  const draw = () => {
    keepLines(holder, lines, entries.length, makeLine);
    for (const [at, line] of lines.entries()) line.show(entries[at]);
  };
  const add = addButton(field, () => {
    entries.push(["", field.fresh ?? null]);
    draw();
    focusIn(lines[lines.length - 1].element);
  });
  return {
    element: h("div", { class: "form-stack" }, holder, add),
    wide: true,
    show(value) {
      const given = isMapping(value) ? value : {};
      const begun = entries.filter((entry) => !isWhole(entry) && !(entry[0] in given));
      entries = [...Object.entries(given), ...begun];
      draw();
    },
  };
}

/**
 * A record is saved once it has every key that it requires. One written as its shorthand stays so while it can.
 * @type {(field: Field, wiring: Wiring) => Control}
 */
export function recordControl(field, wiring) {
  const fields = field.fields ?? [];
  let values = /** @type {Record<string, any>} */ ({});
  let spelledOut = false;
  let begun = false;
  const change = (/** @type {string} */ key, /** @type {any} */ value) => {
    values = Object.fromEntries(Object.entries({ ...values, [key]: value }).filter(([, each]) => !isUnset(each)));
    const keys = Object.keys(values);
    begun = keys.length > 0 && fields.some((each) => each.required && !keys.includes(each.key));
    if (begun) return;
    const brief = !spelledOut && keys.length === 1 && keys[0] === field.shorthand && typeof values[keys[0]] !== "object";
    wiring.commit(brief ? values[keys[0]] : keys.length ? values : null);
  };
  const parts = fields.map((each) => {
    const named = { ...each, label: `${field.label}: ${each.label}` };
    const control = wiring.make(named, { ...wiring, commit: (value) => change(each.key, value) });
    const label = h("span", { class: "form-label", title: each.doc ?? "" }, each.label);
    return { ...control, field: each, row: h("div", { class: control.wide ? "form-row form-wide" : "form-row" }, label, control.element) };
  });
  // A long record shows its shorthand, or else its first few keys, and folds the rest away.
  const first = field.shorthand ? parts.filter((part) => part.field.key === field.shorthand) : parts.slice(0, 3);
  const later = fields.length > 3 ? parts.filter((part) => !first.includes(part)) : [];
  const rows = (/** @type {typeof parts} */ some) => some.map((part) => part.row);
  const more = later.length > 0 && h("details", { class: "form-more" }, h("summary", {}, "More"), ...rows(later));
  return {
    element: h("div", { class: "form-record" }, ...rows(parts.filter((part) => !later.includes(part))), more),
    wide: true,
    show(value, inherited) {
      spelledOut = isMapping(value);
      if (spelledOut) values = value;
      else if (!isUnset(value)) values = { [field.shorthand ?? ""]: value };
      else if (!begun) values = {};
      for (const { field: each, show } of parts) show(values[each.key], inherited?.[each.key] ?? each.default, values.shape);
    },
  };
}

/**
 * Data takes the control that suits what it holds now.
 * @type {(field: Field, wiring: Wiring) => Control}
 */
export function dataControl(field, wiring) {
  const element = h("div", { class: "form-stack" });
  const nested = { key: "", label: field.label, kind: "data", part: { key: "", label: field.label, kind: "data" } };
  /** @type {(value: any) => any} */
  const read = (value) => (value === "true" || value === "false" ? value === "true" : value);
  /** @type {Record<string, () => Control>} */
  const makers = {
    list: () => listControl(nested, wiring),
    map: () => mapControl(nested, wiring),
    text: () => textControl({ ...field, multiline: false }, { ...wiring, commit: (value) => wiring.commit(read(value)) }),
    lines: () => textControl({ ...field, multiline: true }, wiring),
  };
  let shape = "";
  let control = makers.text();
  return {
    element,
    show(value, inherited) {
      const now = Array.isArray(value) ? "list" : isMapping(value) ? "map" : asText(value).includes("\n") ? "lines" : "text";
      if (now !== shape) {
        shape = now;
        control = makers[shape]();
        element.replaceChildren(control.element);
      }
      control.show(value, inherited);
    },
  };
}
