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
 * Add a block below the paragraph, list or table that the cursor is in. If that is in a box, so is the block, unless it
 * must stand outside.
 * @type {(field: HTMLTextAreaElement, text: string, outside?: boolean) => void}
 */
export function insertBlock(field, text, outside = false) {
  const [start, lineEnd] = selectedLines(field);
  const boxed = field.value[start] === ">" && !outside;
  const ending = boxed ? /\n(?!> *\S)|$/ : /\n[ \t]*(\n|$)|\n#|$/;
  const end = start === lineEnd ? lineEnd : lineEnd + field.value.slice(lineEnd).search(ending);
  if (boxed) replace(field, end, end, `\n>\n> ${text}`);
  else standApart(field, end, end, text);
}

/** The first group is a line's indent and box marks. The second makes it a heading or an item. */
const LINE_START = /^([> \t]*)((?:#{1,6}|[-*+]|\d+[.)]) +)?/;
/** A box's tag, a table's rule and a `{% %}` take no style. */
const NO_WORDS = /^[> \t]*(\[!\w+\]\s*|\{%.*%\}\s*|[-:| ]*)$/;

/**
 * Find the words that are selected in each line or table cell, or else the word at the cursor, without their stars.
 * @param {HTMLTextAreaElement} field
 * @returns {[number, number][]}
 */
function selectedWords(field) {
  const { value, selectionStart, selectionEnd } = field;
  if (selectionStart === selectionEnd) {
    const [before] = value.slice(selectedLines(field)[0], selectionStart).match(/[\p{L}\p{N}]*$/u) ?? [""];
    return [[selectionStart - before.length, selectionEnd + value.slice(selectionEnd).search(/[^\p{L}\p{N}]|$/u)]];
  }
  /** @type {[number, number][]} */
  const found = [];
  const [first, last] = selectedLines(field);
  for (const { 0: line, index } of value.slice(first, last).matchAll(/.+/g)) {
    if (NO_WORDS.test(line)) continue;
    const opening = line.match(LINE_START)?.[0].length ?? 0;
    const start = Math.max(first + index + opening, selectionStart);
    const selected = value.slice(start, Math.min(first + index + line.length, selectionEnd));
    for (const cell of selected.matchAll(line[opening] === "|" ? /[^|\s]([^|]*[^|\s])?/g : /\S(.*\S)?/g)) {
      const stars = cell[0].match(/^(\*{1,3})[^*]+\1$/)?.[1].length ?? 0;
      found.push([start + cell.index + stars, start + cell.index + cell[0].length - stars]);
    }
  }
  return found;
}

/**
 * Put a mark such as `**` round the selected words, or take it away if they all have it.
 * @type {(field: HTMLTextAreaElement, mark: string) => void}
 */
export function emphasize(field, mark) {
  const [{ value }, stretches] = [field, selectedWords(field)];
  const marked = (/** @type {[number, number]} */ [start, end]) => {
    const before = value.slice(Math.max(0, start - 3), start).match(/\**$/)?.[0].length ?? 0;
    return [mark.length, 3].includes(Math.min(before, value.slice(end).search(/[^*]|$/)));
  };
  const undoing = stretches.every(marked);
  const changing = stretches.filter((stretch) => undoing || !marked(stretch));
  if (!changing.length) return;
  const [added, removed] = undoing ? ["", mark.length] : [mark, 0];
  const from = changing[0][0] - removed;
  let [text, to] = ["", from];
  for (const [start, end] of changing) {
    text += value.slice(to, start - removed) + added + value.slice(start, end) + added;
    to = end + removed;
  }
  replace(field, from, to, text);
  field.setSelectionRange(from + added.length, from + text.length - added.length);
}

/**
 * Make the selected lines headings or items of a list, or plain text if they are that already.
 * @type {(field: HTMLTextAreaElement, mark: (number: number) => string) => void}
 */
export function markLines(field, mark) {
  const [start, end] = selectedLines(field);
  const lines = field.value.slice(start, end).split("\n");
  const takesMark = (/** @type {string} */ line) => lines.length === 1 || !NO_WORDS.test(line);
  const undoing = lines.filter(takesMark).every((line) => line.match(LINE_START)?.[2]?.replace(/^\d+/, "1") === mark(1));
  let number = 0;
  const changed = lines.map((line) => (takesMark(line) ? line.replace(LINE_START, (_, indent) => indent + (undoing ? "" : mark(++number))) : line));
  replace(field, start, end, changed.join("\n"));
  if (lines.length > 1) field.setSelectionRange(start, start + changed.join("\n").length);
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
    insertBlock(field, `> [!${kind}]\n> ${sample}`, true);
    field.selectionStart = field.selectionEnd - sample.length;
  }
}
