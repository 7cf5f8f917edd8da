// <pb-importer>: real cards beside the guesses that made them, until the designer keeps the game.

import { address, change } from "../api.js";
import { button, chooseFiles, h, icon, iconButton, nodes } from "../dom.js";
import { store } from "../store.js";
import { plural, sentence } from "../wording.js";
import { columnList, readingFields, select, sheetList } from "./columns.js";
import { ACCEPTED, loose } from "./files.js";

/** @import { Start } from "./start.js" */
/** @import { Choices, Deck, Draft, Note } from "./types.js" */

const PAGE = 8;
const CARD_WIDTH = 256;

export class Importer extends HTMLElement {
  #deck = 0;
  #first = 0;
  #backs = false;
  #title = h("input", { required: true, maxlength: 100 });
  #linked = h("input", { type: "checkbox", checked: true });
  #create = h("button", { class: "primary" }, "Create game", icon("arrow-right"));
  #guesses = h("div");
  #reading = h("details");
  #toolbar = h("div", { class: "toolbar" });
  #notes = h("div", { class: "notes" });
  #cards = h("div", { class: "cards" });
  #start;
  #choices;
  #draft;

  /**
   * @param {Start} start
   * @param {Choices} choices
   * @param {Draft} draft
   */
  constructor(start, choices, draft) {
    super();
    this.#start = start;
    this.#choices = choices;
    this.#draft = draft;
    this.#deck = Math.max(0, draft.decks.findIndex((deck) => deck.included));
    this.#title.value = draft.title;
  }

