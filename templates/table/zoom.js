// A window on something that can be zoomed and panned. It scrolls as any element does, so touch and keys work natively.

import { h, iconButton } from "../editor/dom.js";
import { styled } from "./drawing.js";

const MOST = 6;
const STEP = 1.5;

/**
 * @param {HTMLElement} stage whose contents are sized by `--mm`
 * @param {[number, number]} size in mm
 */
export function zoomable(stage, [width, height]) {
  let zoom = 1;
  const port = h("div", { class: "port" }, stage);

  /** Zoom so that one point of the screen, by default the centre, stays on the same spot. @param {number} wanted @param {{x: number, y: number}} [point] */
  function zoomTo(wanted, point) {
    const frame = port.getBoundingClientRect();
    const { x, y } = point ?? { x: frame.x + frame.width / 2, y: frame.y + frame.height / 2 };
    const before = stage.getBoundingClientRect();
    zoom = Math.min(MOST, Math.max(1, wanted));
    styled(made, { zoom }).classList.toggle("zoomed", zoom > 1);
    out.disabled = zoom === 1;
    const after = stage.getBoundingClientRect();
    port.scrollBy(after.x + ((x - before.x) * after.width) / before.width - x, after.y + ((y - before.y) * after.height) / before.height - y);
  }

  port.addEventListener("wheel", (event) => {
    if (!event.ctrlKey && !event.metaKey) return;
    event.preventDefault();
    zoomTo(zoom * Math.exp(-Math.max(-30, Math.min(30, event.deltaY)) / 100), event);
  }, { passive: false });

  let pinch = 0;
  /** @param {TouchEvent} event */
  const onTouch = (event) => {
    if (event.touches.length !== 2) return;
    const [one, other] = event.touches;
    const spread = Math.hypot(one.clientX - other.clientX, one.clientY - other.clientY);
    if (event.cancelable) event.preventDefault();
    const centre = { x: (one.clientX + other.clientX) / 2, y: (one.clientY + other.clientY) / 2 };
    if (event.type === "touchmove" && pinch) zoomTo((zoom * spread) / pinch, centre);
    pinch = spread;
  };
  port.addEventListener("touchstart", onTouch, { passive: false });
  port.addEventListener("touchmove", onTouch, { passive: false });

  let dragged = 0;
  port.addEventListener("pointerdown", () => {
    dragged = 0;
  });
  port.addEventListener("pointermove", (event) => {
    if (event.pointerType !== "mouse" || event.buttons !== 1 || zoom === 1) return;
    dragged += Math.abs(event.movementX) + Math.abs(event.movementY);
    port.scrollBy(-event.movementX, -event.movementY);
  });
  // The click that ends a drag must not choose what is under it.
  port.addEventListener("click", (event) => dragged > 6 && event.detail > 0 && event.stopPropagation(), { capture: true });

  const out = iconButton("magnify-minus-outline", "Zoom out", () => zoomTo(zoom / STEP), { disabled: true });
  const buttons = h("div", { class: "zoom-buttons" }, out, iconButton("magnify-plus-outline", "Zoom in", () => zoomTo(zoom * STEP)));
  const made = styled(h("div", { class: "zoomable" }, port, buttons), { width, height, zoom });
  return made;
}
