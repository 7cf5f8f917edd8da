// The control for one of the game's parameters, which may have a value for each number of players.

import { h, iconButton } from "../dom.js";
import { dataControl, mapControl } from "../forms/collections.js";
import { CONTROLS } from "../forms/controls.js";
import { isMapping } from "../forms/values.js";

/** @import { Control, Field, Wiring } from "../forms/values.js" */

/** These are the game's numbers of players, which a parameter starts with when it is made to vary. */
export const seats = { range: "2..4" };

/** @type {(field: Field, wiring: Wiring) => Control} */
function parameterControl(field, wiring) {
  /** @type {any} */
  let shown = null;
  const varying = () => ["by_players", "by_teams"].find((key) => isMapping(shown) && key in shown);
  const fixed = dataControl(field, wiring);
  const casesField = { key: "", label: field.label, kind: "map", noun: "number of players", part: { key: "", label: "", kind: "data" } };
  const cases = mapControl(casesField, { ...wiring, commit: (value) => wiring.commit(value ? { [varying() ?? "by_players"]: value } : 0) });
  const caption = h("span", { class: "muted" });
  const toggle = iconButton("account-multiple-outline", `${field.label}: vary with the number of players`, () => {
    const key = varying();
    wiring.commit(key ? Object.values(shown[key])[0] : { by_players: { [seats.range]: shown ?? 0 } });
  }, { class: "form-tool", title: "Vary with the number of players" });
  return {
    element: h("div", { class: "form-line" }, h("div", { class: "form-stack" }, fixed.element, caption, cases.element), toggle),
    show(value) {
      shown = value;
      const key = varying();
      fixed.element.hidden = Boolean(key);
      cases.element.hidden = caption.hidden = !key;
      caption.textContent = key === "by_teams" ? "For each number of teams:" : "For each number of players:";
      toggle.setAttribute("aria-pressed", String(Boolean(key)));
      if (key) cases.show(value[key]);
      else fixed.show(value);
    },
  };
}

CONTROLS.parameter = parameterControl;
