// What the application needs from the browser. `src/platform/web/page.rs` declares it.

// Workers

/** @type {{ runWorker: () => unknown, openOwners: string[] }} What `main.js` fills in. */
export const host = { runWorker: () => {}, openOwners: [] };

/** @type {(() => void)[]} */
const ready = [];
// A timer would be held back by 4 ms, and by a second in a hidden tab.
const channel = new MessageChannel();
channel.port1.onmessage = () => ready.shift()?.();

/** @returns {Promise<void>} Settles once the browser and the other workers have had a turn. */
export function nextSlice() {
  return new Promise((resolve) => {
    ready.push(() => hasCrashed || resolve());
    channel.port2.postMessage(null);
  });
}

export function startWorker() {
  nextSlice().then(host.runWorker);
}

/** @type {Map<number, (value?: unknown) => void>} */
const parked = new Map();

/** Settles after a time, or at `unpark`. @param {number} worker @param {number} milliseconds */
export async function park(worker, milliseconds) {
  await new Promise((resolve) => {
    parked.set(worker, resolve);
    setTimeout(resolve, Math.ceil(milliseconds));
  });
  parked.delete(worker);
  await nextSlice();
}

/** @param {number} worker */
export function unpark(worker) {
  parked.get(worker)?.();
}

// Storage, whose keys are paths from the root

const ownName = crypto.getRandomValues(new Uint32Array(1))[0].toString(16).padStart(8, "0");

/** The name of this page among those that share the storage. */
export const owner = () => ownName;

/** Whether that page was open when this one started. @param {string} name */
export const isOpen = (name) => host.openOwners.includes(name);

/** @param {string} path */
export const stored = (path) => localStorage.getItem(path) ?? undefined;

/** Without a text, it removes. @param {string} path @param {string | undefined} text */
export function store(path, text) {
  if (text === undefined) localStorage.removeItem(path);
  else localStorage.setItem(path, text);
}

// The user's files

/** @type {Map<string, File>} */
const files = new Map();

/** Makes files readable, and returns their paths. @param {Iterable<File>} given */
export function admit(given) {
  return Array.from(given, (file) => {
    const path = file.webkitRelativePath || file.name;
    files.set(path, file);
    return path;
  });
}

/** The paths of what is directly in a folder. @param {string} folder */
export function list(folder) {
  const prefix = folder && `${folder}/`;
  const paths = folder.startsWith("/") ? Object.keys(localStorage) : [...files.keys()];
  const within = paths.filter((path) => path.startsWith(prefix));
  return [...new Set(within.map((path) => prefix + path.slice(prefix.length).split("/")[0]))];
}

/** @param {string} path */
export const lengthOf = (path) => files.get(path)?.size;

/** @param {string} path */
export const readFile = async (path) => files.get(path)?.arrayBuffer();

/** @param {string} name @param {Uint8Array<ArrayBuffer>} bytes */
export function download(name, bytes) {
  const file = new File([bytes], name, { type: "application/octet-stream" });
  const href = URL.createObjectURL(file);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
  admit([file]);
}

/** Asks for files or a folder. @param {boolean} isFolder @returns {Promise<string[]>} */
export function pick(isFolder) {
  const input = document.createElement("input");
  Object.assign(input, { type: "file", multiple: true, webkitdirectory: isFolder });
  return new Promise((resolve) => {
    input.onchange = input.oncancel = () => {
      const paths = admit(input.files ?? []);
      resolve(isFolder ? paths.slice(0, 1).map((path) => path.split("/")[0]) : paths);
    };
    input.click();
  });
}

// The clipboard, the address and the page

export const readClipboard = async () => navigator.clipboard.readText();

/** @param {string} text */
export const writeClipboard = async (text) => navigator.clipboard.writeText(text);

/** The address, up to its `#`. */
export const site = () => location.href.split("#")[0];

/** Puts a link in the address bar, or nothing, and notes that it is open. @param {string} link */
export function showLink(link) {
  if (history.state !== link) history.replaceState(link, "", site() + link);
}

/** @param {string} selector */
export const element = (selector) => /** @type {HTMLElement} */ (document.querySelector(selector));

/** @param {string} title @param {string} status */
export function describe(title, status) {
  if (document.title !== title) document.title = title;
  element("#status").textContent = status;
  element("#message").hidden = !hasCrashed;
}

export let hasCrashed = false;

/** Shows a message in place of the application. Only the first counts. @param {...string} parts */
export function fail(...parts) {
  if (hasCrashed) return;
  hasCrashed = true;
  ["h1", "p", "pre"].forEach((tag, i) => (element(`#message ${tag}`).textContent = parts[i] ?? ""));
  element("#message").hidden = false;
}

/** @param {string} cause */
export function crash(cause) {
  const advice = "It met a fault of its own, or ran out of memory. Reload the page, and it " +
    "offers your work as it was last stored.";
  fail("gridgame has stopped", advice, cause);
  // The work itself may be the cause, so the next page asks before it brings that back.
  history.replaceState("crashed", "", site());
}
