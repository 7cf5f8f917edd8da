// <pb-status>: the counts, the sheets and the problems, along the foot of the page.

import { h, icon, nodes } from "../dom.js";
import { store } from "../store.js";
import { plural, sentence } from "../wording.js";
import { showSource } from "./source.js";

/** @typedef {import("../store.js").Problem} Problem */

const ICONS = { error: "alert-circle", warning: "alert", note: "information-outline" };

/**
 * Go to the cell, the element or the line that a problem is about.
 * @param {Problem} problem
 */
function follow(problem) {
  if (!problem.target) return;
  const { area, component, row, reveal } = problem.target;
  if (area) store.select({ area, ...(component && { component, row: row ?? 0 }), reveal: { ...reveal } });
  else showSource(reveal.file ?? store.state.file, problem);
}

/** @param {Problem} problem */
function entry(problem) {
  const { severity, message, hint, place, pieces, target } = problem;
  const words = h("span", null, h("span", null, sentence(message)), hint && h("span", { class: "muted" }, sentence(hint)));
  const where = h("span", { class: "place muted" }, pieces > 1 && `${plural(pieces, "design")} · `, place);
  const onclick = () => follow(problem);
  const made = h(target ? "button" : "div", { class: `problem ${severity}`, onclick }, icon(ICONS[severity]), words, where);
  return h("li", null, made);
}

class Status extends HTMLElement {
  #list = h("ul", { id: "problems", "aria-label": "Problems", hidden: true });
  #verdict = h("button", { "aria-controls": "problems", "aria-expanded": false, onclick: () => this.#toggle() });
  #first = h("button", { class: "quiet first", onclick: () => follow(store.state.problems[0]) });
  #counts = h("button", { class: "quiet counts", title: "See the sheets", onclick: () => store.select({ area: "print" }) });
  #stop = () => {};

  connectedCallback() {
    this.append(this.#list, h("footer", null, this.#verdict, this.#first, h("span", { class: "spacer" }), this.#counts));
    const stops = [
      store.watch(({ state }) => [state], () => this.#show()),
      store.watch(({ state }) => [JSON.stringify(state.problems)], () => this.#showProblems()),
    ];
    this.#stop = () => {
      for (const stop of stops) stop();
    };
  }

  disconnectedCallback() {
    this.#stop();
  }

  #toggle() {
    this.#list.hidden = !this.#list.hidden;
    this.#verdict.ariaExpanded = String(!this.#list.hidden);
    this.#show();
  }

  #show() {
    const { errors, warnings, problems, pieces, sheets, checking } = store.state;
    const faults = nodes(errors > 0 && plural(errors, "error"), warnings > 0 && plural(warnings, "warning")).join(", ");
    const notes = problems.length > 0 && plural(problems.length, "note");
    const unknown = checking && sheets === null;
    const severity = errors ? "error" : warnings ? "warning" : null;
    const words = faults || (unknown ? "Checking…" : nodes("No problems", notes).join(" · "));
    const mark = severity ? ICONS[severity] : unknown ? "timer-sand" : "check-circle";
    this.#verdict.className = `quiet verdict ${severity ?? (unknown ? "" : "good")}`;
    this.#verdict.replaceChildren(icon(mark), words, icon(this.#list.hidden ? "chevron-up" : "chevron-down"));
    this.#first.hidden = !severity || !this.#list.hidden;
    this.#first.replaceChildren(h("span", null, sentence(problems[0]?.message ?? "")));
    this.#counts.textContent = plural(pieces, "piece") + (sheets ? ` on ${plural(sheets, "sheet")}` : "");
    this.toggleAttribute("checking", checking);
  }

  #showProblems() {
    const { problems, errors, warnings } = store.state;
    const more = errors + warnings - problems.length;
    const last = more > 0 ? `and ${more} more` : !problems.length && "Everything fits, and every check passes.";
    this.#list.replaceChildren(...nodes(problems.map(entry), last && h("li", { class: "last muted" }, last)));
  }
}

customElements.define("pb-status", Status);
