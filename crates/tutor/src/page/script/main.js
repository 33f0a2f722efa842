// The player: which method, start and step are shown, and the controls that change them.

import { cellOf, drawBoard, fitBoard, focusCell } from "./board.js";
import { data, filled, isSame, recordingFrom, spelled } from "./data.js";
import { append, element, emptied } from "./dom.js";
import { buildGallery, drawGallery } from "./gallery.js";
import { buildProgram, drawProgram } from "./program.js";
import { isAboutTee, isMaking, storyOf } from "./story.js";
import { drawWorkbench } from "./workbench.js";
/** @import { Method, Spot } from "./data.js" */
/** @import { Story } from "./story.js" */

/** Time enough to see what changed, and for a piece to finish its turn. */
const STEP_MILLISECONDS = 750;

/** The sentence with the most letters need not take the most lines, but one of the first few does. */
const LONGEST_SENTENCES = 3;

const slider = /** @type {HTMLInputElement} */ (element("slider"));

/** @type {Story} */
let story;
/** @type {Spot | null} Until a start is chosen, each method starts where it finds the answer. */
let chosenStart = null;
let step = 0;
/** @type {number | undefined} */
let timer;

const lastStep = () => story.scenes.length - 1;
const teeStep = () => story.scenes.findIndex(isAboutTee);
const bestSteps = () => [...story.scenes.keys()].filter((index) => story.scenes[index].kind === "best");

/** @type {(id: string, isEnabled: boolean) => void} A button that is truly disabled loses the focus. */
function enable(id, isEnabled) {
  element(id).ariaDisabled = String(!isEnabled);
}

/** @param {number} wanted */
function show(wanted) {
  step = Math.max(0, Math.min(wanted, lastStep()));
  const scene = story.scenes[step];
  element("room").classList.toggle("making", isMaking(scene));
  if (isMaking(scene)) drawWorkbench(story, step);
  else drawBoard(story, scene);
  drawProgram(story.method, scene);
  drawGallery(story, scene);
  element("sentence").textContent = scene.text;
  element("sum").textContent = scene.sum ?? "–";
  element("best").textContent = scene.best?.sum ?? "–";
  element("count").textContent = filled(data.labels.count, { step, last: lastStep() });
  slider.value = String(step);
  enable("back", step > 0);
  enable("forward", step < lastStep());
  if (step === lastStep()) pause();
}

function pause() {
  clearInterval(timer);
  timer = undefined;
  element("play").textContent = data.labels.play;
}

function togglePlay() {
  if (timer !== undefined) return pause();
  show(step === lastStep() ? 0 : step + 1);
  timer = setInterval(() => {
    show(step + 1);
    remember();
  }, STEP_MILLISECONDS);
  element("play").textContent = data.labels.pause;
}

/** @param {number} wanted */
function goTo(wanted) {
  pause();
  show(wanted);
}

function goToNextBest() {
  const bests = bestSteps();
  if (bests.length > 0) goTo(bests.find((best) => best > step) ?? bests[0]);
}

function goToTee() {
  if (teeStep() >= 0) goTo(teeStep());
}

/** Keeps room for the longest sentence and sum, so that nothing moves as the steps go by. */
function reserveRoom() {
  const sentences = story.scenes.map(({ text }) => text).sort((a, b) => b.length - a.length);
  const longest = emptied("longest");
  for (const sentence of sentences.slice(0, LONGEST_SENTENCES)) append(longest, "p", sentence);
  const digits = Math.max(...story.scenes.flatMap(({ sum, best }) => [sum?.length ?? 1, best?.sum.length ?? 1]));
  element("sums").style.setProperty("--digits", String(digits));
}

function buildLandmarks() {
  const landmarks = emptied("landmarks");
  /** @type {(at: number, className: string) => void} */
  const mark = (at, className) => {
    append(landmarks, "i", "", className).style.left = `${(100 * at) / lastStep()}%`;
  };
  for (const best of bestSteps()) mark(best, "best-mark");
  if (teeStep() >= 0) mark(teeStep(), "tee-mark");
  enable("to-best", bestSteps().length > 0);
  enable("to-tee", teeStep() >= 0);
  slider.max = String(lastStep());
}

/** @type {(id: string, label: string, start: Spot | null) => void} */
function offerStart(id, label, start) {
  element(id).hidden = start === null || isSame(start, story.start);
  if (start) element(id).textContent = filled(label, { cell: spelled([start]) });
}

function fitToScreen() {
  for (const id of ["header", "player"]) {
    document.body.style.setProperty(`--${id}-height`, `${element(id).offsetHeight}px`);
  }
  fitBoard(story);
}