  connectedCallback() {
    const cancel = () => change("/api/start/import/cancel").then(() => this.#start.refresh());
    const form = h(
      "form",
      { onsubmit: (/** @type {Event} */ event) => this.#keep(event), title: `The game gets a folder of its own in ${this.#choices.folder}` },
      this.#draft.linked && h("label", { title: "Otherwise the game gets a copy" }, this.#linked, "Stay linked to the sheet"),
      h("label", null, "Name of your game", this.#title),
      this.#create,
    );
    this.append(
      h("header", null, button("Back", cancel, { icon: "arrow-left", class: "quiet" }), h("h1", null, "Do these look right?"), form),
      h("aside", { "aria-label": "Guesses" }, this.#guesses, this.#reading),
      h("main", null, this.#toolbar, this.#notes, this.#cards),
    );
    this.show(this.#draft);
  }

  /** @param {Event} event */
  #keep(event) {
    event.preventDefault();
    store.select({ area: "cards" });
    const asked = { title: this.#title.value, linked: this.#linked.checked };
    return this.#start.working("Making your game…", () => change("/api/start/import/keep", asked));
  }

  /** @param {object} correction */
  #choose = async (correction) => {
    const draft = await change("/api/start/import/choose", { deck: this.#deck, ...correction }).catch(() => this.#draft);
    this.show(draft);
  };

  /** @param {number} index */
  #showDeck = (index) => {
    this.#deck = index;
    this.#first = 0;
    this.show(this.#draft);
  };

  /** @param {Draft} draft */
  show(draft) {
    this.#draft = draft;
    const focused = document.activeElement?.getAttribute("name");
    const deck = draft.decks[this.#deck] ?? draft.decks[0];
    if (this.#first >= deck.names.length) this.#first = 0;
    const sheets = draft.decks.length > 1 && sheetList(draft.decks, this.#deck, this.#showDeck, this.#choose);
    this.#guesses.replaceChildren(...nodes(sheets, deck.columns.length > 0 && columnList(deck, this.#choose)));
    this.#reading.replaceChildren(h("summary", null, `How ${deck.file} is read`), ...readingFields(deck, this.#choose));
    if (deck.trouble) this.#reading.open = true;
    this.#create.disabled = !draft.decks.some((each) => each.columns.length);
    this.#showNotes(deck.trouble ? [deck.trouble] : deck.notes);
    this.#showTools(deck);
    this.#showCards(deck);
    const again = focused && this.querySelector(`[name="${CSS.escape(focused)}"]`);
    if (again instanceof HTMLElement) again.focus();
  }

  #addPictures = async () => this.#start.take(loose(await chooseFiles(ACCEPTED, true)));

  /**
   * Until a picture has been added, all the missing ones are one matter, with one remedy.
   * @param {Note[]} notes
   */
  #showNotes(notes) {
    const others = notes.filter(({ code }) => code !== "missing-art");
    if (this.#draft.pictures || others.length === notes.length) return this.#notes.replaceChildren(...notes.map(notice));
    const words = h("p", { class: "spacer" }, "Your list names pictures. Drop them, or their folder, on this page.");
    const offer = h("div", { class: "notice" }, icon("image-outline"), words, button("Choose pictures…", this.#addPictures));
    this.#notes.replaceChildren(offer, ...others.map(notice));
  }

  /** @param {Deck} deck */
  #showTools(deck) {
    const { look, size, pictures } = this.#draft;
    const looks = Object.fromEntries(this.#choices.looks.map(({ name, title }) => [name, title]));
    const sizes = Object.entries(this.#choices.sizes).map(([name, mm]) => [name, `${sizeName(name)}, ${mm.join(" × ")} mm`]);
    /** @param {number} step */
    const turn = (step) => {
      this.#first += step * PAGE;
      this.show(this.#draft);
    };
    const flip = () => {
      this.#backs = !this.#backs;
      this.show(this.#draft);
    };
    const [rows, last] = [deck.names.length, Math.min(this.#first + PAGE, deck.names.length)];
    this.#toolbar.replaceChildren(
      h("label", null, "Look", select("look", "Look", looks, look, (value) => this.#choose({ look: value }))),
      h("label", null, "Size", select("size", "Size", { "": "As suits the look", ...Object.fromEntries(sizes) }, size, (value) => this.#choose({ size: value }))),
      button("Show backs", flip, { name: "backs", icon: "flip-horizontal", "aria-pressed": this.#backs, disabled: !deck.backs }),
      button(pictures ? plural(pictures, "picture") : "Add pictures", this.#addPictures, { name: "add", icon: "image-plus-outline", title: "Add pictures" }),
      h("span", { class: "spacer" }),
      h("span", { class: "muted" }, rows > 0 && `${this.#first + 1}–${last} of ${rows.toLocaleString("en")}`),
      iconButton("chevron-left", "Earlier cards", () => turn(-1), { name: "earlier", disabled: this.#first === 0 }),
      iconButton("chevron-right", "Later cards", () => turn(1), { name: "later", disabled: last >= rows }),
    );
  }

  /**
   * The same pictures are given new addresses, so that each stays in sight until its successor has come.
   * @param {Deck} deck
   */
  #showCards(deck) {
    const names = deck.names.slice(this.#first, this.#first + PAGE);
    const old = [...this.#cards.querySelectorAll("img")];
    const images = names.map((name, index) => {
      const image = old[index] ?? h("img", { draggable: "false" });
      const back = this.#backs && deck.backs ? true : null;
      const where = { deck: this.#deck, row: this.#first + index, back, edition: this.#draft.edition };
      const src = address("/api/start/import/card", { ...where, width: Math.round(CARD_WIDTH * Math.max(devicePixelRatio, 1.5)) });
      if (image.getAttribute("src") !== src) image.src = src;
      image.alt = name;
      image.style.aspectRatio = deck.size?.join(" / ") ?? "";
      return image;
    });
    const words = deck.trouble ? "" : deck.included ? "This list has no cards." : "This sheet is left out. Tick it to see its cards.";
    this.#cards.classList.toggle("wide", Boolean(deck.size && deck.size[0] > deck.size[1]));
    this.#cards.replaceChildren(...(images.length ? images : [h("p", { class: "empty" }, words)]));
  }
}

/** @param {string} name such as `mini-us` */
const sizeName = (name) => sentence(name.replaceAll("-", " ").replace(/\bus\b/, "US"));

/** @param {Note} note */
function notice({ severity, code, message, hint, place }) {
  const advice = code === "missing-art" ? "drop it on this page" : hint;
  const words = h("p", null, sentence(message), " ", h("span", { class: "muted" }, nodes(place, advice).join(" · ")));
  return h("div", { class: `notice ${severity}` }, icon(severity === "error" ? "alert-circle-outline" : "alert-outline"), words);
}

customElements.define("pb-importer", Importer);
