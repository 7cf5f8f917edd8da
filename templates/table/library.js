// The rulebook, the other documents and the player aids, in one dialog over the table.

import { button, h, nodes } from "../editor/dom.js";
import { capital } from "../editor/wording.js";
import { sheet } from "./drawing.js";
import { piece } from "./pieces.js";
import { keyed } from "./server.js";
import { faceOf } from "./store.js";

/** @import { Layout } from "./types" */

/** @param {Layout} layout @param {"rules" | "aids"} first */
export function openLibrary({ title, documents, aids, notes }, first) {
  const pages = documents.map((each) => {
    const address = keyed(`/documents/${encodeURIComponent(each.name)}`);
    return { title: capital(each.title), build: () => [h("iframe", { src: address, title: each.title })] };
  });
  if (aids.length) {
    const largestFirst = aids.filter((aid) => aid.faces.length).sort((one, other) => faceOf(other.faces[0]).size[0] - faceOf(one.faces[0]).size[0]);
    const group = (/** @type {Layout["aids"][number]} */ aid) => h("section", null, h("h3", null, capital(aid.title)), h("div", { class: "aids" }, aid.faces.map((face) => piece(face))));
    pages.push({ title: "Aids", build: () => /** @type {any} */ (largestFirst.map(group)) });
  }
  if (notes.length) {
    const list = () => h("section", null, h("h3", null, "How this table differs from the printed game"), h("ul", null, notes.map((note) => h("li", null, note))));
    pages.push({ title: "On screen", build: () => /** @type {any} */ ([list()]) });
  }
  const page = h("div", { class: "page" });
  const tabs = pages.map(({ title: name, build }) => {
    const tab = button(name, () => {
      page.replaceChildren(...nodes(build()));
      for (const each of tabs) each.ariaPressed = String(each === tab);
    });
    return tab;
  });
  sheet(title, "library", tabs.length > 1 && h("div", { class: "segmented" }, tabs), page);
  tabs[first === "aids" ? documents.length : 0]?.click();
}
