// Keeps the selection in the address, so that a reload comes back to the same area and card.

import { store } from "../store.js";

/** @type {{area: import("../store.js").Area, label: string, icon: string}[]} */
export const AREAS = [
  { area: "overview", label: "Overview", icon: "view-grid-outline" },
  { area: "cards", label: "Cards", icon: "table" },
  { area: "design", label: "Design", icon: "vector-square-edit" },
  { area: "box", label: "Box", icon: "package-variant-closed" },
  { area: "rules", label: "Rules", icon: "book-open-page-variant-outline" },
  { area: "odds", label: "Odds", icon: "dice-multiple-outline" },
  { area: "play", label: "Play", icon: "play-circle-outline" },
  { area: "print", label: "Print", icon: "printer-outline" },
];

export function keepPlace() {
  const saved = new URLSearchParams(location.hash.slice(1));
  const component = store.state.components.find((each) => each.id === saved.get("component"));
  const row = Math.trunc(Number(saved.get("row")));
  const area = AREAS.find((each) => each.area === saved.get("area"))?.area;
  if (area) store.select({ area });
  if (component) store.select({ component: component.id, row: row > 0 && row < component.rows ? row : 0 });

  // Browsers limit how often the address may change, and holding an arrow key would pass that limit.
  let timer = 0;
  store.watch(
    ({ state, selection }) => [state.game, selection.area, selection.component, selection.row],
    () => {
      clearTimeout(timer);
      timer = setTimeout(write, 200);
    },
  );
}

function write() {
  const { area, component, row } = store.selection;
  const place = store.state.game ? `#${new URLSearchParams({ area, component: component ?? "", row: `${row}` })}` : "";
  history.replaceState(null, "", location.pathname + location.search + place);
}
