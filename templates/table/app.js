// The table's page. It follows the server's view of one seat, and draws each part whenever anything changes.

import { drawBanners } from "./banners.js";
import { choosing } from "./choosing.js";
import { all, region } from "./drawing.js";
import { drawFacts } from "./facts.js";
import { drawHand } from "./hand.js";
import { drawHeader } from "./header.js";
import { drawHost, openSeats } from "./host.js";
import { drawLog } from "./log.js";
import { drawMiddle } from "./middle.js";
import { prepareFlights } from "./motion.js";
import { isThing } from "./narrowing.js";
import { lightOffers } from "./offers.js";
import { retryPictures } from "./pictures.js";
import { drawPiles } from "./pieces.js";
import { checkHover } from "./pointing.js";
import { drawQuestion } from "./question.js";
import { showStep } from "./review.js";
import { drawSeats } from "./seats.js";
import { Failure, get } from "./server.js";
import { learnFaces, narrow, shownScene, state, subscribe, update } from "./store.js";

/** @import { Layout, Question, View } from "./types" */

const RETRY = 1500;

/** The story that was last drawn (the game, or its review), and how far its log had come. */
let told = { story: "", last: -1 };
let lastStep = "";

/** The entries since the table was last drawn, if it has simply gone on from there. */
function newEntries() {
  const log = shownScene()?.log ?? [];
  const before = told;
  told = { story: `${state.view.game} ${Boolean(state.review)}`, last: log.at(-1)?.number ?? -1 };
  const goesOn = before.story === told.story && (log[0]?.number ?? 0) <= before.last + 1;
  return goesOn ? log.filter((entry) => entry.number > before.last) : [];
}

/** Scroll to what may be chosen on a board and in the hand, if none of it is in view. */
function revealChoices() {
  for (const choices of [all(".board [data-choice]"), all("#hand [data-choice]")]) {
    const frame = choices[0]?.closest(".port, .piles");
    if (!frame) continue;
    if (frame.matches(".port")) frame.scrollIntoView({ block: "nearest" });
    const bounds = frame.getBoundingClientRect();
    const inView = choices.some((choice) => {
      const { top, bottom, left, right } = choice.getBoundingClientRect();
      return top >= bounds.top && bottom <= bounds.bottom && left >= bounds.left && right <= bounds.right;
    });
    if (!inView) choices[0].scrollIntoView({ block: "nearest", inline: "center" });
  }
}

function draw() {
  drawBanners();
  if (!state.view) return;
  const focused = document.activeElement;
  const keyboard = focused?.matches(":is(#dock *, .offered):focus-visible");
  const fly = prepareFlights(newEntries());
  const now = choosing();
  drawHeader();
  drawMiddle();
  drawSeats();
  drawHand();
  drawPiles();
  drawFacts();
  drawLog();
  drawQuestion(now);
  drawHost();
  lightOffers(now);
  checkHover();
  const step = `${now?.id} ${now?.picks.length}`;
  if (step !== lastStep && now && !now.sent) revealChoices();
  lastStep = step;
  fly();
  // Somebody who plays by keyboard is kept at the question when what they were on has gone.
  if (keyboard && !(focused?.isConnected && focused.matches("button, input, [tabindex]"))) {
    const same = focused?.hasAttribute("aria-pressed") && all(`[data-offer="${focused.getAttribute("data-offer")}"]`)[0];
    (same || region("asking").querySelector("h2"))?.focus();
  }
}

/**
 * Rules may offer the names of spaces, and not the spaces. If all the options are such names, the spaces are lit too.
 * @param {Question} question
 * @param {Layout} layout
 */
function findNamedSpaces({ options }, { boards }) {
  const spaces = Map.groupBy(boards.flatMap((board) => board.spaces), (space) => space.title);
  const named = options.every(({ text, parts }) => parts.length === 1 && !isThing(parts[0]) && spaces.get(text)?.length === 1);
  if (named) for (const { text, parts } of options) parts[0].pile = spaces.get(text)?.[0].pile;
}

/** @param {View} view */
async function accept(view) {
  const fresh = view.game !== state.view?.game;
  let { layout, review } = state;
  if (fresh || !layout) layout = view.scene && (await get("/layout"));
  if (fresh || !view.reviewable) review = null;
  learnFaces(layout, view.scene, view.question);
  if (layout && view.question) findNamedSpaces(view.question, layout);
  const firstSight = !state.view;
  const replay = view.host?.replay && view.reviewable && (fresh || !state.view.reviewable);
  update({ view, layout, review, offline: "" });
  retryPictures();
  if (replay) showStep(0);
  if (firstSight && view.host?.guests && !sessionStorage.getItem("invited")) {
    sessionStorage.setItem("invited", "yes");
    openSeats();
  }
}

/** Wait for each new view in turn. After any failure, ask for the view as it is, so as to know at once that all is well. */
async function follow() {
  for (;;) {
    try {
      await accept(await get(state.view && !state.offline ? `/view?after=${encodeURIComponent(state.view.version)}` : "/view"));
    } catch (error) {
      if (!(error instanceof Failure)) reportError(error);
      else if (error.status !== 429) update({ offline: error.status ? error.message : `${error.message} Trying again…` });
      await new Promise((resume) => setTimeout(resume, RETRY));
    }
  }
}

subscribe(draw);
narrow.addEventListener("change", draw);
follow();
