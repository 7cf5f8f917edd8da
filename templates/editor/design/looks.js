// The gallery of looks, each drawn with the piece in view. A choice is saved at once, and the gallery stays open.

import { change, get, pictureAddress } from "../api.js";
import { button, h, icon, nodes } from "../dom.js";
import { Form } from "../forms/form.js";
import { pickPicture } from "../forms/picture-picker.js";
import { store } from "../store.js";

/** @typedef {{name: string | null, title: string, own: boolean, chosen: boolean, face: {picture: string}}} Look */

const THUMBNAIL_WIDTH = 160;

export function openGallery() {
  const { component, row, side } = store.selection;
  const [tiles, options] = [h("div", { class: "design-looks waiting", "aria-busy": true }), new Form()];
  /** @type {string | null} */
  let chosen = null;
  /** @type {(key: string, value: unknown, was: unknown) => Promise<unknown>} */
  const choose = (key, value, was) => change("/api/design/look", { component, key, value, was });
  const chooseLook = (/** @type {string | null} */ name) => {
    const was = chosen;
    chosen = name;
    return choose(side, name, was);
  };
  const choosePicture = async () => {
    const picture = await pickPicture();
    if (picture) await chooseLook(picture);
  };

  /** @type {(title: string, picture: Node, pressed: boolean, run: () => unknown) => HTMLElement} */
  const tile = (title, picture, pressed, run) =>
    h("button", { type: "button", class: "design-look", "aria-pressed": pressed, onclick: run }, h("span", null, picture), title);
  const lookTile = (/** @type {Look} */ { name, title, own, chosen: pressed, face }) => {
    const picture = h("img", { src: pictureAddress(face.picture, THUMBNAIL_WIDTH * Math.max(devicePixelRatio, 1.5)), alt: "" });
    const made = tile(title, picture, pressed, () => chooseLook(name));
    if (own) made.append(h("small", null, "Your own design"));
    return made;
  };

  async function draw() {
    const revision = store.state.revision;
    /** @type {{looks: Look[], chosen: string | null, fields: any[], values: Record<string, any>}} */
    const found = await get("/api/design/looks", { component, row, side });
    if (revision !== store.state.revision) return;
    const focused = [...tiles.children].indexOf(document.activeElement ?? tiles);
    const first = !tiles.firstChild;
    chosen = found.chosen;
    options.fields = found.fields.map((field) => (field.key === "color" ? { ...field, label: "Main colour" } : field));
    options.values = found.values;
    tiles.replaceChildren(
      ...nodes(
        found.looks.map(lookTile),
        tile("A picture…", icon("image-plus-outline"), /\.(png|jpe?g|svg|webp|gif)$/i.test(chosen ?? ""), choosePicture),
        side === "back" && tile("No back", icon("cancel"), !chosen, () => chooseLook(null)),
      ),
    );
    tiles.ariaBusy = null;
    tiles.classList.remove("waiting");
    if (first) tiles.querySelector('[aria-pressed="true"]')?.scrollIntoView({ block: "nearest" });
    /** @type {HTMLElement | undefined} */ (tiles.children[focused])?.focus();
  }

  options.addEventListener("pb-change", (event) => {
    const { key, value, was } = /** @type {CustomEvent} */ (event).detail;
    return choose(key, value, was);
  });
  const title = `Choose a look for the ${side}`;
  const box = h("dialog", { class: "design-gallery", "aria-label": title }, h("h2", null, title), tiles);
  box.append(h("div", { class: "design-look-options" }, options, button("Done", () => box.close(), { class: "primary" })));
  const stop = store.watch(({ state }) => [state.revision], draw);
  box.addEventListener("close", () => [stop(), box.remove()]);
  document.body.append(box);
  box.showModal();
}
