// Asking before a game's rules.py is run. The server keeps the answer for as long as the file stays the same.

import { ApiError, change, get } from "./api.js";
import { dialog, h, icon, toast } from "./dom.js";

/**
 * Ask for a change that runs rules.py, as `change` does. If the server needs consent, the designer is asked for it and
 * the request is made again. The answer is null if they decline.
 * @param {string} path
 * @param {object} body
 */
export async function changeWithConsent(path, body) {
  for (;;) {
    try {
      return await change(path, body, { quiet: true });
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      if (error.code !== "needs-consent") {
        toast(error.message, { error: true, hint: error.hint });
        throw error;
      }
      if (!(await askConsent())) return null;
    }
  }
}

async function askConsent() {
  const { text, digest, changed } = await get("/api/consent");
  const body = h(
    "div",
    { class: "consent" },
    changed && h("p", { class: "notice warning" }, icon("file-alert-outline"), "rules.py has changed since you allowed it."),
    h("p", null, "rules.py is a program. It runs with your permissions, so it can read, change or send any file that you can."),
    h("p", null, "Run it only if you wrote it, or trust whoever did. You will be asked again if it changes."),
    h("details", null, h("summary", null, "Read rules.py"), h("pre", { tabindex: 0 }, text)),
  );
  if (!(await dialog("Run this game's rules.py?", body, "Run rules.py"))) return false;
  await change("/api/consent", { digest });
  return true;
}
