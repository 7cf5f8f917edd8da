// Putting Markdown into a text area, as if it had been typed.

/** @type {(field: HTMLTextAreaElement, start: number, end: number, text: string) => void} */
function replace(field, start, end, text) {
  field.focus();
  field.setSelectionRange(start, end);
  // This command, though old, is the only way to type into a field and keep its own undo.
  document.execCommand("insertText", false, text);
}

/** @param {HTMLTextAreaElement} field */
function selectedLines({ value, selectionStart, selectionEnd }) {
  const last = selectionEnd > selectionStart && value[selectionEnd - 1] === "\n" ? selectionEnd - 1 : selectionEnd;
  return [value.slice(0, selectionStart).lastIndexOf("\n") + 1, `${value}\n`.indexOf("\n", last)];
}

/** @type {(field: HTMLTextAreaElement, text: string) => void} */
export const insertWords = (field, text) => replace(field, field.selectionStart, field.selectionEnd, text);

/**
 * Put text in place of a stretch, with an empty line on each side.
 * @type {(field: HTMLTextAreaElement, start: number, end: number, text: string) => void}
 */
function standApart(field, start, end, text) {
  const [before, after] = [field.value.slice(0, start), field.value.slice(end)];
  const above = !before || before.endsWith("\n\n") ? "" : before.endsWith("\n") ? "\n" : "\n\n";
  const below = after.startsWith("\n\n") || after === "\n" ? "" : "\n";
  replace(field, start, end, above + text + below);
  const cursor = start + above.length + text.length;
  field.setSelectionRange(cursor, cursor);
}

/**
 * Add a block below the cursor's line. If that line is in a box, so is the block.
 * @type {(field: HTMLTextAreaElement, text: string) => void}
 */
export function insertBlock(field, text) {
  const [start, end] = selectedLines(field);
  const boxed = field.value[start] === ">" && !text.startsWith(">");
  if (boxed) replace(field, end, end, `\n>\n> ${text}`);
  else standApart(field, end, end, text);
}

/**
 * Put a mark such as `**` round the selected words, or take it away if it is there.
 * @type {(field: HTMLTextAreaElement, mark: string) => void}
 */
export function emphasize(field, mark) {
  const selected = field.value.slice(field.selectionStart, field.selectionEnd);
  const words = selected.trim();
  const start = field.selectionStart + selected.indexOf(words);
  const end = start + words.length;
  const stars = Math.min(field.value.slice(0, start).match(/\*{0,3}$/)?.[0].length ?? 0, field.value.slice(end).search(/[^*]|$/));
  const step = stars === mark.length || stars === 3 ? -mark.length : mark.length;
  if (step < 0) replace(field, start + step, end - step, words);
  else replace(field, start, end, mark + words + mark);
  field.setSelectionRange(start + step, end + step);
}

const LINE_MARK = /^(#{1,6}|[-*+]|\d+[.)]) +/;

/**
 * Make the selected lines headings or items of a list, or plain text if they are that already.
 * @type {(field: HTMLTextAreaElement, mark: (number: number) => string) => void}
 */
export function markLines(field, mark) {
  const [start, end] = selectedLines(field);
  const lines = field.value.slice(start, end).split("\n");
  const marked = (/** @type {string} */ line) => line.replace(/^\d+/, "1").startsWith(mark(1));
  const undoing = lines.some(marked) && lines.filter(Boolean).every(marked);
  let number = 0;
  const changed = lines.map((line) => (line || lines.length === 1 ? (undoing ? "" : mark(++number)) + line.replace(LINE_MARK, "") : line));
  replace(field, start, end, changed.join("\n"));
}

/**
 * Put the selected lines in a box, or add a box with a sentence to type over.
 * @type {(field: HTMLTextAreaElement, kind: string, sample: string) => void}
 */
export function box(field, kind, sample) {
  const [start, end] = selectedLines(field);
  if (field.selectionStart < field.selectionEnd) {
    standApart(field, start, end, `> [!${kind}]\n${field.value.slice(start, end).replace(/^/gm, "> ")}`);
  } else {
    insertBlock(field, `> [!${kind}]\n> ${sample}`);
    field.selectionStart = field.selectionEnd - sample.length;
  }
}
