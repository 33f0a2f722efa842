// Plays back recorded steps. It knows nothing of how a method works.

/**
 * @typedef {[number, number]} Spot
 * @typedef {[template: number, spots: string, sum: number, orientation: number]} Packed
 * @typedef {{start: Spot, methods: Packed[][]}} Story
 * @typedef {object} Data
 * @property {string} name
 * @property {string | null} message
 * @property {number} rows
 * @property {number} cols
 * @property {Spot} corner The top left cell that is shown.
 * @property {(string | null)[][]} values
 * @property {{sum: string, cells: Spot[]} | null} answer
 * @property {{name: string, idea: string}[]} methods
 * @property {number} method
 * @property {{letter: string, cells: Spot[]}[]} orientations
 * @property {{kind: string, text: string}[]} templates
 * @property {string[]} sums
 * @property {Story[]} stories
 *
 * @typedef {object} Scene All that is shown at one step.
 * @property {string} kind
 * @property {string} sentence
 * @property {Spot[]} cells
 * @property {Spot | null} focus
 * @property {string} sum
 * @property {{sum: string, cells: Spot[]} | null} best
 * @property {string[]} entries The stack, the queue or the list.
 * @property {number} orientation
 * @property {number[]} found
 */

const STEP_MILLISECONDS = 650;

/** @param {string} id */
const element = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @type {Data} */
const data = JSON.parse(element("data").textContent ?? "");
const slider = /** @type {HTMLInputElement} */ (element("slider"));

/** @type {Map<string, HTMLElement>} The board's cells and its rim, by spot. */
const squares = new Map();

let method = data.method;
let story = data.stories[0];
/** @type {Scene[]} */
let scenes = [];
let step = 0;
/** @type {number | undefined} */
let timer;

/** @param {Spot[]} spots */
const spelled = (spots) => spots.map(([row, col]) => `(${row},${col})`).join(" ");

/** @param {Spot} spot */
const valueAt = ([row, col]) => data.values[row - data.corner[0]]?.[col - data.corner[1]];

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {HTMLElement} parent
 * @param {Tag} tag
 * @param {string} text
 */
function append(parent, tag, text = "") {
  const child = parent.appendChild(document.createElement(tag));
  child.textContent = text;
  return child;
}

/**
 * @param {Scene} before
 * @param {Packed} packed
 * @param {Map<string, string>} walkSums The sums of the walks so far, for stepping back to one.
 * @returns {Scene}
 */
function nextScene(before, [template, spots, sumNumber, orientation], walkSums) {
  const { kind, text } = data.templates[template];
  /** @type {(digits: string) => Spot} */
  const spot = (digits) => [story.start[0] + Number(digits[0]) - 4, story.start[1] + Number(digits[1]) - 4];
  const focus = spots.startsWith("--") ? null : spot(spots);
  const cells = (spots.slice(2).match(/../g) ?? []).map(spot);
  const sum = data.sums[sumNumber] ?? walkSums.get(spelled(cells)) ?? "–";
  walkSums.set(spelled(cells), sum);

  /** @type {Record<string, string>} */
  const fields = {
    cell: focus ? spelled([focus]) : "",
    value: (focus && valueAt(focus)) ?? "",
    cells: spelled(cells),
    letter: data.orientations[orientation]?.letter ?? "",
    sum,
  };
  let entries = before.entries;
  if (kind === "step" || kind === "back") entries = cells.map((cell) => spelled([cell]));
  if (kind === "enqueue" || kind === "list") entries = [...entries, spelled(cells)];
  if (kind === "dequeue") entries = entries.slice(1);
  const isNew = orientation >= 0 && !before.found.includes(orientation);
  return {
    kind,
    sentence: text.replace(/\{(\w+)\}/g, (_, field) => fields[field]),
    cells,
    focus,
    sum,
    best: kind === "best" ? { sum, cells } : before.best,
    entries,
    orientation,
    found: isNew ? [...before.found, orientation] : before.found,
  };
}

function buildScenes() {
  const sentence = `Ready to start from ${spelled([story.start])}. Press Play, or step with the arrow keys.`;
  const blank = { kind: "", cells: [], focus: null, sum: "–", orientation: -1 };
  /** @type {Scene} */
  let scene = { ...blank, sentence, best: null, entries: [], found: [] };
  scenes = [scene];
  const walkSums = new Map();
  for (const packed of story.methods[method]) {
    scene = nextScene(scene, packed, walkSums);
    scenes.push(scene);
  }
  const here = scene.best ? `The best from this start is ${scene.best.sum}.` : "No piece fits from this start.";
  const everywhere = data.answer
    ? `The same from every cell gives the whole board's answer: ${data.answer.sum}, on ${spelled(data.answer.cells)}.`
    : "No tetromino fits anywhere on this board.";
  scenes.push({ ...scene, ...blank, cells: data.answer?.cells ?? [], sentence: `${here} ${everywhere}` });
}

/** @param {Scene} scene */
function drawBoard({ kind, cells, focus, best }) {
  const [held, starred] = [cells, best?.cells ?? []].map((spots) => spots.map(String));
  const isWalk = ["step", "back", "blocked", "enqueue", "dequeue"].includes(kind);
  for (const [spot, square] of squares) {
    const order = held.indexOf(spot);
    const isFocus = spot === String(focus);
    square.classList.toggle("held", order >= 0 && kind !== "misfit");
    square.classList.toggle("misfit", order >= 0 && kind === "misfit");
    square.classList.toggle("focus", isFocus && kind !== "blocked");
    square.classList.toggle("blocked", isFocus && kind === "blocked");
    square.classList.toggle("best", starred.includes(spot));
    square.classList.toggle("start", spot === String(story.start));
    square.dataset.order = isWalk && order >= 0 ? String(order + 1) : "";
  }
}

