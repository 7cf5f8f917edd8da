// The renderer's pictures of faces, each fetched at the width that its place on screen needs.

import { keyed } from "./server.js";

const WIDTHS = [160, 320, 640, 1280, 2560];
// A browser opens six connections to a server. Some must stay free, or an answer would wait behind pictures.
const AT_ONCE = 3;

/** @typedef {{face: string, width: number, image: HTMLImageElement, ready: boolean, waiting: Set<HTMLImageElement>}} Picture */

/** Holding on to an image keeps it in memory, so a piece that is drawn again does not flicker. @type {Map<string, Picture>} */
const pictures = new Map();
/** @type {Picture[]} */
const queue = [];
/** @type {Picture[]} */
const failed = [];
let loading = 0;

function loadMore() {
  while (loading < AT_ONCE) {
    const picture = queue.shift();
    if (!picture) return;
    loading += 1;
    picture.image.onload = picture.image.onerror = (/** @type {any} */ event) => {
      loading -= 1;
      picture.ready = event.type === "load";
      if (picture.ready) {
        for (const image of picture.waiting) show(image, picture);
        picture.waiting.clear();
      } else failed.push(picture);
      loadMore();
    };
    picture.image.src = keyed(`/faces/${encodeURIComponent(picture.face)}/${picture.width}.webp`);
  }
}

/** Ask again for the pictures that did not come, as when the connection was lost. */
export function retryPictures() {
  queue.push(...failed.splice(0).filter((picture) => [...picture.waiting].some((image) => image.isConnected) || forget(picture)));
  loadMore();
}

/** @param {Picture} picture */
function forget(picture) {
  pictures.delete(`${picture.face}/${picture.width}`);
  return false;
}

/** @param {HTMLImageElement} image @param {Picture} picture */
function show(image, picture) {
  if (Number(image.dataset.width ?? 0) >= picture.width) return;
  image.dataset.width = String(picture.width);
  image.src = picture.image.src;
}

/** Show the sharpest picture at hand, and fetch a sharper one if that is too small. @param {HTMLImageElement} image @param {number} pixels */
function sharpen(image, pixels) {
  const face = image.dataset.picture ?? "";
  const width = WIDTHS.find((each) => each >= pixels) ?? 2560;
  const ready = WIDTHS.flatMap((each) => pictures.get(`${face}/${each}`) ?? []).filter((picture) => picture.ready);
  const best = ready.find((picture) => picture.width >= width) ?? ready.at(-1);
  if (best) show(image, best);
  if (best && best.width >= width) return;
  let picture = pictures.get(`${face}/${width}`);
  if (!picture) {
    picture = { face, width, image: new Image(), ready: false, waiting: new Set() };
    pictures.set(`${face}/${width}`, picture);
    if (image.closest("#dock, dialog, .closeup")) queue.unshift(picture);
    else queue.push(picture);
  }
  picture.waiting.add(image);
}

const sizes = new ResizeObserver((entries) => {
  for (const { target, contentRect } of entries) {
    if (!target.isConnected) sizes.unobserve(target);
    else if (contentRect.width) sharpen(/** @type {HTMLImageElement} */ (target), contentRect.width * Math.max(devicePixelRatio, 1.3));
  }
  loadMore();
});

/** Make an image that fills its parent, and keeps itself sharp. @param {string} face */
export function picture(face) {
  const image = Object.assign(new Image(), { alt: "", draggable: false, decoding: "sync" });
  image.dataset.picture = face;
  sizes.observe(image);
  return image;
}
