// The board: as many legible cells as there is room for, with a step drawn on them.

import { data, filled, isSame, recordingFrom, valueAt } from "./data.js";
import { append, element, emptied } from "./dom.js";
import { isAboutTee } from "./story.js";
import { centredOn, extentOf, following, holds, lengthOf, placesIn, wholeBoard } from "./window.js";
/** @import { Box, Spot } from "./data.js" */
/** @import { Scene, Story } from "./story.js" */

// Sizes in pixels. The least cell is still a fair target for a finger, and keeps marks off its value.
const LEAST_FONT = 11;
const MOST_FONT = 22;
const LEAST_CELL = 29;
const MOST_CELL = 76;
const GAP = 4;
const CELL_PADDING = 7;
const HEADING_LINE = 15;
const MOST_ROW_HEADING = 84;
/** On the narrowest board, that leaves each column of a step room for a rounded value. */
const ROW_HEADING_SHARE = 0.24;
/** A cell this high has room above its value for its number in the walk. */
const NUMBERED_CELL = 50;

/** Of a cell's height, its value takes no more than this, which leaves the corners to the marks. */
const FONT_SHARE = 0.44;
/** A cell may be widened until its value is this many times the least size. */
const COMFORT = 1.35;

/** No step spans more rows or columns. */
const STEP_SPAN = 4;
/** No cell is widened for a longer value, since that would leave room for too few columns. */
const LONGEST_VALUE = "00000000";

const SIZE = data.board.size.join("×");

const ruler = /** @type {CanvasRenderingContext2D} */ (document.createElement("canvas").getContext("2d"));
ruler.font = `${LEAST_FONT}px ${getComputedStyle(document.body).fontFamily}`;
/** @type {(text: string) => number} At the least font size. All digits are set as wide as a zero. */
const widthOf = (text) => ruler.measureText(text.replace(/\d/g, "0")).width;

/** @type {(number: number, digits: number) => string} In whichever form is short. */
function rounded(number, digits) {
  const near = Number(number.toPrecision(digits));
  const [plain, power] = [String(near), near.toExponential().replace("+", "")];
  return `≈${plain.length <= power.length ? plain : power}`;
}

/** @type {(value: string, room: number) => string} Whole if it fits, and else with fewer and fewer digits. */
function within(value, room) {
  const number = Number(value);
  // Below 100000, the digits before the point take no more room than an exponent would.
  const digits = Math.abs(number) < 1e5 ? Math.max(3, Math.abs(number).toFixed(0).length) : 2;
  const forms = [value, rounded(number, digits), rounded(number, 2)];
  return forms.find((form) => widthOf(form) <= room) ?? rounded(number, 1);
}

/**
 * @typedef {object} Fit How a part of the board fits the screen.
 * @property {Box} extent All of that part.
 * @property {Box} shown
 * @property {number} width Of a cell.
 * @property {number} height Of a cell.
 * @property {[width: number, height: number]} headings
 */

/** @type {{steps: Fit, answer: Fit}} The answer may lie far from the start. */
let fits;
/** @type {Fit} */
let fit;
/** @type {Map<Spot, HTMLElement>} */
const squares = new Map();
/** @type {Spot} The board's one stop for the Tab key. */
let cursor;

/** @type {(scene: Scene) => Spot[]} */
const spotsOf = ({ cells, focus }) => (focus ? [...cells, focus] : cells);

/** @type {(axis: number, place: number) => string} */
const labelOf = (axis, place) => data.board.labels[axis][place] ?? "";

