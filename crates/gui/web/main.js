// Loads the application, and tells it what happens to the page.

import load, { Application, isShortcut, runWorker } from "./gridgame.js";
import * as page from "./page.js";

const canvas = /** @type {HTMLCanvasElement} */ (page.element("canvas"));
const asksForPlayer = () => location.hash.split("&").includes("player");
const isPlayer = asksForPlayer();

/** The pages of this site that are open. The browser frees a page's lock when the page has gone. */
async function openOwners() {
  try {
    const { held } = await navigator.locks.query();
    navigator.locks.request(page.owner(), () => new Promise(() => {}));
    return held?.map((lock) => lock.name ?? "") ?? [];
  } catch {
    // There are none without HTTPS, or where storage is forbidden.
    return [];
  }
}

/** @param {Application} application */
function listen(application) {
  const early = { capture: true };
  addEventListener("hashchange", () => {
    if (asksForPlayer() !== isPlayer || (isPlayer && page.hasCrashed)) return location.reload();
    if (location.hash) application.openLink(location.hash);
    page.showLink(location.hash);
  });
  const flush = () => page.hasCrashed || application.flush();
  document.addEventListener("visibilitychange", () => document.hidden && flush());
  addEventListener("beforeunload", (event) => flush() || event.preventDefault());
  canvas.addEventListener("webglcontextlost", () => {
    const loss = flush() ? "" : " Your last changes could not be stored.";
    page.fail("The browser has taken the graphics away", `Reload the page to go on.${loss}`);
  });
  addEventListener("drop", (event) => page.admit(event.dataTransfer?.files ?? []), early);
  // The toolkit would take a finger for two presses: this one, and that of the touch.
  addEventListener("pointerdown", (it) => it.pointerType === "touch" && it.stopPropagation(), early);
  if (isPlayer) return;
  addEventListener("keydown", (event) => {
    const { key, ctrlKey, metaKey, shiftKey, altKey } = event;
    // Windows reports AltGr as both, and that types a character.
    if (ctrlKey && altKey) return;
    if (isShortcut(key, ctrlKey || metaKey, shiftKey, altKey)) event.preventDefault();
  }, early);
  canvas.focus();
}

async function start() {
  if (!("Suspending" in (globalThis.WebAssembly ?? {}))) {
    const advice = "It needs WebAssembly as in Chrome or Edge 137, Firefox 153 or Safari 27.";
    return page.fail("This browser is too old for gridgame", advice);
  }
  // The toolkit takes this context. It smooths edges itself, and a second smoothing is slow.
  const plain = { antialias: false, depth: false, alpha: false };
  if (!(canvas.getContext("webgl2", plain) ?? canvas.getContext("webgl", plain))) {
    const advice = "Switch on WebGL or graphics acceleration in the browser's settings.";
    return page.fail("gridgame needs WebGL, which this browser does not offer", advice);
  }
  try {
    await load();
  } catch (error) {
    return page.fail("gridgame could not be loaded", "Try to reload the page.", String(error));
  }
  addEventListener("error", (event) => page.crash(event.message));
  addEventListener("unhandledrejection", (event) => page.crash(String(event.reason)));
  Object.assign(page.host, { runWorker, openOwners: await openOwners() });
  const application = await Application.start(canvas, isPlayer);
  const isRestored = history.state !== "crashed" && application.restore();
  // After Reload or Back the link's world is among those restored, at the turn that it had reached.
  if (location.hash && !(isRestored && history.state === location.hash)) application.openLink(location.hash);
  page.showLink(location.hash);
  listen(application);
}

start();
