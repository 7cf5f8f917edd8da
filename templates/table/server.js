// Requests to the table's server, as types.d.ts lists them.

import { toast } from "../editor/dom.js";

const key = new URLSearchParams(location.search).get("key") ?? "";

/** A request that was refused or, with a status of 0, that got no reply. */
export class Failure extends Error {
  /** @param {string} message @param {number} status */
  constructor(message, status) {
    super(message);
    this.status = status;
  }
}

/** Add the key to the address of a picture or a document. @param {string} path */
export const keyed = (path) => `${path}?key=${encodeURIComponent(key)}`;

/**
 * A connection that dies in silence, as when a phone leaves the network, is given up after half a minute.
 * @param {string} path
 * @param {RequestInit} [options]
 */
async function request(path, options) {
  const headers = { "X-Punchboard-Key": key, "Content-Type": "application/json" };
  const lost = () => Promise.reject(new Failure("The connection to the table is lost.", 0));
  const reply = await fetch(path, { ...options, headers, signal: AbortSignal.timeout(30_000) }).catch(lost);
  const text = await reply.text().catch(lost);
  if (!reply.ok) throw new Failure(text, reply.status);
  return text;
}

/** @type {(path: string) => Promise<any>} */
export const get = async (path) => JSON.parse(await request(path));

/** @param {unknown} error */
export function complain(error) {
  if (error instanceof Failure) toast(error.message, { error: true });
  else reportError(error);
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