/** @type {(extent: Box, spots: Spot[], width: number, height: number) => Fit} */
function fitInto(extent, spots, width, height) {
  const [rows, cols] = extent.map(placesIn);
  const values = rows.flatMap((row) => cols.map((col) => within(valueAt([row, col]) ?? "", widthOf(LONGEST_VALUE))));
  const widest = Math.max(...[...values, ...cols.map(String)].map(widthOf));
  const rowHeadings = rows.map((row) => widthOf(`${labelOf(0, row)} ${row}`.trim()) + GAP);
  const left = Math.ceil(Math.min(MOST_ROW_HEADING, ROW_HEADING_SHARE * width, Math.max(...rowHeadings)));
  // The columns of a step must fit, even if their values then lose digits.
  const leastWidth = Math.max(LEAST_CELL, Math.min(Math.ceil(widest) + CELL_PADDING, (width - left) / STEP_SPAN - GAP));
  const top = cols.some((col) => labelOf(1, col)) ? 2 * HEADING_LINE : HEADING_LINE;

  /** @type {(room: number, least: number) => number} */
  const countIn = (room, least) => Math.max(STEP_SPAN, Math.floor(room / (least + GAP)));
  const shown = centredOn(extent, [countIn(height - top, LEAST_CELL), countIn(width - left, leastWidth)], spots);
  const mostWidth = Math.floor((width - left) / lengthOf(shown[1])) - GAP;
  const mostHeight = Math.floor((height - top) / lengthOf(shown[0])) - GAP;
  const side = Math.max(LEAST_CELL, Math.min(mostWidth, mostHeight, MOST_CELL));
  // Cells are square, unless their values read better in wider ones.
  const cellWidth = Math.max(side, leastWidth, Math.min(mostWidth, Math.ceil(COMFORT * widest) + CELL_PADDING));
  return { extent, shown, width: cellWidth, height: side, headings: [left, top] };
}

/** @type {(story: Story, width: number, height: number) => typeof fits} */
function fitStory({ start, scenes }, width, height) {
  const spots = [start, ...scenes.slice(0, -1).flatMap(spotsOf)];
  const steps = fitInto(extentOf(spots, [start]), spots, width, height);
  const cells = data.answer?.cells ?? [];
  if (cells.every((cell) => holds(steps.extent, cell))) return { steps, answer: steps };
  return { steps, answer: fitInto(extentOf(cells, cells), cells, width, height) };
}

/** @param {Story} story */
export function fitBoard(story) {
  const [room, caption] = [element("room"), element("caption")];
  // The caption keeps the height of its longest wording, so that no step takes a line from the room.
  const [[, bottom], [, right]] = wholeBoard;
  caption.style.minHeight = "";
  caption.textContent = filled(data.labels.window, { top: bottom, bottom, left: right, right, size: SIZE });
  caption.style.minHeight = getComputedStyle(caption).height;
  // The room asks for the height that the board would like, and the layout may give it less.
  const { shown, height, headings } = fitStory(story, room.clientWidth, Infinity).steps;
  room.style.minHeight = `${headings[1] + STEP_SPAN * (LEAST_CELL + GAP)}px`;
  room.style.flexBasis = `${headings[1] + Math.max(STEP_SPAN, lengthOf(shown[0])) * (height + GAP)}px`;
  fits = fitStory(story, room.clientWidth, room.clientHeight);
  cursor = story.start;
}

/** @type {(board: HTMLElement, spot: Spot) => HTMLElement} */
function appendSquare(board, spot) {
  if (!holds(wholeBoard, spot)) return append(board, "div", "", "square outside");
  const value = valueAt(spot);
  const square = append(board, "button", "", value === undefined ? "square missing" : "square");
  square.dataset.cell = String(spot);
  square.title = filled(data.labels.cell, { row: spot[0], col: spot[1], value: value ?? data.labels.missing });
  square.ariaLabel = square.title;
  square.ariaDisabled = String(!recordingFrom(spot));
  if (value !== undefined) {
    const room = fit.width - CELL_PADDING;
    const text = within(value, room);
    const size = Math.min(MOST_FONT, FONT_SHARE * fit.height, (LEAST_FONT * room) / widthOf(text));
    append(square, "span", text).style.fontSize = `${Math.max(LEAST_FONT, Math.floor(size))}px`;
  }
  return square;
}

