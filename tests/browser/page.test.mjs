// Drives the page that `tetromax explain --html` writes. TETROMAX names the binary, and CHROMIUM the
// browser if it is not `chromium` on the PATH.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { copyFileSync, existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

const binary = process.env.TETROMAX ?? "target/debug/tetromax";
const onPath = process.env.PATH.split(delimiter).map((folder) => join(folder, "chromium"));
const browser = await chromium.launch({ executablePath: process.env.CHROMIUM ?? onPath.find(existsSync) });
const folder = mkdtempSync(join(tmpdir(), "tetromax-"));

after(async () => {
  await browser.close();
  rmSync(folder, { recursive: true });
});

/** Opens the page of a board, and fails on any error or any request for something else. */
async function withPage(board, options, use) {
  const file = join(folder, "page.html");
  execFileSync(binary, ["explain", board, "--html", file], { stdio: "pipe" });
  const page = await browser.newPage(options);
  const problems = [];
  page.on("console", (message) => problems.push(message.text()));
  page.on("pageerror", (error) => problems.push(error.message));
  page.on("request", (request) => request.isNavigationRequest() || problems.push(request.url()));
  await page.goto(pathToFileURL(file).href);
  await use(page, (id) => page.textContent(`#${id}`));
  assert.deepEqual(problems, []);
  await page.close();
}

test("steps forward and back, by button, key and slider", () =>
  withPage("examples/sample1.txt", {}, async (page, text) => {
    for (let step = 0; step < 4; step++) await page.click("#forward");
    assert.equal(await text("sentence"), "Step to (0,3), mark it and add 4. The sum is 10.");
    assert.equal(await page.locator("#entries li").count(), 4);
    await page.keyboard.press("ArrowRight");
    assert.deepEqual([await text("best"), await text("found")], ["10", "1"]);
    await page.click("#back");
    await page.keyboard.press("ArrowLeft");
    assert.deepEqual([await text("sum"), await text("best"), await text("found")], ["6", "–", "0"]);
    await page.locator("#slider").fill("11");
    assert.equal(await text("sentence"), "Blocked: (-1,2) is off the edge.");
    assert.equal(await page.locator(".rim.blocked").count(), 1);
  }));

test("plays and pauses", () =>
  withPage("examples/sample1.txt", {}, async (page, text) => {
    await page.clock.install();
    await page.click("#play");
    await page.clock.runFor(3000);
    await page.click("#play");
    const paused = await text("count");
    await page.clock.runFor(3000);
    assert.equal(await text("count"), paused);
    assert.ok(Number(await page.inputValue("#slider")) > 3);
  }));

test("every method ends in the answer, from another start too", () =>
  withPage("examples/sample1.txt", { colorScheme: "dark" }, async (page, text) => {
    await page.getByLabel("row 2, column 2:").click();
    for (const method of ["dfs", "dfs-cross", "bfs", "collect", "table", "transform"]) {
      await page.getByRole("button", { name: method, exact: true }).click();
      assert.match(await text("sentence"), /start from \(2,2\)/);
      await page.keyboard.press("End");
      assert.match(await text("sentence"), /this start is 19\. .* answer: 19, on \(2,2\) \(2,3\) \(2,4\) \(3,2\)/);
    }
    assert.equal(await page.locator("#orientations .found").count(), 19);
  }));

test("a large board fits a phone and says what is left out", () => {
  const board = join(folder, "large.txt");
  execFileSync(binary, ["gen", "500", "-o", board]);
  return withPage(board, { viewport: { width: 360, height: 740 } }, async (page, text) => {
    assert.match(await text("message"), /rows 0 to 11 and columns 0 to 11 of 500x500/);
    assert.equal(await page.evaluate("document.documentElement.scrollWidth"), 360);
    assert.equal(`${await text("answer")}\n`, String(execFileSync(binary, [board])));
  });
});

test("a file name stays text", () => {
  const name = `<!--<script><img src=x onerror=console.log(1)>&amp;"'.txt`;
  copyFileSync("examples/sample2.txt", join(folder, name));
  return withPage(join(folder, name), {}, async (page, text) => {
    assert.equal(await text("name"), `${name} · 4 × 5`);
  });
});
