// What a learner can see, on phones and a laptop, in both languages.

import assert from "node:assert/strict";
import { test } from "node:test";
import { METHODS, boardFile, chooseMethod, tetromax, withPage } from "./pages.mjs";

const SCREENS = [
  { width: 320, height: 568 },
  { width: 390, height: 664 },
  { width: 568, height: 320 },
  { width: 640, height: 360 },
  { width: 667, height: 340 },
  { width: 844, height: 390 },
  { width: 1280, height: 650 },
];

const twelveByTwelve = (value) =>
  Array.from({ length: 12 }, (_, row) => Array.from({ length: 12 }, (_, col) => value(12 * row + col)).join(" ")).join("\n");

const BOARDS = {
  "10x10": boardFile("ten.txt", tetromax("gen", "10")),
  "500x500": boardFile("large.txt", tetromax("gen", "500")),
  "one long value": boardFile("long.txt", twelveByTwelve((index) => (index === 70 ? 1234567 : (index * 379) % 1000))),
  "long values throughout": boardFile("wide.txt", twelveByTwelve((index) => (index % 7 === 0 ? -9876543 : -1000000))),
  "unrounded floats": boardFile("floats.txt", twelveByTwelve((index) => Math.sin(index * index))),
};

/** Runs in the page. */
function look() {
  const all = (selector) => [...document.querySelectorAll(selector)];
  const box = (element) => element.getBoundingClientRect();
  const room = box(document.querySelector("#room"));
  const cells = all("#board button");
  const values = all("#board button span");
  const places = (axis) => cells.map((cell) => Number(cell.dataset.cell.split(",")[axis]));
  const isMisread = ({ title, textContent: shown }) => {
    const value = title.split(": ")[1];
    const roundings = [1, 2, 3, 4, 5].map((digits) => Number(Number(value).toPrecision(digits)));
    return shown.startsWith("≈") ? !roundings.includes(Number(shown.slice(1))) : shown !== value;
  };
  return {
    answer: all("#board .answer").map((cell) => cell.dataset.cell),
    misread: cells.filter(isMisread).map((cell) => [cell.title, cell.textContent]),
    unseen: [...cells, ...all("#caption, #play, #to-tee, #slider, #sentence, dd")].filter((part) => !window.isSeen(part)).map((part) => part.id || part.title),
    outOfRoom: all("#board > *").filter((part) => box(part).right > room.right + 1 || box(part).bottom > room.bottom + 1).length,
    leastFont: Math.min(...values.map((value) => parseFloat(getComputedStyle(value).fontSize))),
    spilling: values.filter((value) => box(value).width > value.parentElement.clientWidth).length,
    brokenSums: all("dd").filter((sum) => box(sum).height > 2 * parseFloat(getComputedStyle(sum).fontSize)).length,
    shown: [0, 1].map((axis) => `${Math.min(...places(axis))}–${Math.max(...places(axis))}`),
    cellCount: cells.length,
    caption: document.querySelector("#caption").textContent,
    overflow: document.documentElement.scrollWidth - document.documentElement.clientWidth,
  };
}

/** The page lays itself out again on the next frame. */
async function resize(page, screen) {
  await page.setViewportSize(screen);
  await page.evaluate(() => new Promise(requestAnimationFrame));
}

for (const [name, board] of Object.entries(BOARDS)) {
  const [best] = JSON.parse(tetromax(board, "--json")).placements;
  // From a corner, the answer may lie outside all that the steps show.
  for (const [lang, args] of [["en", []], ["ko", ["--start", "0,0"]]]) {
    test(`${name}, ${lang}: the answer and the controls are in view, and every value is legible`, () =>
      withPage(board, { lang, args }, async (page, text) => {
        await page.keyboard.press("End");
        assert.equal(`${await text("answer")}\n`, tetromax(board));
        for (const [screen, isFresh] of SCREENS.flatMap((screen) => [[screen, false], [screen, true]])) {
          await (isFresh ? page.reload() : resize(page, screen));
          const seen = await page.evaluate(look);
          const where = JSON.stringify({ screen, isFresh, seen });
          assert.deepEqual(seen.answer, best.cells.map(String), where);
          assert.deepEqual(seen.misread, [], where);
          assert.deepEqual([seen.unseen, seen.outOfRoom, seen.spilling, seen.brokenSums, seen.overflow], [[], 0, 0, 0, 0], where);
          assert.ok(seen.leastFont >= 11, where);
          const isWhole = /whole|전체/.test(seen.caption);
          assert.ok(isWhole ? seen.cellCount === (name === "10x10" ? 100 : 144) : seen.shown.every((span) => seen.caption.includes(span)), where);
        }
      }));
  }
}

const labelled = Array.from({ length: 12 }, (_, row) => `Northern district ${"ABCDEFGHIJKL"[row]},${Array(12).fill(-1234567 - row)}`);
const LABELLED = boardFile("labelled.csv", [`site,${[..."abcdefghijkl"]}`, ...labelled].join("\n"));

