// Blocks of cells: as the text that spreadsheets put on the clipboard, and continued by filling.

/** @param {string[][]} rows */
export function toClipboard(rows) {
  const spell = (/** @type {string} */ cell) => (/[\t\n]|^"/.test(cell) ? `"${cell.replaceAll('"', '""')}"` : cell);
  return rows.map((cells) => cells.map(spell).join("\t")).join("\n");
}

/**
 * Read rows of cells. Quotes are syntax only round a cell that needs them, so a quotation keeps its own.
 * @param {string} text
 */
export function fromClipboard(text) {
  const cell = /(?:"((?:[^"]|"")*)"|[^\t\n]*)(\t|\n|$)/y;
  const whole = text.replace(/\r\n?/g, "\n").replace(/\n$/, "");
  /** @type {string[][]} */
  const rows = [[]];
  for (let found = cell.exec(whole); found; found = found[2] ? cell.exec(whole) : null) {
    const [all, quoted, end] = found;
    const typed = all.slice(0, all.length - end.length);
    rows[rows.length - 1].push(quoted && /[\t\n"]/.test(quoted) ? quoted.replaceAll('""', '"') : typed);
    if (end === "\n") rows.push([]);
  }
  return rows;
}

/**
 * Continue some cells. Two or more that count in even steps, as `1, 2` or `Level 05, Level 10`, go on counting.
 * Any others are repeated.
 * @param {string[]} cells
 * @param {number} count
 */
export function continued(cells, count) {
  const parts = cells.map((cell) => /^(.*?)((?:^-)?\d{1,12})(\D*)$/s.exec(cell) ?? []);
  const numbers = parts.map((part) => Number(part[2]));
  const [[, before, digits, after], step] = [parts[0], numbers[1] - numbers[0]];
  const counts = step && parts.every((part, at) => part[1] === before && part[3] === after && numbers[at] === numbers[0] + at * step);
  return Array.from({ length: count }, (_, at) => {
    if (!counts) return cells[at % cells.length];
    const number = numbers[0] + (cells.length + at) * step;
    return before + String(number).padStart(number >= 0 && digits.startsWith("0") ? digits.length : 0, "0") + after;
  });
}
