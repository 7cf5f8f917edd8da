// Capitals and plurals, for the editor, the table and the preview.

/** @param {string} text */
export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** @type {(number: number, noun: string, nouns?: string) => string} */
export const plural = (number, noun, nouns = `${noun}s`) =>
  `${number.toLocaleString("en")} ${number === 1 ? noun : nouns}`;

/**
 * Begin a message with a capital, unless it begins with a file's name.
 * @param {string} text
 */
export const sentence = (text) => (/^\S*[._/]\S/.test(text) ? text : capital(text));
