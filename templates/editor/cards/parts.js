// What each part that a column can play is called on the page.

/** @import { Column } from "./sheet.js" */

/** @type {Record<string, {label: string, icon: string, does: string}>} */
export const PARTS = {
  name: { label: "Name", icon: "format-title", does: "the title" },
  type: { label: "Type", icon: "tag-outline", does: "gives the colour" },
  cost: { label: "Cost", icon: "numeric-3-circle-outline", does: "in the corner" },
  art: { label: "Picture", icon: "image-outline", does: "a file's name" },
  icon: { label: "Icon", icon: "star-four-points-outline", does: "an icon's name" },
  color: { label: "Colour", icon: "palette-outline", does: "a name or a code" },
  text: { label: "Rules text", icon: "text", does: "one or several" },
  flavor: { label: "Flavour", icon: "format-italic", does: "in italics" },
  value: { label: "Value", icon: "counter", does: "with its label" },
  count: { label: "Copies", icon: "content-copy", does: "how many to print" },
  back: { label: "Back", icon: "flip-horizontal", does: "a picture or words" },
  id: { label: "Code", icon: "pound", does: "printed small" },
  hidden: { label: "Hidden", icon: "eye-off-outline", does: "left off the look" },
};

/** @param {Column} column */
export function partOf(column) {
  if (column.part) return PARTS[column.part];
  if (column.header.includes("@")) return { label: "Translation", icon: "translate", does: "" };
  return { label: "Not read", icon: "eye-off-outline", does: "" };
}
