// The site's figures, as one line of JSON. `cargo xtask bench browser` starts this, with the RLE of a
// soup and a number of turns.

import { readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { gzipSync } from "node:zlib";

import { SITE, launch, linkTo } from "./browser.js";

const [soup, turns] = process.argv.slice(2);
const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

/** In the page: notes when the last key was pressed, and when the status last changed. */
function keepTimes() {
  addEventListener("keydown", (event) => (window.pressed = event.timeStamp), true);
  window.changes = [];
  new MutationObserver(() => {
    const text = document.querySelector("#status")?.textContent;
    if (text && text !== window.changes.at(-1)?.text) window.changes.push({ text, at: performance.now() });
  }).observe(document, { subtree: true, childList: true });
}

/** The milliseconds from the last key, or else from navigation, until the status matched. */
async function timeUntil(application, pattern) {
  await application.says(pattern);
  return application.page.evaluate((pattern) => {
    const since = window.pressed ?? 0;
    return window.changes.find(({ text, at }) => at > since && pattern.test(text)).at - since;
  }, pattern);
}

async function inFreshBrowser(measure) {
  const site = await launch();
  const profile = await site.profile({ viewport: { width: 1280, height: 720 } });
  await profile.context.addInitScript(keepTimes);
  try {
    return await measure(profile);
  } finally {
    await site.close();
  }
}

async function firstPicture(profile) {
  const loaded = new Set();
  profile.context.on("request", (it) => loaded.add(it.isNavigationRequest() ? "index.html" : basename(it.url())));
  const application = await profile.visit();
  // The status is set during the first frame, which is on the screen when the next begins.
  const shown = await application.page.evaluate(async () => {
    do await new Promise(requestAnimationFrame);
    while (!window.changes.length);
    await new Promise(requestAnimationFrame);
    return performance.now();
  });
  const bytes = [...loaded].reduce((sum, name) => sum + gzipSync(readFileSync(join(SITE, name))).length, 0);
  return { shown, bytes };
}

async function play(profile) {
  const application = await profile.open();
  await application.pick("Control+o", soup);
  await application.says(/population \d+,\d+,\d+, paused/);
  // The autosave is not part of it.
  await application.page.waitForTimeout(1500);
  await application.answer("Control+g", turns);
  const time = await timeUntil(application, new RegExp(`Turn ${Number(turns).toLocaleString("en")},.*paused`));
  return { time, population: Number(/population ([\d,]+),/.exec(await application.status())[1].replaceAll(",", "")) };
}

const jump = (application) => application.answer("Control+g", "10^15");
const WORK = [
  ["B3/S23:T4096,4096", jump],
  ["B3/S23:T4096,4096", (application) => application.press("F6")],
  ["B3/S23:T512,512", (application) => application.press("F7")],
  ["B34/S34", jump],
  ["345/2/4:T2048,2048", jump],
  ["R100,C0,M1,S8000..17000,B8000..11000,NC:T2048,2048", jump],
];

async function stops(profile) {
  const times = [];
  for (const [rule, start] of WORK) {
    const application = await profile.open(linkTo(`x = 0, y = 0, rule = ${rule}\n!`));
    await application.press("Alt+5", "Enter");
    await application.says(/population [1-9].*paused/);
    for (let round = 0; round < 5; round++) {
      await start(application);
      await application.page.waitForTimeout(700);
      if (/working/.test(await application.status())) {
        await application.press("Escape");
        times.push(await timeUntil(application, /paused/));
      }
    }
    await application.page.evaluate(() => localStorage.clear());
    await application.page.close();
  }
  return times;
}

const [pictures, runs] = [[], []];
for (let round = 0; round < 5; round++) pictures.push(await inFreshBrowser(firstPicture));
for (let round = 0; round < 5; round++) runs.push(await inFreshBrowser(play));
const stopped = await inFreshBrowser(stops);
console.log(JSON.stringify({
  bytes: pictures[0].bytes,
  first_picture: median(pictures.map((it) => it.shown)),
  run: median(runs.map((it) => it.time)),
  population: runs[0].population,
  stops: stopped.length,
  median_stop: median(stopped),
  longest_stop: Math.max(...stopped),
}));
