// Requests to the table's server, as types.d.ts lists them.

import { toast } from "../editor/dom.js";

const key = new URLSearchParams(location.search).get("key") ?? "";

/** The server was reached, and said no. */
export class Refusal extends Error {
  /** @param {string} message @param {number} status */
  constructor(message, status) {
    super(message);
    this.status = status;
  }
}

/** Add the key to the address of a picture or a document. @param {string} path */
export const keyed = (path) => `${path}?key=${encodeURIComponent(key)}`;

/** @param {string} path @param {RequestInit} options */
async function request(path, options) {
  const headers = { "X-Punchboard-Key": key, "Content-Type": "application/json" };
  const reply = await fetch(path, { ...options, headers });
  if (!reply.ok) throw new Refusal(await reply.text(), reply.status);
  return reply;
}

/**
 * A connection that dies in silence, as when a phone leaves the network, is given up after half a minute.
 * @param {string} path
 * @returns {Promise<any>}
 */
export async function get(path) {
  return (await request(path, { signal: AbortSignal.timeout(30_000) })).json();
}

/** @param {unknown} error */
export function complain(error) {
  toast(error instanceof Refusal ? error.message : "The table cannot be reached. Try again.", { error: true });
}

/**
 * Ask for a change, and tell whether it was made. If not, the player is told why.
 * @param {string} path
 * @param {object} body
 */
export async function post(path, body = {}) {
  try {
    await request(path, { method: "POST", body: JSON.stringify(body) });
    return true;
  } catch (error) {
    complain(error);
    return false;
  }
}
