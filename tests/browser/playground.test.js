// Drives the pages in Chromium, against the server at SLIDESOLVE_URL.

import assert from "node:assert/strict";
import { execSync } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:http";
import { after, test } from "node:test";

import { chromium } from "playwright-core";

const SERVER = process.env.SLIDESOLVE_URL ?? "http://127.0.0.1:8080";
const SAMPLE = "/#board=234150768";

const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM ?? execSync("command -v chromium", { encoding: "utf8" }).trim(),
  args: ["--disable-quic"],
});
after(() => browser.close());

/** Opens a page that must raise no error, break no policy and ask no other host for anything. */
async function open(t, path, options = {}) {
  const context = await browser.newContext({ permissions: ["clipboard-read", "clipboard-write"], ...options });
  const page = await context.newPage();
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("console", (message) => /Content.Security.Policy/.test(message.text()) && faults.push(message.text()));
  await context.route(
    (url) => url.hostname !== "127.0.0.1" && url.origin !== SERVER,
    (route) => faults.push(route.request().url()) && route.abort(),
  );
  t.after(async () => {
    await context.close();
    assert.deepEqual(faults, []);
  });
  await page.goto(new URL(path, SERVER).href);
  return page;
}

const shows = (page, id, text) => page.locator(`#${id}`).filter({ hasText: text }).waitFor();
const press = (page, name) => page.getByRole("button", { name, exact: true }).click();
const tile = (page, number) => page.getByRole("button", { name: `Tile ${number},` });
const cellOf = async (page, number) => (await tile(page, number).getAttribute("aria-label")).split(", ").slice(1).join(", ");

async function paste(page, text) {
  await page.getByLabel("Or paste a board").fill(text);
  await press(page, "Load");
}

test("shuffles to a size, a goal and a difficulty", async (t) => {
  const page = await open(t, "/");
  await shows(page, "status", /^12 moves left/);
  await page.getByLabel("Difficulty").selectOption("easy");
  await shows(page, "status", /^6 moves left/);
  await page.getByLabel("Columns").fill("4");
  await page.getByLabel("Goal").selectOption("snail");
  await press(page, "Shuffle");
  await shows(page, "curl", '"goal":"1 2 3 4/10 11 0 5/9 8 7 6"');
  await shows(page, "status", /^8 moves left/);
  assert.equal(await page.locator(".tile").count(), 11);
});

test("plays by click and by arrow key, and follows a hint", async (t) => {
  const page = await open(t, "/#board=123405786");
  await shows(page, "status", "2 moves left");
  await tile(page, 1).click({ force: true });
  assert.equal(await cellOf(page, 1), "row 1, column 1");
  await tile(page, 2).click();
  await shows(page, "status", "3 moves left");
  await page.keyboard.press("ArrowUp");
  await shows(page, "status", "2 moves left");
  for (const advice of ["slide 5 left", "slide 6 up"]) {
    await press(page, "Hint");
    await shows(page, "status", advice);
    await page.locator(".hinted").click();
  }
  await shows(page, "status", "Solved!");
});

test("on a large board, moves left fall with each hint that is followed", async (t) => {
  const { board } = await (await fetch(`${SERVER}/scramble?rows=8&seed=1`)).json();
  const page = await open(t, `/#board=${board.join("+")}`);
  await shows(page, "status", /^At most/);
  const movesLeft = async () => Number((await page.locator("#status").textContent()).match(/\d+/)[0]);
  for (let turn = 0; turn < 6; turn++) {
    const request = page.waitForRequest((it) => it.postDataJSON()?.timeout_ms === 0);
    await press(page, "Hint");
    await shows(page, "status", "slide");
    const before = await movesLeft();
    assert.ok((await request).postDataJSON().moves.length >= before);
    await page.locator(".hinted").click();
    assert.ok((await movesLeft()) < before);
  }
});

test("a player who outruns the replies keeps a path", async (t) => {
  const page = await open(t, "/#board=123405786");
  await shows(page, "status", "2 moves left");
  await page.route("**/hint", () => {});
  for (const [key, status] of [
    ["ArrowDown", /^3 moves left/],
    ["ArrowRight", /^At most 4 moves left/],
    ["ArrowLeft", /^At most 3 moves left/],
  ]) {
    await page.keyboard.press(key);
    await shows(page, "status", status);
  }
  await page.unroute("**/hint");
  await press(page, "Hint");
  await shows(page, "status", /^3 moves left: slide 2 up/);
});

