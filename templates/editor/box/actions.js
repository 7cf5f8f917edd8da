// Adding, renaming, duplicating and removing components.

import { change, upload } from "../api.js";
import { askText, h, icon, toast } from "../dom.js";
import { openPicker, option, optionGrid, uploadButton } from "../forms/picker.js";
import { store } from "../store.js";

/** @import { MenuItem } from "../dom.js" */
/** @typedef {{name: string, label: string, doc: string, icon: string}} Starter */
/** @typedef {{id: string, title: string, entry: Record<string, any>}} Listed */

/** @param {{component: string}} result */
const select = ({ component }) => store.select({ component });

/** @param {File[]} files */
async function addTables(files) {
  for (const file of files) select(await upload("/api/box/add-table", file));
}

/** @param {Starter[]} starters */
export async function addComponent(starters) {
  const picked = await openPicker("Add to the box", "box-starters", (/** @type {(picked: Starter | File[]) => void} */ choose) => {
    const offer = (/** @type {Starter} */ each) =>
      option(each.label, false, () => choose(each), icon(each.icon), h("strong", {}, each.label), h("small", {}, each.doc));
    const body = h("div", {}, optionGrid("What would you like to add?", starters.map(offer)));
    return { body: [body], actions: [uploadButton("Cards from a spreadsheet…", ".csv,.tsv,.xlsx,.ods", body, choose)] };
  });
  if (Array.isArray(picked)) await addTables(picked);
  else if (picked) {
    const title = await askText(`Add ${picked.label.toLowerCase()}`, "Name", picked.label, "Add");
    if (title) select(await change("/api/box/add", { starter: picked.name, title }));
  }
}

/** @param {Listed} component */
async function retitle({ id, title, entry }) {
  const value = await askText(`Rename ${title}`, "Name", title, "Rename");
  if (value) await change("/api/box/set", { path: ["components", id, "title"], value, was: entry.title ?? null, label: "name" });
}

/** @param {Listed} component */
async function rename({ id }) {
  const name = await askText("Change its name in the rules", "What setups, checks and rules call it", id, "Change");
  if (!name || name === id) return;
  const result = await change("/api/box/rename", { component: id, name });
  select(result);
  if (result.mentions) toast(`“${id}” is still used in ${result.mentions}`, { error: true, hint: "change it there too, or undo" });
}

/** @param {Listed} component */
async function remove({ id, title }) {
  const { mentions } = await change("/api/box/remove", { component: id, title });
  const hint = mentions ? `it is still named in ${mentions}` : "you can undo this";
  toast(`Removed ${title}`, { hint });
}

/** @type {(component: Listed) => (MenuItem | null)[]} */
export const componentMenu = (component) => [
  { label: "Rename…", icon: "pencil-outline", run: () => retitle(component) },
  { label: "Change its name in the rules…", icon: "tag-outline", run: () => rename(component) },
  {
    label: "Duplicate",
    icon: "content-copy",
    run: async () => select(await change("/api/box/duplicate", { component: component.id, title: component.title })),
  },
  null,
  { label: "Remove", icon: "trash-can-outline", danger: true, run: () => remove(component) },
];
