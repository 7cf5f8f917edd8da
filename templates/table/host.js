// What only the host can do: fill the seats, set the bots' pace, and start or resume a game.

import { button, dialog, h, toast } from "../editor/dom.js";
import { redraw, sheet } from "./drawing.js";
import { complain, get, keyed, post } from "./server.js";
import { state } from "./store.js";
import { nameTag, plain } from "./words.js";

/** @import { Host, SavedGame, Seat } from "./types" */

const seatRows = h("ul", { class: "seating" });
const record = h("p", { class: "muted record" });

/** A page on the local network has no `navigator.clipboard`, so the old command does the copying. @param {HTMLInputElement} field */
function copy(field) {
  field.select();
  toast(document.execCommand("copy") ? "The link is copied." : "The link is selected, ready to copy.");
}

/** @param {Seat} seat @param {Host} host */
function seatRow({ number, person, bot, team }, host) {
  const own = number === state.view.you;
  const bots = [...new Set([...host.bots, ...(bot ? [bot] : [])])];
  const options = [h("option", { value: "" }, own ? "You" : "A person"), ...bots.map((name) => h("option", { value: name }, `Bot: ${name}`))];
  const change = () => post("/host/seat", { seat: number, bot: who.value || null });
  const who = h("select", { value: bot ?? "", "aria-label": `Who plays seat ${number}`, onchange: change }, options);
  const place = [`Seat ${number}`, team !== null && `team ${team}`, person && bot && "away"].filter(Boolean).join(", ");
  const row = [h("div", { class: "sitter" }, h("span", null, nameTag(number), h("small", null, place)), who)];
  const address = host.links.find((link) => link.seat === number)?.address;
  if (!address) return row;
  const field = h("input", { value: address, readonly: true, "aria-label": `Link for seat ${number}`, onfocus: () => field.select() });
  const open = h("a", { class: "button", href: address, target: "_blank", rel: "noreferrer" }, "Open");
  const code = host.guests && h("img", { class: "qr", src: `${keyed(`/host/qr/${number}.svg`)}&game=${encodeURIComponent(state.view.game)}`, alt: `QR code for seat ${number}` });
  return [...row, h("div", { class: "link" }, field, button("Copy", () => copy(field), { icon: "content-copy" }), open), code];
}

/** Keep the dialog of seats up to date while it is open. */
export function drawHost() {
  const { host, seats } = state.view;
  if (!host || !seatRows.isConnected) return;
  while (seatRows.childElementCount > seats.length) seatRows.lastElementChild?.remove();
  for (const [index, seat] of seats.entries()) {
    const row = seatRows.children[index] ?? seatRows.appendChild(h("li"));
    const focused = row.contains(document.activeElement);
    redraw(row, [seat, host.links.find((link) => link.seat === seat.number)], () => seatRow(seat, host));
    if (focused && !row.contains(document.activeElement)) row.querySelector("select")?.focus();
  }
  redraw(record, host.record, () => host.record && ["The game is saved as it goes, in ", h("code", null, host.record)]);
}

/** @param {number} seconds */
function paceField(seconds) {
  const output = h("output");
  const show = () => {
    output.value = slider.valueAsNumber ? `${slider.value} s` : "No pause";
  };
  const save = () => post("/host/pace", { seconds: slider.valueAsNumber });
  const slider = h("input", { type: "range", min: 0, max: 5, step: 0.1, value: seconds, oninput: show, onchange: save });
  show();
  return h("label", { class: "pace" }, "Pause before a bot moves", slider, output);
}

export function openSeats() {
  const { host } = state.view;
  if (!host) return;
  const reach = host.guests
    ? "Give each person the link or QR code of their seat. It works on this network, and shows that seat's hand to whoever has it."
    : "Links work only on this computer. To let friends join from their phones, start Punchboard with --guests.";
  const done = h("div", { class: "actions" }, button("Done", () => box.close(), { class: "primary" }));
  const box = sheet("Seats", "seats", h("p", { class: "muted" }, reach), seatRows, paceField(host.pace), record, done);
  drawHost();
}

export async function openNewGame() {
  const { host, seats } = state.view;
  if (!host) return;
  const teams = new Set(seats.map((seat) => seat.team).filter((team) => team !== null)).size;
  const same = host.seatings.findIndex((each) => each.players === seats.length && each.teams === teams);
  const seating = h("select", { value: Math.max(0, same) }, host.seatings.map((each, index) => h("option", { value: index }, each.text)));
  const seed = h("input", { type: "number", min: 0, max: Number.MAX_SAFE_INTEGER, step: 1, placeholder: "Any" });
  const fields = [
    h("label", { class: "field" }, "Players", seating),
    h("label", { class: "field" }, "Seed (the same seed gives the same deal)", seed),
    h("p", { class: "muted" }, "You can go back to this game from Saved games."),
  ];
  if (!(await dialog("New game", fields, "Deal"))) return;
  const chosen = host.seatings[Number(seating.value)];
  post("/host/new", { players: chosen.players, teams: chosen.teams, seed: seed.value ? seed.valueAsNumber : undefined });
}

export async function openSavedGames() {
  try {
    /** @type {SavedGame[]} */
    const games = await get("/host/records");
    const rows = games.map(({ name, text }) => {
      const open = async () => (await post("/host/open", { name })) && box.close();
      return h("li", null, h("span", null, plain(text), h("small", null, name)), h("span", { class: "spacer" }), button("Open", open));
    });
    const box = sheet("Saved games", "saved", rows.length ? h("ul", { class: "listing" }, rows) : h("p", { class: "muted" }, "None yet."));
  } catch (error) {
    complain(error);
  }
}
