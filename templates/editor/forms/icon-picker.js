// Choosing an icon by sight. The game's own come first.

import { addFile, get, pictureAddress } from "../api.js";
import { h } from "../dom.js";
import { plural } from "../wording.js";
import { drawn, openPicker, option, optionGrid, searchable, uploadButton } from "./picker.js";
import { variableName } from "./values.js";

/** @import { Drawing } from "./picker.js" */
/** @typedef {Drawing & {name: string, own: boolean, picture?: string}} Icon */

/** @param {Icon} icon */
const drawIcon = (icon) => (icon.picture ? h("img", { src: pictureAddress(icon.picture, 96), alt: "", loading: "lazy" }) : drawn(icon));

/** @param {string} name */
export function iconSample(name) {
  const holder = h("span", { class: "form-sample" });
  get("/api/pickers/icon", { name }, { quiet: true }).then((icon) => holder.replaceChildren(drawIcon(icon)));
  return holder;
}

/**
 * Ask for an icon. It resolves with a name, without colons, or with null if the designer cancels.
 * @param {{value?: string}} [options]
 * @returns {Promise<string | null>}
 */
export function pickIcon({ value = "" } = {}) {
  return openPicker("Choose an icon", "picker-icons", (/** @type {(name: string) => void} */ choose) => {
    const offer = (/** @type {Icon} */ icon) =>
      option(icon.name, icon.name === value, () => choose(icon.name), drawIcon(icon), h("small", {}, icon.name));
    const find = async (/** @type {string} */ words) => {
      /** @type {{icons: Icon[], more: number}} */
      const { icons, more } = await get("/api/pickers/icons", { words });
      return [
        optionGrid("This game's icons", icons.filter((icon) => icon.own).map(offer)),
        optionGrid(words ? "Built in" : "Favourites for games", icons.filter((icon) => !icon.own).map(offer)),
        more ? h("p", { class: "picker-nothing" }, `Add a word to see ${plural(more, "more icon")}.`) : "",
      ];
    };
    const nothing = "No icon has that name. Try a plainer word, or add one of your own.";
    const { search, results, refresh } = searchable("Search thousands of icons", find, nothing);
    const upload = uploadButton("Add your own…", ".svg,.png,.jpg,.jpeg,.webp", results, async (files) => {
      const paths = await Promise.all(files.map((file) => addFile(file, { folder: "icons" })));
      if (paths.length === 1) choose(variableName(paths[0].replace(/^icons\/|\.\w+$/g, "")).replaceAll("_", "-"));
      search.value = "";
      refresh();
    });
    return { body: [search, results], actions: [upload] };
  });
}
