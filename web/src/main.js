/** The page: a title bar, the puzzle selector, and two tabs. */

/** @import { CheckResult, LocalizedText, Puzzle, Tab } from "./types.js" */
import { readUrlState, writeUrlState } from "./url-state.js";
import { renderPuzzleDetails, renderNoPuzzleHint } from "./puzzle-details.js";
import { HuntTab } from "./hunt-tab.js";
import { InputTab } from "./input-tab.js";
import { setAriaLabel, language, switchLanguage, createTextElement, bindTranslation } from "./language.js";
import { PuzzleSearchBox, createPuzzleMenu } from "./menu.js";
import { findPuzzle } from "./puzzles.js";
import { localStore } from "./storage.js";
import { VIEWER_MESSAGES, createButton, createElement, createIconButton } from "./viewer.js";
import { MESSAGES } from "./messages.js";

const root = document.documentElement;

let puzzle = findPuzzle(readUrlState().puzzle);
const searchBox = new PuzzleSearchBox(selectPuzzleByName);
const promptForPuzzle = () => searchBox.openList();
const huntTab = new HuntTab(() => puzzle, { replayInput, promptForPuzzle, selectPuzzle: selectPuzzleByName });
const inputTab = new InputTab(() => puzzle, { onInput: updateUrl, promptForPuzzle });
/** @type {Tab} */
let activeTab = huntTab;

const menu = createPuzzleMenu();
const detailsContainer = createElement("div", { class: "guide" });
const notice = createElement("div", { class: "notice", role: "alert" });
const tabs = new Map([createTabButton(huntTab, MESSAGES.huntTab), createTabButton(inputTab, MESSAGES.inputTab)]);

/**
 * @param {Tab} tab
 * @param {LocalizedText} label
 * @returns {[Tab, HTMLElement]}
 */
function createTabButton(tab, label) {
  setAriaLabel(tab.element, label).setAttribute("role", "tabpanel");
  const handleClick = () => {
    selectTab(tab);
    updateUrl();
  };
  return [tab, createButton({ role: "tab" }, handleClick, createTextElement("span", label))];
}

/** @param {Tab} selected */
function selectTab(selected) {
  activeTab = selected;
  for (const [tab, element] of tabs) {
    element.setAttribute("aria-selected", String(tab === activeTab));
    tab.element.hidden = tab !== activeTab;
  }
  activeTab.activateTab();
}

/** @param {Puzzle | null} selected */
function selectPuzzle(selected) {
  notice.replaceChildren();
  if (selected === puzzle) return;
  puzzle = selected;
  showPuzzle();
  for (const tab of tabs.keys()) tab.resetTab();
}

function showPuzzle() {
  menu.value = puzzle?.id ?? "";
  if (puzzle) localStore.setItem("puzzle", puzzle.id);
  const resumePuzzle = (/** @type {Puzzle} */ { id }) => selectPuzzleByName(id);
  detailsContainer.replaceChildren(
    ...(puzzle
      ? renderPuzzleDetails(puzzle, showExample)
      : renderNoPuzzleHint(findPuzzle(localStore.getItem("puzzle")), resumePuzzle)),
  );
}

function applyUrlState() {
  const { puzzle: name, input } = readUrlState();
  selectPuzzle(findPuzzle(name));
  const isUnknown = name !== null && puzzle === null;
  if (isUnknown) showUnknownPuzzleError(name);
  if (input === null || isUnknown) return selectTab(huntTab);
  selectTab(inputTab);
  inputTab.loadInputFromUrl(input);
}

function updateUrl() {
  const input = activeTab === inputTab ? inputTab.input : null;
  writeUrlState(puzzle?.id ?? null, input, activeTab === inputTab && input === null);
}

/** @param {string} name "" for no puzzle */
function selectPuzzleByName(name) {
  const match = findPuzzle(name);
  if (name && !match) return showUnknownPuzzleError(name);
  selectPuzzle(match);
  updateUrl();
}

/** @param {string} name */
function showUnknownPuzzleError(name) {
  notice.replaceChildren(createTextElement("p", MESSAGES.unknownPuzzle, { name: name.slice(0, 40) }));
}

/** @param {string} input */
function replayInput(input) {
  selectTab(inputTab);
  inputTab.checkInput(input);
  updateUrl();
}

/** @param {CheckResult} example */
function showExample(example) {
  selectTab(inputTab);
  inputTab.showExample(example);
  updateUrl();
}

function switchTheme() {
  const isDark = root.dataset.theme
    ? root.dataset.theme === "dark"
    : matchMedia("(prefers-color-scheme: dark)").matches;
  localStore.setItem("theme", (root.dataset.theme = isDark ? "light" : "dark"));
}

function renderTitleBar() {
  return createElement(
    "header",
    { class: "bar" },
    createElement("span", { class: "brand" }, createElement("i", { "aria-hidden": "true" }), "banrye"),
    createElement(
      "div",
      { id: "switches" },
      createButton({}, switchLanguage, createTextElement("span", VIEWER_MESSAGES.otherLanguage)),
      setAriaLabel(createIconButton("theme", "", switchTheme), VIEWER_MESSAGES.theme),
    ),
  );
}

/** A file dropped anywhere on the page is loaded by the active tab. */
function enableFileDrop() {
  for (const type of /** @type {const} */ (["dragover", "dragleave", "drop"])) {
    addEventListener(type, (event) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      root.classList.toggle("dragging", type === "dragover");
      if (type === "drop" && event.dataTransfer.files[0]) activeTab.loadFile(event.dataTransfer.files[0]);
    });
  }
}

root.dataset.theme = localStore.getItem("theme") ?? "";
bindTranslation(root, (translate) => {
  root.lang = language;
  document.title = `banrye · ${translate(MESSAGES.headline)}`;
});
document.body.append(
  renderTitleBar(),
  createElement(
    "main",
    {},
    createElement(
      "div",
      { class: "hero" },
      createTextElement("h1", MESSAGES.headline),
      createTextElement("p", MESSAGES.tagline),
    ),
    createElement(
      "div",
      { class: "choices" },
      createElement(
        "div",
        { class: "puzzle" },
        Object.assign(createTextElement("label", MESSAGES.puzzle), { htmlFor: menu.id }),
        menu,
      ),
      searchBox.element,
      createElement("div", { role: "tablist" }, ...tabs.values()),
    ),
    detailsContainer,
    notice,
    huntTab.element,
    inputTab.element,
  ),
  createElement(
    "footer",
    {},
    createTextElement("span", MESSAGES.privacy),
    Object.assign(createTextElement("a", MESSAGES.licences), { href: "licences.txt" }),
  ),
);
menu.addEventListener("change", () => selectPuzzleByName(menu.value));
addEventListener("popstate", applyUrlState); // also fires when only the fragment changes
enableFileDrop();
showPuzzle();
applyUrlState();
