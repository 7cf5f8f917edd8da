// Choosing where to export to.

import { dialog, h } from "../dom.js";

/** @import { Form } from "../forms/form.js" */
/** @import { Field } from "../forms/values.js" */
/** @typedef {{name: string, label: string, doc: string, fields: Field[]}} Target */

/**
 * Ask for a target and its options. The answer is null if the dialog is cancelled.
 * @param {Target[]} targets
 */
export async function askExport(targets) {
  let [target] = targets;
  const form = /** @type {Form} */ (h("pb-form", { help: true }));
  const choose = (/** @type {Target} */ chosen) => {
    target = chosen;
    form.fields = chosen.fields;
    form.values = {};
  };
  form.addEventListener("pb-change", (event) => {
    const { key, value } = /** @type {CustomEvent} */ (event).detail;
    form.values = { ...form.values, [key]: value };
  });
  const options = targets.map((each) => {
    const radio = h("input", { type: "radio", name: "target", checked: each === target, onchange: () => choose(each) });
    return h("label", {}, radio, h("span", {}, h("strong", {}, each.label), h("span", { class: "muted" }, each.doc)));
  });
  choose(target);
  const body = [h("div", { class: "print-targets", role: "radiogroup", "aria-label": "Where to" }, options), form];
  return (await dialog("Export", body, "Export")) ? { title: target.label, to: target.name, options: form.values } : null;
}
