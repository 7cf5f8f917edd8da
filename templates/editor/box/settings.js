// game.yaml as the forms see it: reading it after each save, and forms that write to it.

import "../forms/form.js";
import { ApiError, change, get, saving } from "../api.js";
import { sentence } from "../wording.js";
import { store } from "../store.js";

/** @import { Form } from "../forms/form.js" */
/** @import { Field } from "../forms/values.js" */
/** @typedef {Record<string, any>} Settings */

/**
 * Call `listener` with the settings now and after every save. The result stops that. While further changes wait to
 * be saved it is not called, since the forms would then go back to what they showed before those.
 * @param {(settings: Settings) => void} listener
 * @param {(error: ApiError) => void} unreadable
 */
export function followSettings(listener, unreadable) {
  let latest = 0;
  let postponed = false;
  const resume = () => postponed && !saving.waiting && read();
  const read = () => {
    const turn = ++latest;
    postponed = false;
    get("/api/box/settings", {}, { quiet: true }).then(
      (settings) => {
        if (turn !== latest) return;
        postponed = saving.waiting > 0;
        if (!postponed) listener(settings);
      },
      (error) => turn === latest && error.code !== "offline" && unreadable(error),
    );
  };
  const stop = store.watch(({ state }) => [state.revision], read);
  saving.addEventListener("change", resume);
  return () => {
    latest += 1;
    saving.removeEventListener("change", resume);
    stop();
  };
}

/** @type {(settings: Settings, path: string[]) => any} */
const valueAt = (settings, path) => path.reduce((inner, key) => inner?.[key], settings);

/** @param {ApiError} error */
export const explain = (error) => [error.message, error.hint].flatMap((words) => (words ? `${sentence(words).replace(/(?<!\?)$/, ".")}` : [])).join(" ");

/**
 * Make a form for the mapping at `path` in game.yaml. Give it the settings with `show`.
 * @param {string[]} path
 * @param {Field[]} fields
 */
export function settingsForm(path, fields) {
  const form = /** @type {Form} */ (document.createElement("pb-form"));
  form.fields = fields;
  form.addEventListener("pb-change", async (event) => {
    const { key, value, was } = /** @type {CustomEvent} */ (event).detail;
    const label = form.fields.find((field) => field.key === key)?.label;
    try {
      await change("/api/box/set", { path: [...path, key], value, was, label }, { quiet: true });
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      form.showError(key, explain(error));
    }
  });
  return {
    form,
    show(/** @type {Settings} */ settings) {
      form.values = valueAt(settings, path);
    },
  };
}

/**
 * Pick fields by their keys, in the order of the keys.
 * @type {(fields: Field[], keys: string[]) => Field[]}
 */
export const chosen = (fields, keys) => keys.flatMap((key) => fields.filter((field) => field.key === key));