for (const lang of ["en", "ko"]) {
  test(`${lang}: on a fresh load, the board keeps to its room at every step`, async () => {
    for (const board of [BOARDS["500x500"], LABELLED]) {
      for (const viewport of SCREENS.filter(({ width }) => [320, 568, 640].includes(width))) {
        await withPage(board, { lang, viewport, args: ["--method", "table"] }, async (page) => {
          const steps = [await page.evaluate(look), ...(await page.evaluate(`window.atEveryStep(${look})`))];
          const faulty = steps.find(({ unseen, outOfRoom, spilling }) => unseen.length + outOfRoom + spilling > 0);
          assert.equal(JSON.stringify(faulty), undefined, JSON.stringify([board, viewport, faulty]));
        });
      }
    }
  });

  test(`${lang}: each drawing of transform holds its shape and its label`, async () => {
    for (const viewport of SCREENS) {
      await withPage("examples/sample1.txt", { lang, viewport, place: "#method=transform" }, async (page) => {
        const spilt = await page.evaluate(() =>
          window.atEveryStep(() => {
            const spills = (part) => {
              const [own, tile] = [part, part.closest(".tile")].map((element) => element.getBoundingClientRect());
              return own.left < tile.left || own.right > tile.right;
            };
            return [...document.querySelectorAll("#drawings :is(span, i)")].filter(spills).length;
          }),
        );
        assert.deepEqual(new Set(spilt), new Set([0]), JSON.stringify(viewport));
      });
    }
  });
}

/** Runs in the page. The buttons and the lines of code that are too small for their text, or stick out. */
function cutTexts() {
  const isCut = (part) => {
    const [own, holder] = [part, part.parentElement].map((element) => element.getBoundingClientRect());
    return part.scrollWidth > part.clientWidth || own.right > holder.right + 1 || own.bottom > holder.bottom + 1;
  };
  const parts = [...document.querySelectorAll("#methods button, .controls button, #code li, #current-line")];
  return parts.filter(isCut).map((part) => part.textContent);
}

for (const lang of ["en", "ko"]) {
  test(`${lang}: on small screens no button and no line of code is cut`, () =>
    withPage("examples/sample1.txt", { lang, args: ["--start", "1,1"] }, async (page) => {
      const cut = new Set();
      for (const method of ["dfs", "bfs", "transform"]) {
        await chooseMethod(page, method);
        // A cross of four arms has the longest line.
        await page.keyboard.press("t");
        for (const [width, height] of [[320, 568], [320, 640], [360, 640], [393, 660], [568, 320], [640, 360]]) {
          await resize(page, { width, height });
          for (const text of await page.evaluate(cutTexts)) cut.add(`${width}x${height}: ${text}`);
        }
      }
      assert.deepEqual([...cut], []);
    }));

  test(`${lang}: the keyboard's focus never lands behind the player`, () =>
    withPage("examples/sample1.txt", { lang, args: ["--start", "0,0", "--method", "table"] }, async (page) => {
      const hidden = [];
      for (const [width, height] of [[640, 360], [568, 320], [320, 568]]) {
        await resize(page, { width, height });
        await page.focus("#slider");
        // The list, and then the two other starts.
        for (const key of ["Tab", "Tab", "Tab", "Shift+Tab", "Shift+Tab"]) {
          await page.keyboard.press(key);
          const [id, isClear] = await page.evaluate(() => {
            const [focus, player] = [document.activeElement, document.querySelector("#player")].map((part) => part.getBoundingClientRect());
            return [document.activeElement.id, focus.top >= player.bottom || focus.bottom <= player.top];
          });
          if (!isClear) hidden.push(`${width}x${height}: ${id}`);
        }
      }
      assert.deepEqual(hidden, []);
    }));
}

test("on a phone with room for few columns, every step is drawn whole", () =>
  withPage(BOARDS["unrounded floats"], { viewport: { width: 360, height: 640 }, args: ["--start", "10,1"] }, async (page) => {
    for (const method of METHODS) {
      await chooseMethod(page, method);
      const steps = await page.evaluate(() =>
        window.atEveryStep((sentence) => ({
          sentence,
          drawn: [...document.querySelectorAll("#board :is(.held, .wrong)")].filter(window.isSeen).length,
          playAt: document.querySelector("#play").getBoundingClientRect().top,
        })),
      );
      const pieces = steps.filter(({ sentence }) => /^The . on/.test(sentence));
      assert.ok(pieces.length >= 19);
      assert.deepEqual(pieces.filter(({ drawn }) => drawn !== 4), [], method);
      assert.equal(new Set(steps.map(({ playAt }) => playAt)).size, 1, "Play stays under the finger");
    }
  }));

test("a large board says which starts it leaves out, and offers those that matter", () =>
  withPage(BOARDS["500x500"], { args: ["--start", "0,0"] }, async (page, text) => {
    assert.match(await text("note"), /rows 0 to 11 and columns 0 to 11 of 500x500/);
    await page.locator("#answer-start:visible, #tee-start:visible").last().click();
    await page.keyboard.press("End");
    assert.ok((await text("sentence")).includes(`this start is ${await text("answer")}.`));
  }));
