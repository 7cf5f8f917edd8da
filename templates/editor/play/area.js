// The play area: opens the game at the table, in another tab.

import { change, get } from "../api.js";
import { changeWithConsent } from "../consent.js";
import { button, h, icon } from "../dom.js";
import { blank, choice } from "../odds/fields.js";
import { noRules, RUNS_RULES } from "../odds/playtest.js";
import { BOTS } from "../odds/run-form.js";
import { store } from "../store.js";

/** @import { Child } from "../dom.js" */
/** @typedef {{hasRules: boolean, seatings: {players: number | null, teams: number, text: string}[], address: string}} Described */

class PlayArea extends HTMLElement {
  #play = { seating: "0", bots: "search", guests: false };
  #watch = { seating: "0", bots: "random", replay: "", settings: "" };
  #status = h("div", { role: "status" });
  /** @type {Described | null} */ #game = null;
  #stop = () => {};

  connectedCallback() {
    this.#stop = store.watch(({ state }) => [state.revision], () => this.#read());
  }

  disconnectedCallback() {
    this.#stop();
  }

  async #read() {
    /** @type {Described | null} */
    const game = await get("/api/play", {}, { quiet: true }).catch(() => null);
    if (!game || JSON.stringify(game) === JSON.stringify(this.#game)) return;
    this.#game = game;
    this.#showAddress(game.address);
    this.replaceChildren(game.hasRules ? h("div", { class: "play-column" }, this.#status, this.#forms(game)) : noRules());
  }

  /** @param {Described} game */
  #forms(game) {
    const [play, watch] = [this.#play, this.#watch];
    /** @type {(asked: Record<string, unknown>, key: string) => (value: string) => void} */
    const set = (asked, key) => (value) => void Object.assign(asked, { [key]: value });
    const players = (/** @type {{seating: string}} */ asked) => {
      if (!game.seatings[Number(asked.seating)]) asked.seating = "0";
      return choice("Players", game.seatings.map(({ text }, at) => [String(at), text]), asked.seating, set(asked, "seating"));
    };
    const guests = h("input", { type: "checkbox", checked: play.guests, onchange: () => Object.assign(play, { guests: guests.checked }) });
    return [
      this.#form("Play", "Try tonight's version with its real pieces, before you cut any paper.", "Open the table", play, [
        ["A table for ", players(play)],
        ["The bots ", choice("Bots", BOTS.filter(([name]) => !name.includes(",")), play.bots, set(play, "bots"))],
        [h("label", null, guests, " Invite friends on this network, with a link and a QR code for each seat")],
      ]),
      this.#form("Step through a game between bots", "A playtest's report gives a seed for each ending. Choose the players and bots of that run.", "Open that game", watch, [
        ["Seed ", blank("Seed", watch.replay, set(watch, "replay"), { required: true, inputmode: "numeric", pattern: "\\d+", placeholder: "1000017" }), " with ", players(watch)],
        ["The bots ", choice("Bots of that run", BOTS, watch.bots, set(watch, "bots"))],
        ["If it compared values: ", blank("Values of that run", watch.settings, set(watch, "settings"), { placeholder: "hand_size=6" })],
      ]),
      h("p", { class: "muted" }, RUNS_RULES),
    ];
  }

  /**
   * @param {string} title
   * @param {string} about
   * @param {string} action
   * @param {{seating: string}} asked
   * @param {Child[][]} lines
   */
  #form(title, about, action, asked, lines) {
    const submit = button(action, () => {}, { type: "submit", class: asked === this.#play && "primary", icon: "play" });
    const onsubmit = async (/** @type {Event} */ event) => {
      event.preventDefault();
      submit.disabled = true;
      await this.#open({ ...asked, ...this.#game?.seatings[Number(asked.seating)] });
      submit.disabled = false;
    };
    const sentences = lines.map((line) => h("div", { class: "odds-sentence" }, line));
    return h("form", { class: "odds-form", "aria-label": title, onsubmit }, h("h2", null, title), h("p", { class: "muted" }, about), sentences, h("div", { class: "actions" }, submit));
  }

  /** @param {object} asked */
  async #open(asked) {
    /** @type {string | null} */
    const address = await changeWithConsent("/api/play/open", asked).catch(() => null);
    // A browser may refuse a tab that opens this long after the click, so the link stays on the page too.
    if (address) window.open(address, "_blank", "noopener");
    await this.#read();
  }

  /** @param {string} address */
  #showAddress(address) {
    const close = () => change("/api/play/close").then(() => this.#read());
    const link = h("a", { class: "button primary", href: address, target: "_blank", rel: "noopener" }, "Go to the table");
    const notice = h("p", { class: "notice" }, icon("table-furniture"), h("span", { class: "spacer" }, "A table is open. Its game is saved as it goes."), link, button("Close it", close));
    this.#status.replaceChildren(...(address ? [notice] : []));
  }
}

customElements.define("pb-play-area", PlayArea);
