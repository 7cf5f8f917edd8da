// <pb-banner>: says so when changes cannot be saved, when Punchboard has stopped, or when an earlier save is on show.

import { saving } from "../api.js";
import { button, dialog, h, icon } from "../dom.js";
import { store } from "../store.js";
import { plural, sentence } from "../wording.js";

export class Banner extends HTMLElement {
  /** @type {import("../api.js").ApiError | null} */
  #offline = null;
  #said = "";

  constructor() {
    super();
    saving.addEventListener("change", () => this.#show());
    store.subscribe(() => this.#show());
    addEventListener("beforeunload", (event) => saving.trouble && event.preventDefault());
  }

  /** @param {import("../api.js").ApiError | null} error */
  set offline(error) {
    this.#offline = error;
    this.#show();
  }

  #show() {
    const trouble = saving.trouble ?? this.#offline;
    const behind = store.state.behind && store.state.components.length > 0;
    const said = [trouble?.message, saving.trouble && saving.waiting, behind].join();
    if (said === this.#said) return;
    this.#said = said;
    if (trouble) this.replaceChildren(troubleNotice(trouble));
    else if (behind) this.replaceChildren(behindNotice());
    else this.replaceChildren();
  }
}

/** @param {import("../api.js").ApiError} trouble */
function troubleNotice({ message, hint }) {
  const waiting = saving.trouble && plural(saving.waiting, "change");
  const kept = waiting && ` Keep this page open: ${waiting} will be saved as soon as that is possible.`;
  const giveUp = async () => {
    const warning = h("p", null, "The oldest change that is waiting will not be saved.");
    if (await dialog("Give up this change?", warning, "Give it up")) saving.discard();
  };
  return h(
    "div",
    { class: "notice error", role: "alert" },
    icon("alert-circle-outline"),
    h("p", { class: "spacer" }, h("b", null, `${sentence(message)}. `), hint && `${sentence(hint)}.`, kept),
    waiting && [button("Try now", () => saving.retry()), button("Give up", giveUp, { class: "quiet" })],
  );
}

function behindNotice() {
  const words = "The game's files have an error, so the pictures are those of the last good save.";
  return h("div", { class: "notice warning", role: "status" }, icon("history"), h("p", null, words));
}

customElements.define("pb-banner", Banner);
