// The four pickers. Each takes `{value}`, the present choice, and resolves with the new one, or null if cancelled.

export { pickColor } from "./color-picker.js";
export { pickFont } from "./font-picker.js";
export { pickIcon } from "./icon-picker.js";
export { pickPicture } from "./picture-picker.js";
