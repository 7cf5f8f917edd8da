// The page: it follows the server's state, and asks for the pictures of only the pieces on screen.

import { capital, plural } from "../editor/wording.js";
import { Detail } from "./detail.js";
import { $, arrange, control, element } from "./dom.js";
import { address, inEditor } from "./host.js";
import { copies, showBanner, showPanels } from "./panels.js";
import { searcher } from "./search.js";
import { Tile, tileOf } from "./tile.js";

/** @import { Piece, Section, State, View } from "./types.js" */

const PIXELS_PER_MM = 3.2;
const PAGE_SCALE = 0.55; // Rulebook pages are large beside cards.
const BATCH = 8;
const MOST_TILES = 3000; // Of one component.

const remembered = JSON.parse(sessionStorage.getItem("view") ?? "{}");
/** @type {View} */
const view = { search: "", filter: "", side: "front", guides: false, zoom: 0, scroll: 0, ...remembered };
/** @type {State} */
let state = { sections: [], changed: [], broken: [], pages: 0 };
/** @type {Map<string, Tile>} */
let tiles = new Map();
let changed = new Set();
let banner = new Set();
let drawing = false;
const blocks = new Map();
/** @type {Set<Tile>} */
const near = new Set();

const detail = new Detail(() => {
  markWaiting();
  draw();
});

const allTiles = () => (detail.tile ? [detail.tile, ...tiles.values()] : [...tiles.values()]);
/** @type {(tile: Tile) => View} */
const viewOf = (tile) => (tile === detail.tile ? { ...view, side: "both" } : view);
const stamp = () => [state.edition, view.side, view.guides, view.zoom, devicePixelRatio].join();

/** @param {Tile} tile */
function inSight(tile) {
  const { top, bottom, height } = tile.root.getBoundingClientRect();
  return height > 0 && bottom > $("header").offsetHeight && top < innerHeight;
}

const observer = new IntersectionObserver(
  (entries) => {
    for (const { target, isIntersecting } of entries) {
      const tile = tileOf.get(target);
      if (!tile) continue;
      tile.onScreen = isIntersecting;
      near[isIntersecting ? "add" : "delete"](tile);
      if (!isIntersecting && tile.drawn !== stamp()) tile.expect(view);
    }
    draw();
  },
  { rootMargin: "400px" },
);

/** @param {Tile} tile */
function resolution(tile) {
  const scale = PIXELS_PER_MM * 2 ** view.zoom * (tile.section.kind === "page" ? PAGE_SCALE : 1);
  const width = Math.max(tile.section.size[0], 10);
  const shown = tile === detail.tile ? detail.scale : Math.min(scale, screen.width / width);
  return shown * Math.max(devicePixelRatio, 1.5);
}

// The next few tiles to draw: the one in the dialog, then edited rows, then the rest in sight, then those nearby.
function nextBatch() {
  const due = [...(detail.tile ? [detail.tile] : []), ...near].filter((tile) => tile.root.isConnected && tile.drawn !== stamp());
  const ranks = due.map((tile) => (tile === detail.tile ? 0 : !inSight(tile) ? 3 : changed.has(tile.key) ? 1 : 2));
  const best = Math.min(...ranks);
  return due.filter((_, at) => ranks[at] === best).slice(0, BATCH);
}

async function draw() {
  if (drawing) return;
  drawing = true;
  try {
    for (let batch = nextBatch(); batch.length; batch = nextBatch()) {
      const asked = stamp();
      const body = JSON.stringify({ keys: batch.map((tile) => tile.key), guides: view.guides });
      const reply = await fetch(address("faces"), { method: "POST", body });
      if (!reply.ok) return;
      const answers = await reply.json();
      /** @param {Tile} tile */
      const paint = async (tile) => {
        if (asked !== stamp()) return;
        const answer = answers[tile.key] ?? { faces: [], notes: [] };
        const pixels = resolution(tile);
        const finish = await tile.prepare(answer, { ...viewOf(tile) }, pixels);
        if (asked !== stamp() || pixels !== resolution(tile)) return;
        finish();
        tile.drawn = asked;
        tile.annotate(banner);
      };
      await Promise.all(batch.map(paint));
    }
  } catch (error) {
    if (!(error instanceof TypeError)) throw error; // Else the server has gone, which `follow` will say.
  } finally {
    drawing = false;
  }
}

