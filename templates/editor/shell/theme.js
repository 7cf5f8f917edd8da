// Light or dark: as the system has it, unless the designer chooses.

import { iconButton, menu } from "../dom.js";

const THEMES = { "": "Match the system", light: "Light", dark: "Dark" };

function apply() {
  document.documentElement.dataset.theme = localStorage.getItem("theme") ?? "";
}

export function themeButton() {
  /** @type {(entry: [string, string]) => import("../dom.js").MenuItem} */
  const item = ([theme, label]) => ({
    label,
    icon: theme === document.documentElement.dataset.theme ? "check" : "blank",
    run() {
      localStorage.setItem("theme", theme);
      apply();
    },
  });
  const open = () => menu(made, Object.entries(THEMES).map(item));
  const made = iconButton("circle-half-full", "Light or dark", open, { "aria-haspopup": "menu" });
  return made;
}

addEventListener("storage", apply);
apply();
