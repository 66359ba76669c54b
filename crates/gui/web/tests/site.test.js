import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { inflateSync } from "node:zlib";

import { Application, ROOT, launch, linkTo, rleOf, soup } from "./browser.js";

const site = await launch();
after(site.close);

const EXAMPLE = [[0, 1, 1, 0], [1, 1, 0, 0]];
const AFTER_ONE_TURN = [[1, 1, 0, 0], [0, 1, 1, 0]];
const GLIDER = "x = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n";
/** The middle of the example's last cell in the first row, which is dead. */
const DEAD_CELL = [810, 280];

/** A test in a fresh profile, whose console must show no error. */
function visitor(name, body, options = {}) {
  test(name, async () => {
    const profile = await site.profile(options);
    try {
      await body(profile);
      assert.deepEqual(profile.faults, []);
    } finally {
      await profile.context.close();
    }
  });
}

/** The naive reference, for Life on a torus. */
function life(rows, turns) {
  const side = rows.length;
  const around = [-1, 0, 1].flatMap((dx) => [-1, 0, 1].map((dy) => [dx, dy]));
  while (turns--) {
    const total = (x, y) => around.reduce((sum, [dx, dy]) => sum + rows.at((y + dy) % side).at((x + dx) % side), 0);
    rows = rows.map((row, y) => row.map((cell, x) => Number([3, 3 + cell].includes(total(x, y)))));
  }
  return rows;
}

visitor("every fixture gives its expected grid with the simd128 kernels", async (profile) => {
  const folder = join(ROOT, "fixtures");
  const puzzles = readdirSync(folder).flatMap((name) => {
    const text = readFileSync(join(folder, name), "utf8").trim();
    return name.endsWith(".jsonl") ? text.split("\n") : [text];
  });
  const { page } = await profile.open();
  const [set, answers] = await page.evaluate(async (puzzles) => {
    const { answer, instructionSet } = await import("./gridgame.js");
    const engines = (k) => (typeof k === "number" && k <= 1000 ? ["auto", "dense", "sparse", "hashlife"] : ["auto"]);
    const attempt = (puzzle, engine) => {
      try {
        return [[engine, JSON.parse(answer(puzzle, engine))]];
      } catch (error) {
        if (engine !== "auto" && /engine/.test(error.message)) return [];
        throw error;
      }
    };
    const all = (puzzle) => engines(JSON.parse(puzzle).k).flatMap((engine) => attempt(puzzle, engine));
    return [instructionSet(), puzzles.map(all)];
  }, puzzles);
  assert.equal(set, "simd128");
  assert.equal(new Set(answers.flat().map(([engine]) => engine)).size, 4);
  puzzles.map((it) => JSON.parse(it)).forEach(({ name, expected }, index) => {
    answers[index].forEach(([engine, grid]) => assert.deepEqual(grid, expected, `${name}, ${engine}`));
  });
});

visitor("the example steps, and the browser keeps its own keys", async (profile) => {
  const application = await profile.open();
  assert.deepEqual(await application.cells(), EXAMPLE);
  await application.page.evaluate(() => {
    window.keys = [];
    addEventListener("keydown", (event) => window.keys.push(event), true);
  });
  await application.press("Space", "Control+r", "Control+l", "F5");
  assert.deepEqual(await application.cells(), AFTER_ONE_TURN);
  await application.press("Alt+r");
  await application.says(/Turn 0,/);
  const taken = () => window.keys.filter((it) => it.defaultPrevented).map((it) => [it.key, it.altKey]);
  assert.deepEqual(await application.page.evaluate(taken), [[" ", false], ["r", true]]);
});

visitor("a pasted problem opens, and is there with its edits and settings after a reload", async (profile) => {
  const application = await profile.open();
  const rules = JSON.stringify("dead dead dead alive dead alive dead dead dead".split(" "));
  await application.paste(`grid: [[0, 1, 1, 0], [1, 1, 0, 1]]\nrules: ${rules}\nturn: 1`);
  await application.says(/population 5/);
  await application.click(...DEAD_CELL);
  await application.press("=", "=", "Space");
  await application.says(/Turn 1,/);
  await application.reload();
  await application.says(/Turn 1,.*paused/);
  assert.deepEqual(await application.cells(), [[1, 1, 0, 0], [0, 1, 1, 0]]);
  await application.press("Backspace");
  assert.deepEqual(await application.cells(), [[0, 1, 1, 1], [1, 1, 0, 1]]);
  const settings = await application.page.evaluate(async () => {
    const zipped = new Blob([Uint8Array.fromBase64(localStorage["/gridgame/settings.json"])]);
    return new Response(zipped.stream().pipeThrough(new DecompressionStream("gzip"))).json();
  });
  assert.equal(settings.speed, 3);
});

