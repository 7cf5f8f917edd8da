// The server makes icon-letters.js from the built-in icons: the letter that draws each one in the icon font.
declare const letters: Record<string, string>;
export default letters;
