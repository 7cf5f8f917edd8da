// Talking to the server. Changes go one at a time, in order, and one that cannot be saved is kept and tried again.

import { toast } from "./dom.js";
import { store } from "./store.js";

const RETRY_MS = 2000;
const MAX_UPLOAD_MB = 50;
/** A change that fails in one of these ways may succeed later. */
const PASSING = ["offline", "cannot-save", "game-closed"];

let key = new URLSearchParams(location.search).get("key") ?? "";

// Punchboard has a new key each time that it starts. The page that it opens then tells the older pages at the same
// address, which can go on to save whatever they were holding.
const tabs = new BroadcastChannel("key");
tabs.postMessage(key);
tabs.onmessage = ({ data }) => {
  key = data;
  history.replaceState(null, "", address("/") + location.hash);
};

/** What the server refused, or `code` "offline" if it did not answer. */
export class ApiError extends Error {
  /** @param {{code: string, message: string, hint?: string | null, file?: string, line?: number, column?: number}} found */
  constructor(found) {
    super(found.message);
    this.code = found.code;
    this.hint = found.hint;
    this.file = found.file;
    this.line = found.line;
    this.column = found.column;
  }
}

// A refusal has been shown by the time that it is thrown, so a caller with nothing to add need not catch it.
addEventListener("unhandledrejection", (event) => event.reason instanceof ApiError && event.preventDefault());

/**
 * Make an address that carries the key, for a picture or a download.
 * @param {string} path
 * @param {Record<string, unknown>} [query] values that are null or undefined are left out
 */
export function address(path, query = {}) {
  const url = new URL(path, location.origin);
  for (const [name, value] of Object.entries({ ...query, key })) {
    if (value !== null && value !== undefined) url.searchParams.set(name, String(value));
  }
  return url.pathname + url.search;
}

/**
 * @param {string} name of a picture, as `PreviewState.offer` gives it
 * @param {number} width in pixels
 */
export const pictureAddress = (name, width) => address(`/pictures/${name}/${Math.round(width)}.png`);

/** @type {(url: string, options: RequestInit, game?: string | null) => Promise<any>} */
async function send(url, options, game = store.state.game) {
  let reply;
  let body;
  try {
    reply = await fetch(url, { ...options, headers: { "X-Punchboard-Game": game ?? "" } });
    body = await reply.text();
  } catch {
    if (options.signal?.aborted) throw new ApiError({ code: "aborted", message: "the request was called off" });
    throw new ApiError({ code: "offline", message: "Punchboard has stopped", hint: "start it again to carry on" });
  }
  const json = reply.headers.get("Content-Type")?.startsWith("application/json");
  if (reply.ok) return json ? JSON.parse(body) : body;
  if (json) throw new ApiError(JSON.parse(body).error);
  if (reply.status !== 403) throw new ApiError({ code: "refused", message: body });
  throw new ApiError({ code: "offline", message: "Punchboard has started again", hint: "open the address that it printed" });
}

/** @type {(error: unknown, quiet?: boolean) => never} */
function fail(error, quiet) {
  if (error instanceof ApiError && !quiet && !["offline", "game-closed", "aborted"].includes(error.code)) {
    toast(error.message, { error: true, hint: error.hint });
  }
  throw error;
}

/**
 * Read something. A refusal is shown, unless `quiet`, and then thrown as an `ApiError`.
 * @param {string} path such as `/api/cards/table`
 * @param {Record<string, unknown>} [query]
 * @param {{quiet?: boolean, signal?: AbortSignal}} [options]
 * @returns {Promise<any>}
 */
export function get(path, query = {}, { quiet, signal } = {}) {
  return send(address(path, query), { signal }).catch((error) => fail(error, quiet));
}

/** How saving stands. It fires `change`. */
export const saving = Object.assign(new EventTarget(), {
  waiting: 0,
  /** @type {ApiError | null} why the first of the waiting changes cannot be saved */
  trouble: null,
  retry: () => {},
  discard: () => {},
});

/** @param {Partial<typeof saving>} changes */
function tell(changes) {
  Object.assign(saving, changes).dispatchEvent(new Event("change"));
}

/** @type {Promise<unknown>} */
let queue = Promise.resolve();

/** @type {(path: string, query: Record<string, unknown>, body: BodyInit, quiet?: boolean) => Promise<any>} */
function enqueue(path, query, body, quiet) {
  const game = store.state.game;
  tell({ waiting: saving.waiting + 1 });
  const done = queue
    .then(() => insist(() => send(address(path, query), { method: "POST", body }, game)))
    .finally(() => tell({ waiting: saving.waiting - 1, trouble: null }))
    .then((answer) => {
      if (answer.state) store.receive(answer.state);
      return answer.result;
    });
  queue = done.catch(() => {});
  return done.catch((error) => fail(error, quiet));
}

/**
 * Try until the disk or the server lets the change through, or the designer gives it up.
 * @param {() => Promise<any>} attempt
 */
async function insist(attempt) {
  for (;;) {
    try {
      return await attempt();
    } catch (error) {
      if (!(error instanceof ApiError) || !PASSING.includes(error.code)) throw error;
      await new Promise((resolve, reject) => {
        const discard = () => reject(new ApiError({ code: "aborted", message: "the change was given up" }));
        tell({ trouble: error, retry: () => resolve(null), discard });
        setTimeout(resolve, RETRY_MS);
      });
    }
  }
}

/**
 * Change something, and return what the handler returned. The store has the new state by then. While a file is locked,
 * the disk is full or the server is away, the promise waits. A refusal is shown, unless `quiet`, and then thrown.
 * @param {string} path
 * @param {object} [body]
 * @param {{quiet?: boolean}} [options]
 */
export function change(path, body = {}, { quiet } = {}) {
  return enqueue(path, {}, JSON.stringify(body), quiet);
}

/**
 * Ask for a change ahead of any that are waiting, as opening a game must be when they are waiting for just that.
 * @param {string} path
 * @param {object} body
 */
export async function changeAtOnce(path, body) {
  const answer = await send(address(path), { method: "POST", body: JSON.stringify(body) }).catch(fail);
  store.receive(answer.state);
}

/**
 * Send a file, as `change` sends JSON.
 * @param {string} path
 * @param {File} file
 * @param {Record<string, unknown>} [query]
 * @param {{quiet?: boolean}} [options]
 */
export async function upload(path, file, query = {}, { quiet } = {}) {
  // A server that refuses a file half way through looks, to the browser, like one that has stopped.
  if (file.size > MAX_UPLOAD_MB * 2 ** 20) {
    const message = `${file.name} is larger than ${MAX_UPLOAD_MB} MB`;
    fail(new ApiError({ code: "too-large", message, hint: "use a smaller copy" }), quiet);
  }
  return enqueue(path, { name: file.name, ...query }, file, quiet);
}

/**
 * Add a picture to the game, or an icon, a font or a colour profile, and return its path, such as `art/owl.png`.
 * @param {File} file
 * @param {{folder?: "art" | "icons" | "fonts" | "profiles", merge?: string}} [options] `merge` joins it to a change with that key
 * @returns {Promise<string>}
 */
export async function addFile(file, options = {}) {
  return (await upload("/api/upload", file, options)).path;
}
