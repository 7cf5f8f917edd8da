// The steps of the setup, beside a table that they have dealt.

import { ApiError, change, get, pictureAddress } from "../api.js";
import { explain } from "../box/settings.js";
import { button, h, icon, nodes } from "../dom.js";
import { store } from "../store.js";
import { sentence } from "../wording.js";
import { mainDeck } from "./choices.js";
import { Entries, heading, tellOfPlayers } from "./entries.js";
import { choice } from "./fields.js";

/** @import { Overview, Pile } from "./types.js" */

const PICTURE_WIDTH = 1600;
const MOST_FACES = 80;

/**
 * Offer the setup that most card games start from, as one step to undo.
 * @param {Overview} game
 */
export function usualSetup(game) {
  const deck = mainDeck(game);
  const amount = game.parameters.some(({ name }) => name === "hand_size") ? "hand_size" : "5";
  const write = async () => {
    const merge = crypto.randomUUID();
    const shuffled = change("/api/odds/save", { path: ["setup", 0], sentence: "shuffle", parts: { zones: [deck.name] }, merge });
    const parts = { amount, from: deck.name, to: "hand", each: "player" };
    const dealt = change("/api/odds/save", { path: ["setup", 1], sentence: "deal", parts, merge });
    tellOfPlayers((await Promise.all([shuffled, dealt]))[1]);
  };
  const offer = deck && button(`Shuffle ${deck.title} and deal ${amount === "5" ? amount : "a hand"} to each player`, write, { class: "primary", icon: "cards-playing-outline" });
  offer?.addEventListener("click", () => Object.assign(offer, { disabled: true }));
  return h("div", { class: "empty" }, icon("cards-playing-outline"), h("h2", null, "Nothing is dealt yet"), "Start with the usual steps, and then change them.", offer);
}

export class SetupTab {
  #entries = new Entries("setup");
  #tools = h("div", { class: "toolbar" });
  #table = h("div", { class: "odds-table" });
  element = h(
    "div",
    { class: "odds-split" },
    h("section", { class: "odds-column" }, heading("Setup", "How the table is set. The odds, the bots and the rulebook all follow these steps."), this.#entries.element),
    h("section", { class: "odds-result", "aria-label": "A dealt table" }, this.#tools, this.#table),
  );
  #asked = { seed: 1, seating: "0", peek: true };
  #turn = 0;

  annotate = () => this.#entries.annotate();
  reveal = (/** @type {number} */ line) => this.#entries.reveal(line);

  /** @param {Overview} game */
  show(game) {
    this.#entries.show(game);
    this.#tools.hidden = !game.entries.setup.length;
    this.#turn += 1;
    if (this.#tools.hidden) return this.#table.replaceChildren(usualSetup(game));
    const asked = this.#asked;
    const deal = (/** @type {Partial<typeof asked>} */ changes) => [Object.assign(asked, changes), this.#deal()];
    if (Number(asked.seating) >= game.seatings.length) asked.seating = "0";
    const peek = h("input", { type: "checkbox", checked: asked.peek, onchange: () => deal({ peek: peek.checked }) });
    this.#tools.replaceChildren(...nodes(
      button("Deal again", () => deal({ seed: asked.seed + 1 }), { icon: "shuffle-variant", class: "primary" }),
      game.seatings.length > 1 && choice("Players", game.seatings.map((label, index) => [String(index), label]), asked.seating, (seating) => deal({ seating })),
      h("label", { class: "odds-check" }, peek, "Show what players hold"),
    ));
    this.#deal();
  }

  async #deal() {
    const turn = ++this.#turn;
    this.#table.classList.add("waiting");
    /** @type {(Node | string)[]} */
    let shown;
    try {
      const { picture, description, piles, results } = await get("/api/odds/deal", this.#asked, { quiet: true });
      const image = h("img", { src: pictureAddress(picture, PICTURE_WIDTH), alt: `The table: ${description}` });
      await image.decode().catch(() => {});
      const rolled = results.map((/** @type {string[]} */ [name, value]) => h("p", null, h("b", null, sentence(name)), `: ${value}`));
      shown = nodes(image, rolled, this.#asked.peek && spread(piles));
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      shown = [h("div", { class: "empty", role: "alert" }, icon("alert-circle-outline"), h("h2", null, "This cannot be dealt"), explain(error))];
    }
    if (turn !== this.#turn) return;
    this.#table.classList.remove("waiting");
    this.#table.replaceChildren(...shown);
  }
}

/** @param {string} component */
const isPrinted = (component) => store.state.components.some(({ id, kind }) => id === component && kind !== "supply");

/**
 * Lay each pile out face up, large enough to read. Past a limit, pieces are only named.
 * @param {Pile[]} piles
 */
function spread(piles) {
  let faces = 0;
  return piles.map(({ title, owner, seenBy, count, pieces }) => {
    faces += pieces.length;
    const shown = pieces.map(({ component, row, name }) => (faces <= MOST_FACES && row >= 0 && isPrinted(component) ? h("pb-face", { component, row, title: name }) : h("span", { class: "odds-chip" }, name)));
    const name = sentence(owner ? `${owner}'s ${title}` : title);
    const rest = count > pieces.length && h("span", { class: "muted" }, `and ${count - pieces.length} more`);
    return h("section", { class: "odds-pile", "aria-label": name }, h("h3", null, name, h("span", { class: "muted" }, ` · ${count}, ${seenBy}`)), h("div", null, shown, rest));
  });
}