visitor("a page leaves another's work alone until that has closed", async (profile) => {
  const first = await profile.open();
  await first.click(...DEAD_CELL);
  await first.page.waitForFunction(() => Object.keys(localStorage).some((key) => key.endsWith(".autosave")));
  assert.deepEqual(await (await profile.open()).cells(), EXAMPLE);
  await first.page.goto("about:blank");
  await (await profile.open()).says(/population 5/);
});

visitor("a link gives the reference's cells at turn 1,000, and so does one that is shared from it", async (profile) => {
  const rows = soup(48);
  const first = await profile.open(linkTo(`#N <b>soup</b>\n${rleOf(rows, "B3/S23:T48,48")}`, { k: "1000" }));
  assert.deepEqual(await first.cells(), rows);
  assert.equal(await first.page.title(), "<b>soup</b> - gridgame");
  await first.answer("Control+g", "400");
  await first.says(/Turn 400,.*paused/);
  const address = await first.copied("Shift+L", "Enter");
  assert.equal(first.page.url(), address);
  assert.match(inflateSync(Buffer.from(address.split("1.").at(-1), "base64url")).toString(), /^{"k":"600"}/);

  const second = await profile.open(new URL(address).hash);
  await second.says(/Turn 400,/);
  await second.answer("Control+g", "1000");
  await second.says(/Turn 1,000,.*paused/);
  assert.deepEqual(await second.cells(), life(rows, 1000));
});

visitor("a link replaces no unsaved work, and a damaged one is refused by cause", async (profile) => {
  const application = await profile.open();
  const follow = (link) => application.page.evaluate((link) => (location.hash = link), link);
  await application.click(...DEAD_CELL);
  for (const [link, cause] of [
    [linkTo(GLIDER).slice(0, -9), /cut short/],
    [linkTo(GLIDER).replace("1.", "2."), /version `2`/],
    [linkTo(" ".repeat(17 << 20)), /limit of 16 MiB/],
    [linkTo("x = 0, y = 0, rule = B3/S23:T100000,100000\n!"), /limit is 256 MiB/],
  ]) {
    await follow(link);
    await application.says(cause);
    await application.press("Escape");
  }
  await follow(linkTo("x = 3, y = 1, rule = B3/S23:P3,1\n3o!"));
  await application.says(/population 3/);
  await application.press("Alt+PageUp");
  assert.deepEqual(await application.cells(), [[0, 1, 1, 1], [1, 1, 0, 0]]);
  assert.equal(new URL(application.page.url()).hash, "");
});

visitor("a link opens once, also after Reload and Back, and when the player's flag is taken off", async (profile) => {
  const link = linkTo(GLIDER);
  const application = await profile.open(link);
  const { page } = application;
  await application.press("Space");
  await application.reload();
  await page.goto("about:blank");
  await page.goBack();
  await application.says(/Turn 1, population 5/);

  const other = linkTo("x = 3, y = 1\n3o!");
  await page.goto("about:blank");
  await page.goto(`${site.address}${other}&player`);
  await application.says(/population 3/);
  await Promise.all([page.waitForEvent("load"), page.evaluate((link) => (location.hash = link), other)]);
  await application.says(/population 3/);
});

visitor("Stop ends a jump and a study that would take for ever", async (profile) => {
  const application = await profile.open(linkTo(rleOf(soup(200), "B34/S34:T200,200")));
  await application.answer("Control+g", "10^30");
  await application.says(/Turn [1-9].*working/);
  await application.press("Escape");
  await application.says(/paused/);
  const stopped = await application.status();
  await application.press("F6");
  await application.says(/working/);
  await application.press("Escape");
  await application.says(/paused/);
  assert.equal(await application.status(), stopped);
});

visitor("the deepest quadtree fits the stack", async (profile) => {
  const application = await profile.open(linkTo("x = 3, y = 3, rule = B3/S23\nb2o$2o$bo!"));
  await application.answer("Control+g", "10^1000");
  await application.says(/Turn 10\^1000, population 116, paused/);
});

visitor("files are picked, dropped with their rules, and downloaded", async (profile) => {
  const application = await profile.open();
  await application.pick("Control+o", { name: "glider.rle", mimeType: "text/plain", buffer: Buffer.from(GLIDER) });
  await application.says(/population 5/);
  assert.deepEqual(await application.downloaded(() => application.press("Control+s")), ["glider.rle", GLIDER]);

  const table = "n_states:3\nneighborhood:oneDimensional\nsymmetries:none\n1,0,0,2\n";
  await application.drop({ "Age.rule": `@RULE Age\n@TABLE\n${table}`, "old.rle": "x = 1, y = 1, rule = Age\nA!" });
  await application.says(/population 1,/);
  await application.press("Space");
  const [name, text] = await application.downloaded(() => application.answer("Control+Shift+s", "older.rle"));
  assert.equal(name, "older.rle");
  assert.match(text, /rule = Age\nB!\n\n@RULE Age\n/);
});

