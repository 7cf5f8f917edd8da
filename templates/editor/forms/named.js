// Controls for a value that names something: a font, an icon, a picture, a look, a component or a table.

import { h } from "../dom.js";
import { catalog } from "./catalog.js";
import { fontSample, pickFont } from "./font-picker.js";
import { iconSample, pickIcon } from "./icon-picker.js";
import { fillSelect } from "./inputs.js";
import { pickPicture, pictureSample } from "./picture-picker.js";
import { asText, isFormula, isUnset } from "./values.js";

/** @import { Control, Field, Wiring } from "./values.js" */

const PICKERS = {
  font: { pick: pickFont, sample: fontSample },
  icon: { pick: pickIcon, sample: iconSample },
  picture: { pick: pickPicture, sample: pictureSample },
};

/** @type {(field: Field, wiring: Wiring) => Control} */
export function pickedControl(field, { commit }) {
  const { pick, sample } = PICKERS[/** @type {keyof typeof PICKERS} */ (field.kind)];
  const button = h("button", { type: "button", class: `form-picked form-${field.kind}` });
  let name = /** @type {string | null} */ (null);
  button.addEventListener("click", async () => {
    const chosen = await pick({ value: name ?? "" });
    if (chosen !== null) commit(chosen);
  });
  return {
    element: button,
    show(value, inherited) {
      button.classList.toggle("form-inherited", isUnset(value));
      if (name === asText(value ?? inherited) && field.kind !== "font") return;
      name = asText(value ?? inherited);
      const words = isFormula(name) ? "Set by the look" : name;
      button.setAttribute("aria-label", `${field.label}: ${words || "choose"}`);
      button.replaceChildren(name && !isFormula(name) ? sample(name) : "", h("span", {}, words || "Choose…"));
    },
  };
}

const A_PICTURE = "\0";
const LISTS = /** @type {const} */ ({ template: "templates", component: "components", file: "tables" });
/** These built-in templates are not offered for a side, since they are made for something else. */
const UNSUITED = /** @type {Record<string, RegExp | undefined>} */ ({
  front: /^(space|board-label|plain|stripes|lattice|emblem|.*-back)$/,
  back: /^(space|board-label|row-back)$/,
});

/** @type {(field: Field, wiring: Wiring) => Control} */
export function listedControl(field, { commit }) {
  const select = h("select", { "aria-label": field.label });
  const takesPicture = field.key === "front" || field.key === "back";
  let shown = /** @type {any[]} */ ([]);
  const draw = async () => {
    const all = (await catalog())[LISTS[/** @type {keyof typeof LISTS} */ (field.kind)]];
    const listed = all.filter(({ value, builtIn }) => !(builtIn && UNSUITED[field.key]?.test(value)));
    fillSelect(select, takesPicture ? [...listed, { value: A_PICTURE, label: "A picture…" }] : listed, shown[0], shown[1]);
  };
  select.addEventListener("change", async () => {
    if (select.value !== A_PICTURE) return commit(select.value || null);
    const chosen = await pickPicture();
    return chosen === null ? draw() : commit(chosen);
  });
  return {
    element: select,
    show(value, inherited) {
      shown = [value, inherited];
      draw();
    },
  };
}
