// What the page teaches, and how it is driven.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { METHODS, boardFile, chooseMethod, withPage } from "./pages.mjs";

const count = (page, selector) => page.locator(selector).count();
const texts = (page, selector) => page.locator(selector).allTextContents();
const litLine = async (page) => (await page.textContent("#code [aria-current]")).trim();
const focused = (page) => page.evaluate(() => document.activeElement.id || document.activeElement.ariaLabel);

test("steps forward and back, by button, key and slider", () =>
  withPage("examples/sample1.txt", { args: ["--start", "0,0"] }, async (page, text) => {
    for (let step = 0; step < 4; step++) await page.click("#forward");
    assert.equal(await text("sentence"), "Step to (0,3), mark it and add 4. The sum is 10.");
    assert.match(await litLine(page), /^visited\[cell\] = True/);
    const calls = ["dfs((0,0), 1, 1)", "dfs((0,1), 2, 3)", "dfs((0,2), 3, 6)", "dfs((0,3), 4, 10)"];
    assert.deepEqual(await texts(page, "#entries li"), calls);
    await page.keyboard.press("ArrowRight");
    assert.deepEqual([await text("best"), await count(page, "#walked .found")], ["10", 1]);
    await page.click("#back");
    await page.keyboard.press("ArrowLeft");
    assert.deepEqual([await text("sum"), await text("best"), await count(page, "#walked .found")], ["6", "–", 0]);
    await page.locator("#slider").fill("11");
    assert.equal(await text("sentence"), "Blocked: (-1,2) is off the edge.");
    assert.equal(await litLine(page), "if not on_board(next): continue");
    assert.equal(await count(page, "#board .outside.wrong"), 1);
  }));

test("plays and pauses, by Space too after a cell was picked", () =>
  withPage("examples/sample1.txt", {}, async (page, text) => {
    await page.clock.install();
    await page.getByLabel("row 1, column 1:").click();
    await page.keyboard.press("ArrowRight");
    await page.click("#forward");
    await page.keyboard.press("Space");
    await page.clock.runFor(3000);
    await page.click("#play");
    const paused = await text("count");
    await page.clock.runFor(3000);
    assert.equal(await text("count"), paused);
    assert.ok(Number(await page.inputValue("#slider")) > 5);
  }));

