// Serves the built site from a sub-folder, and drives it in headless Chromium.

import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { basename, delimiter, extname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { deflateSync } from "node:zlib";

import { chromium } from "playwright-core";

export const ROOT = fileURLToPath(new URL("../../../..", import.meta.url));
export const SITE = join(ROOT, "target/web");

const TYPES = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".wasm": "application/wasm",
  ".svg": "image/svg+xml",
};

/** `CHROMIUM` names the browser, unless it is on the path. */
function findChromium() {
  const folders = process.env.PATH.split(delimiter);
  const names = ["chromium", "chromium-browser", "google-chrome"];
  const found = names.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
  return process.env.CHROMIUM ?? found ?? assert.fail("install Chromium, or set CHROMIUM");
}

export async function launch(flags = []) {
  const server = createServer((request, response) => {
    const name = request.url === "/course/play/" ? "index.html" : basename(request.url);
    const file = join(SITE, name);
    if (!request.url.startsWith("/course/play/") || !existsSync(file)) return response.writeHead(404).end();
    response.writeHead(200, { "Content-Type": TYPES[extname(name)] }).end(readFileSync(file));
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  const address = `http://127.0.0.1:${server.address().port}/course/play/`;
  const args = ["--enable-unsafe-swiftshader", "--disable-quic", ...flags];
  const browser = await chromium.launch({ executablePath: findChromium(), args });
  return {
    address,
    /** A fresh profile. */
    async profile(options = {}) {
      const permissions = ["clipboard-read", "clipboard-write"];
      const viewport = { width: 1000, height: 700 };
      const context = await browser.newContext({ viewport, permissions, ...options });
      // The limit only turns a hang into a failure.
      context.setDefaultTimeout(120_000);
      return new Profile(context, address);
    },
    async close() {
      await browser.close();
      server.close();
    },
  };
}

class Profile {
  /** Errors in the console, and requests to any other place. */
  faults = [];

  constructor(context, address) {
    Object.assign(this, { context, address });
    context.on("console", (it) => it.type() === "error" && this.faults.push(it.text()));
    context.on("weberror", (it) => this.faults.push(String(it.error())));
    context.on("request", (it) => it.url().replace(/^blob:/, "").startsWith(new URL(address).origin) || this.faults.push(it.url()));
  }

  async visit(link = "") {
    const page = await this.context.newPage();
    await page.goto(this.address + link);
    return new Application(page);
  }

  async open(link = "") {
    const application = await this.visit(link);
    await application.says(/paused/);
    return application;
  }
}

/** The application in a page or a frame, as a user works it. */
export class Application {
  constructor(page, frame = page) {
    Object.assign(this, { page, frame });
  }

  status() {
    return this.frame.locator("#status").textContent();
  }

  /** Waits until the status that a screen reader gets matches. */
  async says(pattern) {
    const matches = (pattern) => pattern.test(document.querySelector("#status")?.textContent);
    await this.frame.waitForFunction(matches, pattern).catch(async () => {
      assert.fail(`waited for ${pattern}, and it says: ${await this.status()}`);
    });
    await this.frames();
  }

  /** Lets the toolkit take in what has happened. */
  frames(count = 4) {
    return this.frame.evaluate(async (count) => {
      while (count--) await new Promise(requestAnimationFrame);
    }, count);
  }

  async press(...keys) {
    for (const key of keys) {
      await this.page.keyboard.press(key);
      await this.frames();
    }
  }

  async click(x, y) {
    await this.page.mouse.click(x, y);
    await this.frames();
  }

  /** Opens the dialog with this key, and types an answer. */
  async answer(key, text) {
    await this.press(key);
    await this.says(/A dialog is open/);
    await this.page.keyboard.insertText(text);
    await this.frames();
    await this.press("Enter");
  }

  async paste(text) {
    await this.frame.evaluate((text) => navigator.clipboard.writeText(text), text);
    await this.press("Control+v");
  }

  /** What these keys put on the clipboard. */
  async copied(...keys) {
    await this.frame.evaluate(() => navigator.clipboard.writeText(""));
    await this.press(...keys);
    for (;;) {
      await this.says(/Copied/);
      const text = await this.frame.evaluate(() => navigator.clipboard.readText());
      if (text) return text;
    }
  }

  /** The rows of the cells on a bounded two-state grid. */
  async cells() {
    const [, width, height, runs] = /x = (\d+), y = (\d+).*\n([^!]*)!/.exec(await this.copied("Control+c"));
    const rows = runs.replace(/\s/g, "").replace(/(\d+)(.)/g, (_, count, it) => it.repeat(count)).split("$");
    const row = (y) => Array.from({ length: width }, (_, x) => Number(rows[y]?.[x] === "o"));
    return Array.from({ length: height }, (_, y) => row(y));
  }

  /** Answers the file dialog that this key opens. */
  async pick(key, files) {
    const [chooser] = await Promise.all([this.page.waitForEvent("filechooser"), this.press(key)]);
    await chooser.setFiles(files);
  }

  /** The name and the text of what `start` has the browser download. */
  async downloaded(start) {
    const [download] = await Promise.all([this.page.waitForEvent("download"), start()]);
    return [download.suggestedFilename(), readFileSync(await download.path(), "latin1")];
  }

  async reload() {
    await this.page.reload();
    await this.says(/paused/);
  }

  async drop(files) {
    await this.frame.evaluate((files) => {
      const dataTransfer = new DataTransfer();
      Object.entries(files).forEach(([name, text]) => dataTransfer.items.add(new File([text], name)));
      document.querySelector("canvas").dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
    }, files);
    await this.frames();
  }
}

/** A link as the manual describes it. */
export function linkTo(rle, header = {}) {
  return `#gridgame1.${deflateSync(`${JSON.stringify(header)}\n${rle}`).toString("base64url")}`;
}

/** The rows of a seeded soup. */
export function soup(side) {
  let state = 1;
  const bit = () => (state = (Math.imul(state, 1664525) + 1013904223) >>> 0) >>> 31;
  return Array.from({ length: side }, () => Array.from({ length: side }, bit));
}

export function rleOf(rows, rule) {
  const runs = rows.map((row) => row.map((cell) => "bo"[cell]).join("")).join("$\n");
  return `x = ${rows[0].length}, y = ${rows.length}, rule = ${rule}\n${runs}!\n`;
}