function buildSquares() {
  const board = emptied("board");
  const [rows, cols] = fit.shown.map(placesIn);
  const [left, top] = fit.headings;
  board.style.gap = `${GAP}px`;
  board.style.gridTemplateColumns = `${left}px repeat(${cols.length}, ${fit.width}px)`;
  board.style.gridTemplateRows = `${top}px repeat(${rows.length}, ${fit.height}px)`;
  board.classList.toggle("numbered", fit.height >= NUMBERED_CELL);

  /** @type {(axis: number, place: number) => void} */
  const appendHeading = (axis, place) => {
    const heading = append(board, "div", "", axis === 0 ? "heading row" : "heading col");
    heading.classList.toggle("beyond", place < 0 || place >= data.board.size[axis]);
    heading.title = labelOf(axis, place);
    append(heading, "b", heading.title);
    append(heading, "span", String(place));
  };
  append(board, "div");
  for (const col of cols) appendHeading(1, col);
  squares.clear();
  for (const row of rows) {
    appendHeading(0, row);
    for (const col of cols) squares.set([row, col], appendSquare(board, [row, col]));
  }
}

/** @type {(wanted: Fit, spots: Spot[]) => void} */
function bringIntoView(wanted, spots) {
  const shown = following(wanted.shown, spots);
  if (wanted !== fit || String(shown) !== String(wanted.shown)) {
    fit = wanted;
    fit.shown = shown;
    buildSquares();
  }
  const [[top, bottom], [left, right]] = shown.map(([first, last], axis) => [
    Math.max(first, 0),
    Math.min(last, data.board.size[axis] - 1),
  ]);
  const isWhole = String([top, bottom, left, right]) === String(wholeBoard);
  const caption = isWhole ? data.labels.wholeBoard : data.labels.window;
  element("caption").textContent = filled(caption, { top, bottom, left, right, size: SIZE });
}

/** @type {(from: Spot, to: Spot) => string} */
function direction(from, to) {
  if (from[0] === to[0]) return from[1] < to[1] ? "right" : "left";
  return from[0] < to[0] ? "down" : "up";
}

/** @type {(story: Story, scene: Scene) => void} */
function markSquares({ start }, scene) {
  const { kind, cells, focus, isWalk } = scene;
  const best = scene.best?.cells ?? [];
  const stop = holds(fit.shown, cursor) ? cursor : [...squares.keys()].find((spot) => holds(wholeBoard, spot));
  for (const [spot, square] of squares) {
    const order = cells.findIndex((cell) => isSame(cell, spot));
    const isFocus = isSame(spot, focus);
    const isRefused = isFocus && (kind === "blocked" || kind === "drop");
    const isWrong = isRefused || (order >= 0 && kind === "misfit");
    // A cell that is blocked as visited is still part of the walk.
    const isHeld = order >= 0 && (kind === "blocked" || !isWrong) && kind !== "answer";
    square.classList.toggle("held", isHeld);
    square.classList.toggle("tee", isHeld && isAboutTee(scene));
    square.classList.toggle("wrong", isWrong);
    square.classList.toggle("focus", isFocus && !isRefused);
    square.classList.toggle("best", best.some((cell) => isSame(cell, spot)));
    square.classList.toggle("answer", order >= 0 && kind === "answer");
    square.classList.toggle("start", isSame(spot, start));
    square.firstElementChild?.setAttribute("data-order", isWalk && order >= 0 ? String(order + 1) : "");
    square.dataset.from = isWalk && order > 0 ? direction(spot, cells[order - 1]) : "";
    if (square.dataset.cell) square.tabIndex = isSame(spot, stop ?? null) ? 0 : -1;
  }
}

/** @type {(story: Story, scene: Scene) => void} */
export function drawBoard(story, scene) {
  const spots = scene.kind === "ready" ? [story.start] : spotsOf(scene);
  bringIntoView(scene.kind === "answer" ? fits.answer : fits.steps, spots);
  markSquares(story, scene);
}

/** @type {(target: EventTarget | null) => Spot | undefined} The cell that an event happened on. */
export function cellOf(target) {
  return [...squares].find(([, square]) => target instanceof Node && square.contains(target))?.[0];
}

/** @type {(story: Story, scene: Scene, spot: Spot) => void} Gives a cell the keyboard's focus. */
export function focusCell(story, scene, spot) {
  if (!holds(wholeBoard, spot) || !holds(fit.extent, spot)) return;
  cursor = spot;
  bringIntoView(fit, [spot]);
  markSquares(story, scene);
  [...squares.values()].find((square) => square.tabIndex === 0)?.focus();
}