test("a run by keyboard alone", () =>
  withPage("examples/sample3.txt", {}, async (page, text) => {
    const press = async (...keys) => {
      for (const key of keys) await page.keyboard.press(key);
    };
    await press("Tab", "Tab", "Tab", "Space", "Tab", "Tab", "Tab", "Tab");
    assert.equal(await page.textContent("[aria-pressed=true]"), "bfs");
    assert.equal(await focused(page), "row 0, column 2: 1");
    await press("ArrowUp", "ArrowDown", "ArrowRight", "Tab", "Tab");
    assert.equal(await focused(page), "play", "the whole board is one stop");
    await press("Shift+Tab", "Shift+Tab", "Enter");
    assert.match(await text("sentence"), /start from \(1,3\)/);
    assert.equal(await focused(page), "play");
    await press("Space");
    assert.equal(await text("play"), "Pause");
    await press("Space", "b");
    assert.match(await text("sentence"), /A new best!/);
    await press("t");
    assert.match(await text("sentence"), /No walk made a T/);
    await press("Tab", "Enter", "Enter", "Enter");
    assert.match(await text("sentence"), /whole board's answer: 7/);
    assert.equal(await focused(page), "forward", "a button that can do no more keeps the focus");
    await press("Home");
    assert.match(await text("count"), /^step 0 /);
  }));

test("Space chooses a method, and then plays and pauses it", () =>
  withPage("examples/sample1.txt", {}, async (page, text) => {
    for (const key of ["Tab", "Tab", "Tab", "Space", "b"]) await page.keyboard.press(key);
    const best = Number(await page.inputValue("#slider"));
    for (const label of ["Pause", "Play"]) {
      await page.keyboard.press("Space");
      assert.equal(await text("play"), label);
      assert.ok(Number(await page.inputValue("#slider")) > best);
    }
    assert.equal(await page.textContent("[aria-pressed=true]:focus"), "bfs");
  }));

test("Best is the sum of the gold piece, on the last step too", () =>
  withPage("examples/sample1.txt", { args: ["--start", "0,0"] }, async (page) => {
    const steps = await page.evaluate(() =>
      window.atEveryStep(() => ({
        best: Number(document.querySelector("#best").textContent) || 0,
        gold: [...document.querySelectorAll("#board .best")].reduce((sum, cell) => sum + Number(cell.textContent), 0),
      })),
    );
    assert.deepEqual(steps.filter(({ best, gold }) => best !== gold), []);
    assert.deepEqual(steps.slice(-2).map(({ best }) => best), [14, 19]);
  }));

test("only a method that walks speaks of walks", async () => {
  for (const lang of ["en", "ko"]) {
    await withPage("examples/sample1.txt", { lang }, async (page) => {
      for (const method of METHODS.toReversed()) {
        await chooseMethod(page, method);
        assert.equal(/walk|경로/i.test(await page.innerText("#gallery")), /dfs|bfs/.test(method), method);
        assert.equal(await count(page, "#gallery .tile:visible"), 19);
      }
    });
  }
});

test("every method opens where it finds the answer, and lights one line at each step", () =>
  withPage("examples/sample3.txt", {}, async (page, text) => {
    for (const method of METHODS) {
      await chooseMethod(page, method);
      const lit = await page.evaluate(() => window.atEveryStep(() => document.querySelectorAll("#code [aria-current]").length));
      assert.deepEqual(new Set(lit.slice(1)), new Set([1]), method);
      assert.match(await text("sentence"), /this start is 7\. .* answer: 7 = 2 \+ 1 \+ 2 \+ 2, the T on \(0,1\)/);
    }
  }));

test("a picked start stays for every method", () =>
  withPage("examples/sample1.txt", { colorScheme: "dark" }, async (page, text) => {
    await page.getByLabel("row 2, column 2:").click();
    for (const method of METHODS) {
      await chooseMethod(page, method);
      assert.match(await text("sentence"), /start from \(2,2\)/);
      await page.keyboard.press("End");
      assert.match(await text("sentence"), /this start is 19\. .* answer: 19 .* on \(2,2\) \(2,3\) \(2,4\) \(3,2\)/);
    }
    assert.equal(await text("walked-tally"), "17 found, 2 with no room");
  }));

test("what walks miss is set apart from what an edge rules out", () =>
  withPage("examples/sample3.txt", { args: ["--start", "0,0"] }, async (page, text) => {
    assert.equal((await texts(page, "#walked li")).join(""), "IIJJJJLLLLOSSZZ");
    assert.equal((await texts(page, "#missed li")).join(""), "TTTT");
    assert.match(await text("reason"), /two ends, and a T has three/);
    await page.click("#to-tee");
    assert.match(await text("sentence"), /two ends, and a T has three/);
    assert.equal(await text("walked-tally"), "9 found, 6 with no room");
    await page.click("#forward");
    assert.match(await text("sentence"), /^The T on .* does not fit/);
    assert.equal(await count(page, "#board .wrong"), 4);

    await page.click("#tee-start");
    await page.click("#to-end");
    assert.match(await text("sentence"), /this start is 7\./);
    assert.equal(await text("missed-tally"), "1 found, 3 with no room");

    await chooseMethod(page, "dfs-cross");
    await page.getByLabel("row 1, column 1:").click();
    await page.click("#to-end");
    assert.deepEqual([await count(page, "#missed .skipped"), await count(page, "#missed .ruledOut")], [3, 0]);
  }));

test("the jumps go to each new best in turn, and a tie is none", () =>
  withPage("examples/sample3.txt", { args: ["--start", "1,1"] }, async (page, text) => {
    const bests = [];
    for (let jump = 0; jump < 3; jump++) {
      await page.click("#to-best");
      bests.push((await text("sentence")).match(/sums to (\d)\. A new best!/)[1]);
    }
    assert.deepEqual(bests, ["6", "7", "6"]);
    assert.equal(await count(page, "#landmarks .best-mark"), 2);
  }));

test("transform draws the piece as it turns and flips", () =>
  withPage("examples/sample1.txt", { args: ["--method", "transform"] }, async (page) => {
    const steps = await page.evaluate(() =>
      window.atEveryStep(() => {
        const squares = [...document.querySelectorAll("#piece i")].filter((square) => square.checkVisibility());
        const moves = document.querySelector("#piece").getAnimations({ subtree: true });
        return { drawing: squares.map((square) => square.style.gridArea).join(), move: moves[0]?.animationName };
      }),
    );
    const making = steps.filter(({ drawing }) => drawing !== "");
    assert.equal(making.length, 40);
    assert.equal(new Set(making.map(({ drawing }) => drawing)).size, 19);
    const moves = making.slice(0, 6).map(({ move }) => move);
    assert.deepEqual(moves, [undefined, "turn", "turn", "turn", "mirror", "turn"]);
  }));

test("the entry that a sentence speaks of is in view, with a count", () =>
  withPage("examples/sample1.txt", { args: ["--start", "2,2"] }, async (page) => {
    for (const [method, spoken, steps, most] of [
      ["bfs", /the queue/, 98, "32 of 32"],
      ["collect", /fits:|sums to/, 34, "17 of 17"],
    ]) {
      await chooseMethod(page, method);
      const all = await page.evaluate(() =>
        window.atEveryStep((sentence) => {
          const entry = document.querySelector("#store [aria-current]");
          const count = document.querySelector("#store-count").textContent;
          return { sentence, count, seen: entry && window.isSeen(entry) ? entry.textContent : "" };
        }),
      );
      const speaking = all.filter(({ sentence }) => spoken.test(sentence));
      assert.equal(speaking.length, steps);
      for (const { sentence, seen } of speaking) assert.ok(seen.includes(sentence.match(/\(\d,\d\)/g).join("")), sentence);
      assert.ok(all.some(({ count }) => count === most));
    }
  }));

test("running sums of decimals carry no noise", () =>
  withPage(boardFile("decimals.txt", "0.1 0.2 -0.3 0\n10.2 -10.7 0 0\n"), { args: ["--start", "0,0"] }, async (page) => {
    const sums = await page.evaluate(() => window.atEveryStep(() => document.querySelector("#sum").textContent));
    assert.ok(sums.includes("0") && sums.includes("-0.4"));
    assert.deepEqual(sums.filter((sum) => !/^(–|-?\d+(\.\d)?)$/.test(sum)), []);
  }));

test("a missing cell is in no piece, and a table keeps its labels", () =>
  withPage("examples/rain.csv", {}, async (page) => {
    assert.deepEqual(await texts(page, ".heading b:not(:empty)"), ["Mon", "Tue", "Wed", "Thu", "Fri", "North", "East", "South"]);
    await page.getByLabel("row 1, column 3: missing").click();
    for (const method of METHODS) {
      await chooseMethod(page, method);
      const held = await page.evaluate(() => window.atEveryStep(() => document.querySelectorAll("#board .missing.held").length));
      assert.deepEqual(new Set(held), new Set([0]), method);
    }
  }));

test("the code tests for missing cells only on a board that has some, and lights that test", async () => {
  await withPage("examples/rain.csv", { args: ["--start", "1,2"] }, async (page) => {
    for (const method of ["dfs", "dfs-cross", "bfs"]) {
      await chooseMethod(page, method);
      const steps = await page.evaluate(() =>
        window.atEveryStep((sentence) => [sentence, document.querySelector("#code [aria-current]")?.textContent.trim()]),
      );
      const linesFor = (words) => [...new Set(steps.filter(([sentence]) => words.test(sentence)).map(([, line]) => line))];
      assert.deepEqual(linesFor(/Blocked.*missing/), ["if missing(next): continue"]);
      assert.deepEqual(linesFor(/Blocked.*edge/), ["if not on_board(next): continue"]);
    }
    await page.getByLabel("row 1, column 3: missing").click();
    await page.click("#forward");
    assert.equal(await litLine(page), "if missing(start): continue");
  });
  await withPage("examples/sample1.txt", {}, async (_, text) => assert.doesNotMatch(await text("code"), /missing/));
});

test("the legend has every look that the board and the gallery take", () =>
  withPage("examples/rain.csv", { args: ["--start", "1,1"], reducedMotion: "reduce" }, async (page) => {
    const looks = (selector) =>
      [...document.querySelectorAll(selector)].map((part) => getComputedStyle(part).backgroundColor);
    const explained = await page.evaluate(looks, "#legend .square, #legend .tile");
    for (const method of ["dfs", "dfs-cross"]) {
      await chooseMethod(page, method);
      const used = await page.evaluate(`window.atEveryStep(() => (${looks})("#board .square, #walked .tile"))`);
      assert.deepEqual([...new Set(used.flat())].filter((colour) => !explained.includes(colour)), []);
    }
  }));

test("a reload keeps the method, the start and the step", () =>
  withPage("examples/sample1.txt", {}, async (page, text) => {
    await chooseMethod(page, "bfs");
    await page.getByLabel("row 3, column 1:").click();
    await page.locator("#slider").fill("20");
    await page.keyboard.press("ArrowRight");
    const before = [await text("sentence"), await text("count"), await text("entries")];
    await page.reload();
    assert.deepEqual([await text("sentence"), await text("count"), await text("entries")], before);
    assert.match(page.url(), /#method=bfs&start=3,1&step=21$/);
  }));

test("an address that means nothing opens the page as usual", () =>
  withPage("examples/sample1.txt", { place: "#method=x&start=9,9&step=y" }, async (_, text) => {
    assert.match(await text("sentence"), /^Ready to start from \(2,4\), where the best piece is found/);
  }));

test("a board with no room for a piece says so", () =>
  withPage(boardFile("small.txt", "1 3\n1 2 3\n"), { status: 1 }, async (page, text) => {
    for (const method of METHODS) {
      await chooseMethod(page, method);
      await page.keyboard.press("End");
      assert.equal(await text("sentence"), "No piece fits from this start. No tetromino fits anywhere on this board.");
    }
  }));

test("a Korean page has no English prose, and no label is left unfilled", () =>
  withPage("examples/sample1.txt", { lang: "ko" }, async (page) => {
    assert.equal(await page.getAttribute("html", "lang"), "ko");
    for (const method of METHODS) {
      await chooseMethod(page, method);
      const prose = await page.evaluate(() =>
        window.atEveryStep(() => {
          const parts = document.querySelectorAll("#stage, #sentence, .controls, #count, #idea, #store h2, #gallery, #legend ul");
          return [...parts].map((part) => part.textContent).join();
        }),
      );
      assert.deepEqual(prose.join().match(/[a-z{}]+/g), null, method);
    }
  }));

test("a file's name and labels stay text", async () => {
  const markup = `<!--<script><img src=x onerror=console.log(1)>&amp;"'{{play}}`;
  const table = readFileSync("examples/rain.csv", "utf8").replace("North", "<img src=x>");
  await withPage(boardFile(`${markup}.csv`, table), {}, async (page, text) => {
    assert.equal(await text("name"), `${markup}.csv`);
    assert.ok((await texts(page, ".heading b")).includes("<img src=x>"));
  });
});