function sections() {
  let shown = 0;
  const books = (state.pages ? (state.documents ?? []) : []).map(([name, length, size]) => {
    const pieces = Array.from({ length }, (_, at) => ({
      key: `page ${shown + at + 1}`, name: `Page ${at + 1}`, copies: 1, cells: [], place: "",
    }));
    shown += length;
    const title = capital(name).replaceAll("-", " ");
    return { id: ` ${name}`, title, kind: "page", size, bleed: 0, backs: false, columns: [], pieces };
  });
  return [...state.sections, ...books];
}

/** @type {(section: Section) => (piece: Piece) => boolean} */
function matcher(section) {
  const found = searcher(view.search, section);
  /** @param {Piece} piece */
  const passes = ({ key }) => {
    if (view.filter === "!problems") return Boolean(tiles.get(key)?.told.length || tiles.get(key)?.own.length);
    if (view.filter === "!edited") return changed.has(key);
    return view.filter === "" || view.filter === `#${section.id}`;
  };
  return (piece) => passes(piece) && found(piece);
}

/** @type {(section: Section, pieces: Piece[]) => string} */
function summary(section, pieces) {
  if (section.kind === "page") return plural(pieces.length, "page");
  const part = pieces.length < section.pieces.length;
  const size = section.size[0] ? `${section.size.map((side) => +side.toFixed(1)).join(" × ")} mm` : "";
  return [
    `${part ? `${pieces.length.toLocaleString("en")} of ` : ""}${plural(section.pieces.length, "design")}`,
    plural(copies(pieces), "piece"),
    section.kind === "supply" ? "not printed" : size,
    pieces.length > MOST_TILES && `the first ${MOST_TILES.toLocaleString("en")} are shown; search for the rest`,
  ].filter(Boolean).join(" · ");
}

function layOut() {
  const shown = [];
  for (const section of sections()) {
    const pieces = section.pieces.filter(matcher(section));
    if (!pieces.length) continue;
    if (!blocks.has(section.id)) blocks.set(section.id, element("section", "", element("h2"), element("div", "grid")));
    const block = blocks.get(section.id);
    if (block.className !== section.kind) block.className = section.kind;
    block.firstChild.replaceChildren(element("bdi", "", section.title), element("span", "", summary(section, pieces)));
    arrange(block.lastChild, pieces.slice(0, MOST_TILES).flatMap((piece) => tiles.get(piece.key)?.root ?? []));
    shown.push(block);
  }
  arrange($("sections"), shown);
  $("nothing").hidden = shown.length > 0 || !state.sections.length;
  $("legend").hidden = !view.guides;
  $("sections").style.setProperty("--zoom", `${PIXELS_PER_MM * 2 ** view.zoom}px`);
  $("sections").style.setProperty("--page-scale", String(PAGE_SCALE));
}

function markWaiting() {
  const now = stamp();
  for (const tile of allTiles()) if (tile.drawn !== now) tile.expect(viewOf(tile));
}

function listFilters() {
  const choices = [["", "Everything"], ["!problems", "With problems"], ["!edited", "Last edited"]];
  choices.push(...sections().map((section) => [`#${section.id}`, section.title]));
  if ($("filter").dataset.choices === JSON.stringify(choices)) return;
  $("filter").dataset.choices = JSON.stringify(choices);
  $("filter").replaceChildren(...choices.map(([value, label]) => new Option(label, value)));
  if (state.inspection && !choices.some(([value]) => value === view.filter)) view.filter = "";
  control("filter").value = view.filter;
}

function syncTiles() {
  const before = tiles;
  tiles = new Map();
  for (const section of sections()) {
    for (const piece of section.pieces) {
      const tile = before.get(piece.key) ?? new Tile(section, piece);
      if (!before.delete(piece.key) && section.kind !== "supply") observer.observe(tile.root);
      tile.describe(section, piece);
      tile.told = [];
      if (!tile.onScreen && tile.drawn !== stamp()) tile.own = [];
      tiles.set(piece.key, tile);
    }
  }
  for (const gone of before.values()) {
    observer.unobserve(gone.root);
    near.delete(gone);
  }
  for (const found of [...state.broken, ...(state.inspection?.findings ?? [])]) {
    if (found.severity !== "note") for (const key of found.pieces ?? []) tiles.get(key)?.told.push(found);
  }
  detail.follow(tiles);
  for (const tile of allTiles()) tile.annotate(banner);
}

/**
 * Browsers hold the scroll position only while the element that they chose stays where it is among its neighbours.
 * @param {() => void} change
 */
