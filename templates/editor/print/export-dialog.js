// Choosing where to export to.

import { addFile } from "../api.js";
import { dialog, h } from "../dom.js";
import { uploadButton } from "../forms/picker.js";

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
  const addProfile = uploadButton("Add…", ".icc,.icm", form, async ([file]) => {
    const path = await addFile(file, { folder: "profiles" });
    const choice = { value: path, label: path };
    target.fields = target.fields.map((field) =>
      field.key === "cmyk" ? { ...field, choices: [...(field.choices ?? []).filter(({ value }) => value !== path), choice] } : field,
    );
    showFields();
    form.values = { ...form.values, cmyk: path };
  });
  const showFields = () => {
    form.fields = target.fields;
    form.querySelector('[data-key="cmyk"] .form-control')?.append(addProfile);
  };
  const choose = (/** @type {Target} */ chosen) => {
    target = chosen;
    showFields();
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
