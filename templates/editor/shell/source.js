// A text file of the game in a dialog, for mending what no form can show.

import { ApiError, change, get } from "../api.js";
import { button, h, nodes } from "../dom.js";
import { sentence } from "../wording.js";

/**
 * @param {string} name of the file
 * @param {import("../store.js").Problem} [problem] is shown above the text
 * @param {number} [line] is selected, and is the problem's unless it is given
 */
export async function showSource(name, problem, line = problem?.target?.reveal.line ?? 0) {
  const { text: was } = await get("/api/file", { name });
  const text = h("textarea", { value: was, wrap: "off", spellcheck: "false", "aria-label": name });
  const notice = h("p", { class: "notice error", role: "alert", hidden: true });
  /** @param {{message: string, hint?: string | null}} found */
  const say = ({ message, hint }) => {
    notice.hidden = false;
    notice.textContent = nodes(sentence(message), hint && sentence(hint)).join(". ");
  };
  const open = () => {
    document.body.append(box);
    box.showModal();
  };
  // The page can show a save before the server has answered it. A dialog that waited for the answer would swallow the
  // next key, so it closes at once, and comes back with what was typed if the save is refused.
  const save = async () => {
    box.close();
    try {
      await change("/api/file", { name, was, text: text.value }, { quiet: true });
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      open();
      say(error);
    }
  };
  const actions = [button("Cancel", () => box.close()), button("Save", save, { class: "primary" })];
  const form = h("div", { class: "dialog-form" }, h("h2", null, name), notice, text, h("div", { class: "actions" }, actions));
  /** @type {HTMLDialogElement} */
  const box = h("dialog", { class: "source", "aria-label": name, onclose: () => box.open || box.remove() }, form);
  // A slip onto Escape must not cost what was typed.
  box.addEventListener("cancel", (event) => text.value !== was && event.preventDefault());
  if (problem) say(problem);
  open();
  selectLine(text, line);
}

/** @type {(text: HTMLTextAreaElement, line: number) => void} */
function selectLine(text, line) {
  const lines = text.value.split("\n");
  const start = lines.slice(0, Math.max(line - 1, 0)).reduce((sum, each) => sum + each.length + 1, 0);
  text.focus();
  text.setSelectionRange(start, start + (lines[line - 1]?.length ?? 0));
  text.scrollTop = (line * text.scrollHeight) / lines.length - text.clientHeight / 2;
}