/** @type {(method: Method, start: Spot | null) => void} */
function begin(method, start) {
  chosenStart = start;
  story = storyOf(method, recordingFrom(start ?? method.answerStart) ?? data.recordings[0]);
  for (const button of element("methods").children) button.ariaPressed = String(button.textContent === method.name);
  offerStart("tee-start", data.labels.toTee, method.teeStart);
  const isOneStart = isSame(method.answerStart, method.teeStart);
  offerStart("answer-start", data.labels.toAnswer, isOneStart ? null : method.answerStart);
  buildProgram(method);
  buildGallery(method);
  buildLandmarks();
  reserveRoom();
  pause();
  fitToScreen();
  show(0);
}

/** @param {Spot | null | undefined} start */
function pickStart(start) {
  if (!start || !recordingFrom(start)) return;
  begin(story.method, start);
  element("play").focus({ preventScroll: true });
  element("stage").scrollIntoView({ block: "nearest" });
}

/** The address keeps the place, for a reload or a link. */
function remember() {
  const start = chosenStart ? `&start=${chosenStart}` : "";
  const place = `#method=${story.method.name}${start}&step=${step}`;
  if (place !== location.hash) history.replaceState(null, "", place);
}

function recall() {
  const place = new URLSearchParams(location.hash.slice(1));
  /** @type {(wanted: string | null) => Method | undefined} */
  const named = (wanted) => data.methods.find(({ name }) => name === wanted);
  const recording = data.recordings.find(({ start }) => String(start) === place.get("start"));
  begin(named(place.get("method")) ?? named(data.method) ?? data.methods[0], recording?.start ?? data.start);
  show(Math.trunc(Number(place.get("step"))) || 0);
}

/** @type {Record<string, Spot>} */
const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

/** @type {Record<string, () => void>} By the key's place, so that they work while typing Hangul too. */
const SHORTCUTS = {
  Space: togglePlay,
  ArrowLeft: () => goTo(step - 1),
  ArrowRight: () => goTo(step + 1),
  Home: () => goTo(0),
  End: () => goTo(lastStep()),
  KeyB: goToNextBest,
  KeyT: goToTee,
};

/** @param {KeyboardEvent} event */
function onKey(event) {
  if (event.altKey || event.ctrlKey || event.metaKey) return;
  // Space on a button presses that button, unless it is the method that is chosen already.
  if (event.code === "Space" && event.target instanceof HTMLButtonElement && event.target.ariaPressed !== "true") return;
  const cell = cellOf(event.target);
  if (cell && event.code in ARROWS) {
    const [down, right] = ARROWS[event.code];
    pause();
    focusCell(story, story.scenes[step], [cell[0] + down, cell[1] + right]);
  } else if (event.code in SHORTCUTS) {
    // A step may draw the board anew, and take the focus with it.
    if (cell) element("play").focus({ preventScroll: true });
    SHORTCUTS[event.code]();
  } else {
    return;
  }
  event.preventDefault();
}

/** @param {MouseEvent} event After a click, Space plays; it does not press that button again. */
function onClick(event) {
  const isByPointer = event.detail > 0;
  if (isByPointer && document.activeElement instanceof HTMLButtonElement) {
    element("play").focus({ preventScroll: true });
  }
  remember();
}

/** @type {Record<string, (event: Event) => void>} */
const CLICKS = {
  board: (event) => pickStart(cellOf(event.target)),
  back: SHORTCUTS.ArrowLeft,
  play: togglePlay,
  forward: SHORTCUTS.ArrowRight,
  "to-best": goToNextBest,
  "to-tee": goToTee,
  "to-end": SHORTCUTS.End,
  "tee-start": () => pickStart(story.method.teeStart),
  "answer-start": () => pickStart(story.method.answerStart),
};

document.title = `${data.name} · tetromax explain`;
element("name").textContent = data.name;
element("note").textContent = data.note;
element("answer").textContent = data.answer?.sum ?? data.labels.none;
for (const method of data.methods) {
  append(element("methods"), "button", method.name).addEventListener("click", () => begin(method, chosenStart));
}
for (const [id, action] of Object.entries(CLICKS)) element(id).addEventListener("click", action);
slider.addEventListener("input", () => goTo(slider.valueAsNumber));
document.addEventListener("click", onClick);
document.addEventListener("keydown", onKey);
// Browsers limit how often the address may change, so a held key or a drag is noted once, at its end.
document.addEventListener("keyup", remember);
slider.addEventListener("change", remember);
addEventListener("hashchange", recall);
addEventListener("resize", () => {
  fitToScreen();
  show(step);
});
recall();