function keepingPlace(change) {
  const marks = [...near].filter(inSight).map(({ root }) => ({ root, top: root.getBoundingClientRect().top }));
  const atTop = scrollY === 0;
  change();
  const kept = marks.filter(({ root }) => root.isConnected).sort((a, b) => a.top - b.top);
  const moves = kept.map(({ root, top }) => root.getBoundingClientRect().top - top);
  if (atTop || !moves.length) return;
  // The median, so that one row moved far away does not take the view with it.
  scrollBy(0, moves.sort((a, b) => Math.abs(a) - Math.abs(b))[moves.length >> 1]);
}

/** @param {string} key */
function reveal(key) {
  const tile = tiles.get(key);
  if (!tile) return;
  if (!tile.root.isConnected) change({ search: "", filter: "" });
  if (!tile.root.isConnected) change({ search: `"${tile.piece.name}"` });
  $("jump").hidden = true;
  tile.root.scrollIntoView({ block: "center" });
  if (tile.drawn === stamp()) tile.flash();
  else tile.noticed = true;
}

// An edit out of sight is offered, never scrolled to.
function announce() {
  const edited = [...changed].flatMap((key) => tiles.get(key) ?? []);
  const seen = edited.filter((tile) => tile.root.isConnected).slice(0, MOST_TILES).filter(inSight);
  for (const tile of seen) tile.noticed = true;
  $("jump").hidden = seen.length > 0 || !edited.length;
  if ($("jump").hidden) return;
  const others = edited.length > 1 ? ` and ${edited.length - 1} more` : "";
  $("jump").replaceChildren("Edited: ", element("bdi", "", edited[0].piece.name), others, element("b", "", "Show"));
  $("jump").onclick = () => reveal(edited[0].key);
}

/** @param {State} next */
function accept(next) {
  const [first, edited] = [!state.sections.length, next.edited !== state.edited];
  state = next;
  changed = new Set(state.changed);
  // A mended error lingers in the last check's findings, and must not turn up under a piece meanwhile.
  banner = new Set([...(state.checking ? banner : []), ...state.broken.map((found) => found.message)]);
  document.body.classList.remove("stopped");
  keepingPlace(() => {
    showPanels(state, reveal);
    syncTiles();
    listFilters();
    markWaiting();
    layOut();
  });
  if (first) scrollTo(0, view.scroll);
  else if (edited) announce();
  draw();
}

/** @param {Partial<View>} settings */
function change(settings) {
  Object.assign(view, settings);
  control("search").value = view.search;
  control("filter").value = view.filter;
  control("guides").checked = view.guides;
  control("zoom").value = String(view.zoom);
  for (const radio of $("side").querySelectorAll("input")) radio.checked = radio.value === view.side;
  keepingPlace(() => {
    markWaiting();
    layOut();
  });
  if ("search" in settings || "filter" in settings) scrollTo(0, 0);
  draw();
}

/** @param {Element | null | undefined} root of a tile */
function enlarge(root) {
  const tile = root && tileOf.get(root);
  if (tile) detail.open(tile);
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  const shown = detail.tile && tiles.get(detail.tile.key)?.root;
  if (event.key === "ArrowLeft") enlarge(shown?.previousElementSibling);
  else if (event.key === "ArrowRight") enlarge(shown?.nextElementSibling);
  else if (event.key === "/" && !shown && event.target !== $("search")) {
    event.preventDefault();
    control("search").select();
  }
}

async function follow() {
  for (let version = ""; ; ) {
    const next = await fetch(address(`state?after=${version}`)).then((reply) => (reply.ok ? reply.json() : null)).catch(() => null);
    if (!next) {
      version = "";
      document.body.classList.add("stopped");
      const message = "run punchboard preview again, and this page will carry on";
      if (!inEditor) showBanner("The preview has stopped", [{ message }]);
      await new Promise((resume) => setTimeout(resume, 1000));
    } else if (next.version !== version) {
      version = next.version;
      accept(next);
    }
  }
}

$("search").oninput = () => change({ search: control("search").value });
$("filter").onchange = () => change({ filter: control("filter").value });
for (const radio of $("side").querySelectorAll("input")) {
  radio.onchange = () => change({ side: /** @type {View["side"]} */ (radio.value) });
}
$("guides").onchange = () => change({ guides: control("guides").checked });
$("zoom").oninput = () => change({ zoom: Number(control("zoom").value) });
$("sections").onclick = ({ target }) => {
  if (target instanceof Element) enlarge(target.closest(".faces, .piece figcaption")?.closest(".piece"));
};
addEventListener("keydown", onKey);
addEventListener("pagehide", () => sessionStorage.setItem("view", JSON.stringify({ ...view, scroll: scrollY })));
history.scrollRestoration = "manual";
change({});
follow();
