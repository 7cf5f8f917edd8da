// The page stands alone as the preview, or in a frame as the editor's overview.

export const inEditor = parent !== window;

/**
 * The editor's addresses need its key.
 * @param {string} path
 */
export function address(path) {
  const key = inEditor && new URLSearchParams(parent.location.search).get("key");
  return key ? `${path}${path.includes("?") ? "&" : "?"}key=${encodeURIComponent(key)}` : path;
}

/** @param {{area: string, component: string, row: number}} select */
export const openInEditor = (select) => parent.postMessage({ select }, location.origin);

if (inEditor) {
  const root = document.documentElement;
  const matchTheme = () => root.setAttribute("data-theme", localStorage.getItem("theme") ?? "");
  root.classList.add("in-editor");
  matchTheme();
  addEventListener("storage", matchTheme);
  // Keys go to the frame that has the focus, and undo and redo are the editor's.
  addEventListener("keydown", (event) => {
    const shortcut = (event.ctrlKey || event.metaKey) && !(event.target instanceof HTMLInputElement);
    if (shortcut && !parent.dispatchEvent(new KeyboardEvent("keydown", event))) event.preventDefault();
  });
}
