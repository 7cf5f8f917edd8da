// The ways to begin: a spreadsheet, one of the designer's games, a look, or an example.

import { address, change, changeAtOnce } from "../api.js";
import { askText, button, chooseFiles, dialog, h, icon } from "../dom.js";
import { themeButton } from "../shell/theme.js";
import { store } from "../store.js";
import { ACCEPTED, loose } from "./files.js";

/** @import { Start } from "./start.js" */
/** @import { Choices, Listed } from "./types.js" */

/** @type {(start: Start, choices: Choices) => HTMLElement} */
export function home(start, { games, looks, examples, folder }) {
  const open = button("Open a folder…", () => askForFolder(start), { icon: "folder-open-outline", class: "quiet" });
  const own = games.map((game) => tile("game", game, () => reopen(start, game.path ?? "")));
  return h(
    "div",
    { class: "home" },
    h("header", null, h("img", { src: "/editor/icon.svg", alt: "" }), h("h1", null, "Punchboard"), h("span", { class: "spacer" }), open, themeButton()),
    h(
      "main",
      null,
      dropZone(start),
      own.length > 0 && shelf("Your games", "", own),
      shelf("Start from a look", "A few sample cards to make your own", looks.map((look) => tile("look", look, () => startFrom(start, "look", look, folder)))),
      shelf("Copy an example", "Whole games, with rulebooks and checks", examples.map((game) => tile("example", game, () => startFrom(start, "example", game, folder)))),
    ),
  );
}

/** @param {Start} start */
function dropZone(start) {
  const choose = async () => start.take(loose(await chooseFiles(ACCEPTED, true)));
  return h(
    "section",
    { class: "drop", "aria-label": "Start from a spreadsheet" },
    icon("table-arrow-down"),
    h("h2", null, "Drop your card list here, with its pictures"),
    h("p", { class: "muted" }, "Excel, CSV or OpenDocument, with a row for each card. Your files are copied, never changed."),
    h(
      "div",
      null,
      button("Choose files…", choose, { class: "primary" }),
      button("Paste cells…", () => askForCells(start), { icon: "content-paste" }),
      button("Google Sheets link…", () => askForLink(start), { icon: "link-variant" }),
    ),
  );
}

/** @type {(title: string, words: string, tiles: HTMLElement[]) => HTMLElement} */
function shelf(title, words, tiles) {
  const heading = h("div", null, h("h2", null, title), h("p", { class: "muted" }, words));
  return h("section", { class: "shelf", "aria-label": title }, heading, h("div", { class: "tiles" }, tiles));
}

/** Covers are asked for one at a time, so that a click never waits behind them all. */
let covers = Promise.resolve();

/** @type {(kind: string, listed: Listed, onclick: () => unknown) => HTMLElement} */
function tile(kind, { name, path, title, tagline, folder }, onclick) {
  const cover = h("span", { class: "cover" }, icon("cards-outline"));
  const draw = async () => {
    if (!cover.isConnected) return;
    const image = h("img", { src: address("/api/start/cover", { kind, name: name ?? path }), alt: "", draggable: "false" });
    cover.replaceChildren(await image.decode().then(() => image, () => icon("cards-outline")));
  };
  covers = covers.then(draw);
  return h("button", { class: "tile", title: kind === "game" ? folder : tagline, onclick }, cover, h("bdi", null, title));
}

/** @type {(start: Start, path: string) => Promise<void>} */
function reopen(start, path) {
  return start.working("Opening…", async () => {
    await changeAtOnce("/api/start/open", { path });
    await start.refresh();
  });
}

/** @type {(start: Start, kind: "look" | "example", listed: Listed, folder: string) => Promise<void>} */
export async function startFrom(start, kind, { name, title, tagline }, folder) {
  const input = h("input", { value: kind === "look" ? "My Game" : title, required: true, onfocus: () => input.select() });
  const body = [
    tagline && h("p", null, tagline),
    h("label", { class: "field" }, "Name of your game", input),
    h("p", { class: "muted path" }, `It gets a folder of its own in ${folder}`),
  ];
  if (!(await dialog(kind === "look" ? `New game: ${title}` : `Copy ${title}`, body, "Create game"))) return;
  store.select({ area: kind === "look" ? "cards" : "overview" });
  await start.working("Making your game…", () => change("/api/start/new", { kind, name, title: input.value }));
}

/** @param {Start} start */
async function askForFolder(start) {
  const path = await askText("Open a folder", "The path of a game's folder, or of a card list", "", "Open");
  if (path) await reopen(start, path);
}

/** @param {Start} start */
async function askForCells(start) {
  const cells = h("textarea", { rows: 10, cols: 70, wrap: "off", required: true, spellcheck: "false" });
  const field = h("label", { class: "field" }, "Copy your cards in any spreadsheet, headers too, and paste them here", cells);
  if (await dialog("Paste cells", field, "Show my cards")) await start.begin({ text: cells.value });
}

/** @param {Start} start */
async function askForLink(start) {
  const link = h("input", { required: true, placeholder: "https://docs.google.com/spreadsheets/d/…" });
  const advice = h("p", { class: "muted" }, "In the sheet, choose Share, and set General access to “Anyone with the link”.");
  const body = [h("label", { class: "field" }, "The sheet's address", link), advice];
  if (await dialog("Google Sheets link", body, "Show my cards")) await start.begin({ link: link.value });
}