/** @param {number} wanted */
function show(wanted) {
  const last = scenes.length - 1;
  step = Math.max(0, Math.min(wanted, last));
  const scene = scenes[step];
  drawBoard(scene);
  slider.value = String(step);
  element("count").textContent = `step ${step} of ${last}`;
  element("sentence").textContent = scene.sentence;
  element("sum").textContent = scene.sum;
  element("best").textContent = scene.best?.sum ?? "–";
  element("found").textContent = String(scene.found.length);
  element("back").toggleAttribute("disabled", step === 0);
  element("forward").toggleAttribute("disabled", step === last);
  element("entries").replaceChildren();
  scene.entries.forEach((entry) => append(element("entries"), "li", entry));
  [...element("orientations").children].forEach((item, number) => {
    const isFound = scene.found.includes(number);
    item.classList.toggle("found", isFound);
    item.classList.toggle("current", number === scene.orientation);
    item.ariaLabel = `${data.orientations[number].letter}, ${isFound ? "found" : "not found"}`;
  });
  if (step === last) pause();
}

function pause() {
  clearInterval(timer);
  timer = undefined;
  element("play").textContent = "Play";
}

function togglePlay() {
  if (timer !== undefined) return pause();
  show(step === scenes.length - 1 ? 0 : step + 1);
  timer = setInterval(() => show(step + 1), STEP_MILLISECONDS);
  element("play").textContent = "Pause";
}

/** @param {number} wanted */
function goTo(wanted) {
  pause();
  show(wanted);
}

function restart() {
  buildScenes();
  slider.max = String(scenes.length - 1);
  element("idea").textContent = data.methods[method].idea;
  [...element("methods").children].forEach((button, number) => (button.ariaPressed = String(number === method)));
  const titles = { step: "Stack, bottom first", enqueue: "Queue, front first", list: "List of placements" };
  const title = Object.entries(titles).find(([kind]) => scenes.some((scene) => scene.kind === kind));
  element("memory").hidden = !title;
  element("memory-title").textContent = title?.[1] ?? "";
  markFarColumns();
  goTo(0);
}

function markFarColumns() {
  const [left, cols] = [data.corner[1], data.values[0].length];
  const firstNear = Math.max(left, Math.min(story.start[1] - 3, left + cols - 7));
  for (const [spot, square] of squares) {
    const col = Number(spot.split(",")[1]);
    const isRim = col < left || col >= left + cols;
    square.classList.toggle("far", !isRim && (col < firstNear || col >= firstNear + 7));
  }
}

/** @param {Spot} spot */
function buildCell(spot) {
  const [cell, value] = [append(element("board"), "button"), valueAt(spot)];
  const recorded = data.stories.find(({ start }) => String(start) === String(spot));
  append(cell, "span", value ?? "");
  cell.className = value === null ? "cell missing" : "cell";
  cell.ariaLabel = `row ${spot[0]}, column ${spot[1]}: ${value ?? "missing"}`;
  cell.disabled = !recorded;
  cell.addEventListener("click", () => {
    story = recorded ?? story;
    restart();
  });
  return cell;
}

function buildBoard() {
  const [[top, left], rows, cols] = [data.corner, data.values.length, data.values[0].length];
  const digits = Math.max(...data.values.flat().map((value) => value?.length ?? 1));
  element("board").style.cssText = `--cols: ${cols}; --digits: ${digits}`;
  element("board").classList.toggle("crowded", cols > 7 && digits > 2);
  for (let row = top - 1; row <= top + rows; row++) {
    for (let col = left - 1; col <= left + cols; col++) {
      const [inRows, inCols] = [row >= top && row < top + rows, col >= left && col < left + cols];
      const number = row < top && inCols ? String(col) : col < left && inRows ? String(row) : "";
      const square = inRows && inCols ? buildCell([row, col]) : append(element("board"), "div", number);
      square.className ||= "rim";
      squares.set(String([row, col]), square);
    }
  }
}

function buildChoices() {
  data.methods.forEach(({ name }, number) => {
    append(element("methods"), "button", name).addEventListener("click", () => {
      method = number;
      restart();
    });
  });
  for (const { cells } of data.orientations) {
    const item = append(element("orientations"), "li");
    cells.forEach(([row, col]) => (append(item, "i").style.gridArea = `${row + 1} / ${col + 1}`));
  }
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  /** @type {Record<string, number>} */
  const targets = { ArrowLeft: step - 1, ArrowRight: step + 1, Home: 0, End: scenes.length };
  // Space on a button presses that button.
  const isPlayKey = event.key === " " && !(event.target instanceof HTMLButtonElement);
  if (event.altKey || event.ctrlKey || event.metaKey || !(isPlayKey || event.key in targets)) return;
  event.preventDefault();
  if (isPlayKey) togglePlay();
  else goTo(targets[event.key]);
}

document.title = `${data.name} · tetromax explain`;
element("name").textContent = `${data.name} · ${data.rows} × ${data.cols}`;
element("message").textContent = data.message;
element("answer").textContent = data.answer?.sum ?? "none";
element("back").addEventListener("click", () => goTo(step - 1));
element("forward").addEventListener("click", () => goTo(step + 1));
element("play").addEventListener("click", togglePlay);
slider.addEventListener("input", () => goTo(slider.valueAsNumber));
document.addEventListener("keydown", onKey);
buildBoard();
buildChoices();
restart();