for (const [name, cause] of [["QuotaExceededError", /storage .* is full/], ["SecurityError", /forbids/]]) {
  visitor(`${name} from the storage is said, and leaving asks first`, async (profile) => {
    await profile.context.addInitScript((name) => {
      Storage.prototype.setItem = () => {
        throw new DOMException("", name);
      };
    }, name);
    const application = await profile.open();
    await application.click(...DEAD_CELL);
    await application.says(cause);
    const leaves = () => dispatchEvent(new Event("beforeunload", { cancelable: true }));
    assert.equal(await application.page.evaluate(leaves), false);
  });
}

visitor("the player plays in a frame, stores nothing, and leads to the editor", async (profile) => {
  const [page, link] = [await profile.context.newPage(), linkTo(GLIDER)];
  const frame = `<iframe src="./${link}&player" width="480" height="360" style="border: 0"></iframe>`;
  const body = `<link rel="icon" href="gridgame.svg"><body style="margin: 0">${frame}`;
  await page.route("**/lesson", (route) => route.fulfill({ body, contentType: "text/html" }));
  await page.goto(`${site.address}lesson`);
  const player = new Application(page, page.frames()[1]);
  await player.says(/Turn 0, population 5/);
  await player.click(100, 100);
  await player.click(103, 340);
  await player.says(/Turn 1, population 5/);
  await player.click(25, 340);
  await player.says(/Turn 0, population 5/);
  assert.equal(await page.evaluate(() => localStorage.length), 0);
  const [editor] = await Promise.all([profile.context.waitForEvent("page"), player.click(400, 340)]);
  await new Application(editor).says(/population 5/);
  assert.equal(editor.url(), site.address + link);
});

visitor("a player with a damaged link shows only the cause", async (profile) => {
  const { page } = await profile.visit(`${linkTo(GLIDER).slice(0, -9)}&player`);
  await page.locator("#message").getByText(/cut short/).waitFor();
});

const PHONE = { viewport: { width: 390, height: 760 }, isMobile: true, hasTouch: true };

visitor("on a phone one finger draws, two only zoom, and a field calls up the keyboard", async (profile) => {
  const application = await profile.open();
  const { page } = application;
  const session = await profile.context.newCDPSession(page);
  const swipe = async (...moments) => {
    for (const [type, ...xs] of moments) {
      await session.send("Input.dispatchTouchEvent", { type, touchPoints: xs.map((x, id) => ({ x, y: 345, id })) });
      await application.frames();
    }
  };
  await swipe(["touchStart", 330], ["touchEnd"]);
  await application.says(/population 5/);
  await swipe(["touchStart", 330], ["touchMove", 240], ["touchEnd"]);
  await application.says(/population 3/);
  await swipe(["touchStart", 60], ["touchStart", 60, 330], ["touchMove", 130, 260], ["touchEnd"]);
  // The grid has shrunk from under this finger.
  await swipe(["touchStart", 40], ["touchEnd"]);
  assert.deepEqual(await application.cells(), [[0, 1, 0, 0], [1, 1, 0, 0]]);

  for (const point of [[50, 745], [120, 694]]) {
    await page.touchscreen.tap(...point);
    await application.frames();
  }
  await page.waitForFunction(() => document.activeElement.matches("input, textarea"));
}, PHONE);

for (const [lack, remove, message] of [
  ["WebGL", () => (HTMLCanvasElement.prototype.getContext = () => null), /needs WebGL/],
  ["a way to suspend work", () => delete WebAssembly.Suspending, /too old/],
]) {
  visitor(`a browser without ${lack} is told so`, async (profile) => {
    await profile.context.addInitScript(remove);
    await (await profile.visit()).page.getByRole("heading", { name: message }).waitFor();
  });
}

visitor("after a panic there is a message, and then an offer of the work", async (profile) => {
  const application = await profile.open();
  const { page } = application;
  await application.click(...DEAD_CELL);
  await page.waitForFunction(() => Object.keys(localStorage).some((key) => key.endsWith(".autosave")));
  // The toolkit unwraps its clock.
  await page.evaluate(() => Object.defineProperty(window, "performance", { value: undefined }));
  await page.mouse.move(500, 300);
  await page.getByRole("heading", { name: /has stopped/ }).waitFor();
  assert.match(await page.locator("#message pre").textContent(), /panicked/);
  await page.reload();
  await application.says(/A dialog is open/);
  await application.press("Enter");
  await application.says(/population 5/);
  profile.faults.length = 0;
});