test("fits a phone and plays by touch", async (t) => {
  const phone = { viewport: { width: 340, height: 700 }, hasTouch: true, reducedMotion: "reduce" };
  const page = await open(t, "/#board=1203", phone);
  await tile(page, 3).tap();
  await shows(page, "status", "Solved!");
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 340);
  assert.equal(await tile(page, 3).evaluate((it) => getComputedStyle(it).transitionDuration), "0s");
});

test("solves, with pause, step and back, to the end", async (t) => {
  const page = await open(t, SAMPLE);
  await shows(page, "status", "19 moves left");
  await page.clock.install();
  await page.clock.pauseAt(Date.now() + 60_000);
  await press(page, "Solve");
  await press(page, "Pause");
  assert.deepEqual(await page.locator("dd").allTextContents(), ["19", "31,872", "Proven"]);
  await press(page, "Step");
  assert.equal(await cellOf(page, 4), "row 2, column 3");
  await shows(page, "status", "18 moves left");
  await press(page, "Back");
  assert.equal(await cellOf(page, 4), "row 1, column 3");

  await page.clock.resume();
  await page.getByLabel("Speed").fill("6");
  await press(page, "Play");
  await shows(page, "status", "Solved!");
  assert.equal(await page.locator(".tile.home").count(), 8);
});

test("says why a board is unsolvable, and tries it on another goal", async (t) => {
  const page = await open(t, SAMPLE);
  await paste(page, "1 3 4\n8 x 2\n7 6 5");
  await shows(page, "status", "Unsolvable");
  await shows(page, "why", /parity.*snail/);
  await page.getByLabel("Goal").selectOption("snail");
  await shows(page, "status", "4 moves left");
});

test("shows markup in bad input as text", async (t) => {
  const page = await open(t, SAMPLE);
  await shows(page, "status", "19 moves left");
  await paste(page, "<img> 2 3 0");
  await shows(page, "error", "`<img>` is not a tile");
  assert.equal(await page.locator("main img").count(), 0);
  assert.equal(await page.locator(".tile").count(), 8);
});

test("a slow reply never lands on a newer board", async (t) => {
  const page = await open(t, SAMPLE);
  await shows(page, "status", "19 moves left");
  const held = new Promise((resolve) => page.route("**/scramble", resolve));
  await press(page, "Shuffle");
  const shuffle = await held;
  await paste(page, "1203");
  await shows(page, "status", "1 move left");
  await shuffle.fulfill({ json: { board: [1, 2, 3, 4, 0, 5], goal: [1, 2, 3, 4, 5, 0], rows: 2, cols: 3 } });
  await press(page, "Hint");
  await shows(page, "status", "slide 3 left");
  assert.equal(await page.locator(".tile").count(), 3);
});

test("the copied link and curl command mean this board", async (t) => {
  const page = await open(t, "/#board=264137058&goal=815736402");
  await shows(page, "status", "31 moves left");
  const copy = async (name) => {
    await press(page, name);
    await shows(page, "copied", "Copied");
    return page.evaluate(() => navigator.clipboard.readText());
  };
  assert.equal(JSON.parse(execSync(`${await copy("Copy curl")} -s`)).length, 31);
  await tile(page, 1).click();
  await shows(page, "status", "30 moves left");
  await shows(await open(t, await copy("Copy link")), "status", "30 moves left");
});

test("a page on another origin can read answers and errors", async (t) => {
  const other = createServer((_, response) => response.end("<!doctype html>")).listen(0, "127.0.0.1");
  t.after(() => other.close());
  await once(other, "listening");
  const page = await open(t, `http://127.0.0.1:${other.address().port}/`);
  const call = (board) =>
    page.evaluate(
      async ([url, body]) => {
        const response = await fetch(url, { method: "POST", headers: { "Content-Type": "application/json" }, body });
        return { id: response.headers.get("X-Request-Id"), ...(await response.json()) };
      },
      [`${SERVER}/solve`, JSON.stringify({ board })],
    );
  const answer = await call("1203");
  assert.equal(answer.moves, "r");
  assert.ok(answer.id);
  assert.equal((await call("1103")).code, "invalid_board");
});

test("the interactive docs send a request", async (t) => {
  const page = await open(t, "/docs");
  await page.locator("#operations-puzzles-solve button").first().click();
  await press(page, "Execute");
  await page.locator(".live-responses-table").filter({ hasText: "ullddrurdllurdruldr" }).waitFor();
});
