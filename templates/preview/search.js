// Which pieces a search finds.

/** @import { Piece, Section } from "./types.js" */

/** @param {string} text */
const fold = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
/** @param {string} text */
const columnName = (text) => fold(text).replace(/[^\p{L}\p{N}]/gu, "");

const MARKUP = /[*_]+|~~|<\/?(?:b|i|u|s|em|strong|sup|sub|span)\b[^<>]*>/g;

/**
 * Words are found as they are typed in the cell, and also as they read on the card.
 * @type {(cell: string, words: string) => boolean}
 */
function holds(cell, words) {
  const typed = fold(cell);
  return typed.includes(words) || typed.replace(MARKUP, "").replace(/(?:\s|<br ?\/?>|\\n)+/g, " ").includes(words);
}

/**
 * Every word must be somewhere in the row, or in its component's name. With `column:word`, it must be in that column,
 * and a number must be all of it.
 * @param {string} search
 * @param {Section} section
 * @returns {(piece: Piece) => boolean}
 */
export function searcher(search, section) {
  const columns = section.columns.map(columnName);
  /** @type {(term: string) => (piece: Piece) => boolean} */
  const testFor = (term) => {
    const words = term.replaceAll('"', "");
    const [, column, value] = words.match(/^([^:]+):(.*)$/) ?? [];
    const at = column ? columns.indexOf(columnName(column)) : -1;
    if (at < 0) return (piece) => [section.title, section.id, piece.name, ...piece.cells].some((cell) => holds(cell, words));
    if (/^\d+$/.test(value)) return (piece) => piece.cells[at] === value;
    return (piece) => holds(piece.cells[at], value);
  };
  const tests = (fold(search).match(/(?:[^\s"]|"[^"]*"?)+/g) ?? []).map(testFor);
  return (piece) => tests.every((test) => test(piece));
}
