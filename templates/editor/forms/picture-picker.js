// Choosing one of the game's pictures, or adding one.

import { addFile, address, get } from "../api.js";
import { h } from "../dom.js";
import { openPicker, option, optionGrid, searchable, uploadButton } from "./picker.js";

const MOST_SHOWN = 600;

/** @param {string} name */
function thumbnail(name) {
  const image = h("img", { loading: "lazy", src: address("/api/pickers/thumbnail", { name }), alt: "" });
  image.addEventListener("error", () => image.replaceWith(h("span", { class: "picker-broken" }, "?")));
  return image;
}

/** @param {string} name */
export const pictureSample = (name) => h("span", { class: "form-sample" }, !name.includes("{") && thumbnail(name));

/**
 * Ask for a picture. It resolves with a path, such as `art/owl.png`, or with null if the designer cancels.
 * @param {{value?: string}} [options]
 * @returns {Promise<string | null>}
 */
export function pickPicture({ value = "" } = {}) {
  let listing = get("/api/pickers/pictures");
  return openPicker("Choose a picture", "picker-pictures", (/** @type {(path: string) => void} */ choose) => {
    const offer = (/** @type {string} */ path) =>
      option(path, path === value, () => choose(path), thumbnail(path), h("small", {}, path.split("/").pop()));
    const find = async (/** @type {string} */ words) => {
      /** @type {string[]} */
      const paths = (await listing).pictures;
      const matching = paths.filter((path) => path.toLowerCase().includes(words.toLowerCase()));
      const more = matching.length > MOST_SHOWN ? h("p", { class: "picker-nothing" }, "Search to see the rest.") : "";
      return [optionGrid("This game's pictures", matching.slice(0, MOST_SHOWN).map(offer)), more];
    };
    const { search, results, refresh } = searchable("Search the pictures", find, "No pictures here. Drop some on this space.");
    const upload = uploadButton("Add pictures…", ".png,.jpg,.jpeg,.webp,.svg", results, async (files) => {
      const paths = await Promise.all(files.map((file) => addFile(file)));
      if (paths.length === 1) return choose(paths[0]);
      listing = get("/api/pickers/pictures");
      return refresh();
    });
    return { body: [search, results], actions: [upload] };
  });
}
