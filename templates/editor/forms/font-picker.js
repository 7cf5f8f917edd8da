// Choosing a font, with each shown in its own letters.

import { addFile, get } from "../api.js";
import { h } from "../dom.js";
import { capital } from "../wording.js";
import { drawn, openPicker, option, optionGrid, searchable, uploadButton } from "./picker.js";

const SAMPLE = "Draw 2 cards";
const RECHECK_MS = 400;

/** @type {Map<string, Element>} The last sample that was drawn of each font, by its text and name. */
const samples = new Map();

/** @type {(holder: HTMLElement, name: string, text: string) => void} */
function fillSample(holder, name, text) {
  get("/api/pickers/font", { name, text }, { quiet: true }).then((sample) => {
    const picture = drawn(sample);
    samples.set(`${text} ${name}`, picture);
    holder.replaceChildren(picture);
  });
}

/**
 * A form is drawn again after every change. A known sample shows at once, and is checked only after the card's new
 * picture has had the server to itself, in case the name now stands for another font.
 * @param {string} name
 */
export function fontSample(name) {
  const known = samples.get(`Aa ${name}`);
  const holder = h("span", { class: "form-sample" });
  if (known) {
    holder.append(known.cloneNode(true));
    setTimeout(() => holder.isConnected && fillSample(holder, name, "Aa"), RECHECK_MS);
  } else fillSample(holder, name, "Aa");
  return holder;
}

/**
 * Ask for a font. It resolves with a name or a file's path, or with null if the designer cancels.
 * @param {{value?: string}} [options]
 * @returns {Promise<string | null>}
 */
export function pickFont({ value = "" } = {}) {
  const listing = get("/api/pickers/fonts");
  // A computer may have a thousand fonts, so each is drawn only when it comes into view.
  const watcher = new IntersectionObserver((entries) => {
    for (const { target } of entries.filter((entry) => entry.isIntersecting)) {
      const holder = /** @type {HTMLElement} */ (target);
      watcher.unobserve(holder);
      fillSample(holder, holder.dataset.font ?? "", SAMPLE);
    }
  });
  return openPicker("Choose a font", "picker-fonts", (/** @type {(name: string) => void} */ choose) => {
    const find = async (/** @type {string} */ words) => {
      const fonts = await listing;
      /** @type {(heading: string, names: string[], label?: (name: string) => string) => HTMLElement | ""} */
      const section = (heading, names, label = (name) => name) => {
        const matching = names.filter((name) => label(name).toLowerCase().includes(words.toLowerCase()));
        const offer = (/** @type {string} */ name) => {
          const sample = h("span", { class: "picker-sample", "data-font": name });
          watcher.observe(sample);
          return option(label(name), name === value, () => choose(name), sample, h("small", {}, label(name)));
        };
        return optionGrid(heading, matching.map(offer));
      };
      return [
        section("This game's fonts", fonts.own),
        section("Built in", Object.keys(fonts.built_in), (name) => `${capital(name)} (${fonts.built_in[name]})`),
        section("On this computer only", fonts.installed),
      ];
    };
    const { search, results } = searchable("Search the fonts", find, "No font has that name.");
    const upload = uploadButton("Add a font file…", ".ttf,.otf", results, async (files) => {
      const paths = await Promise.all(files.map((file) => addFile(file, { folder: "fonts" })));
      if (paths.length) choose(paths.find((path) => /regular/i.test(path)) ?? paths[0]);
    });
    return { body: [search, results], actions: [upload] };
  }).finally(() => watcher.disconnect());
}
