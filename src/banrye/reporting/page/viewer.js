/** The replay viewer. A page that uses it also needs theme.css and viewer.css. */

/** @import { Data, Frame, Locale, Options, Translate, Viewer } from "./types.js" */
import { renderRepair, renderProgramOutput } from "./code.js";
import { Controls } from "./controls.js";
import { createElement, saveOpenDetails, revealElement } from "./dom.js";
import { renderKeyHints, listenForKeys } from "./keys.js";
import { Player } from "./player.js";
import { renderVerdictCard, renderTextCards, renderWarnings } from "./report.js";
import { GameScreen } from "./screen.js";
import { Stage } from "./stage.js";
import { buildFrames } from "./timeline.js";
import { TurnList } from "./turns.js";
import { createTranslator } from "./messages.js";

/**
 * Renders `data` in `element`, replacing its children.
 * @param {HTMLElement} element
 * @param {Data} data
 * @param {Options} options
 * @returns {Viewer}
 */
export function mountViewer(element, data, options = {}) {
  const { keyboard = "focus", hash = false, report = true } = options;
  const root = createElement("div", { class: "banrye-viewer", tabindex: "-1" });
  const frames = buildFrames(data);
  const initialIndex = (hash ? readStepFromUrl() : null) ?? options.step ?? getInitialStep(data, frames);
  const player = new Player(frames, initialIndex, showCurrentStep, revealGame);
  const lifetime = new AbortController();
  /** @type {{ stage: Stage, controls: Controls, turns: TurnList, screen: GameScreen } | null} */
  let game = null;

  /** @param {Locale} language */
  function renderViewer(language) {
    const translate = createTranslator(language);
    const restoreOpenDetails = saveOpenDetails(root);
    game?.stage.stopAnimation();
    game = frames.length ? createGameComponents(translate) : null;
    if (keyboard !== "off") game?.turns.element.append(renderKeyHints(translate));
    const hunt = report ? data.hunt : null;
    const prints = hunt?.prints ? renderProgramOutput(hunt.prints, translate) : null;
    const parts = [
      ...renderWarnings(data.caveats, translate),
      report && renderVerdictCard(data, frames, translate),
      ...(report ? renderWarnings(data.warnings, translate) : []),
      game ? createElement("div", { class: "game" }, game.screen.element, prints, game.turns.element) : prints,
      report && renderTextCards(data, translate),
      hunt?.repair ? renderRepair(hunt.repair, options.onRepair, translate) : null,
    ];
    root.lang = language;
    root.replaceChildren(createElement("div", { class: "column" }, ...parts));
    restoreOpenDetails();
    root
      .querySelectorAll("mark")
      .forEach((line) => revealElement(line, /** @type {HTMLElement} */ (line.parentElement)));
    showCurrentStep(0);
    resetLayout();
  }

  /** @param {Translate} translate */
  function createGameComponents(translate) {
    const stage = new Stage(data, frames, translate, revealGame);
    const controls = new Controls(
      player,
      data.firstDifference,
      hash ? () => buildStepUrl(player.index) : null,
      translate,
    );
    const screen = new GameScreen(controls.element, stage.element);
    return { stage, controls, screen, turns: new TurnList(player, data, translate) };
  }

  /**
   * Scrolls the whole replay into view after the user interacts with it.
   * @param {boolean} isNew whether the step was just shown, in which case the grids are already scrolled
   */
  function revealGame(isNew = true) {
    if (!isNew) game?.stage.scrollToCurrentFrame();
    game?.screen.revealParts();
  }

  /** @param {number} motionTime */
  function showCurrentStep(motionTime) {
    if (!game) return;
    root.dataset.step = String(player.index);
    game.controls.updateControls();
    game.turns.updateList();
    game.stage.showFrame(player.index, motionTime);
    if (hash && !player.playing) scheduleUrlUpdate();
    options.onStep?.(player.index);
  }

  function resetLayout() {
    game?.screen.fitToViewport();
    game?.stage.resetLayout();
  }

  let urlTimer = 0;
  /** Debounces the URL update, because browsers limit the rate of `history.replaceState` calls. */
  function scheduleUrlUpdate() {
    clearTimeout(urlTimer);
    if (player.index === (readStepFromUrl() ?? getInitialStep(data, frames))) return;
    urlTimer = setTimeout(() => history.replaceState(history.state, "", buildStepUrl(player.index)), 150);
  }

  element.replaceChildren(root);
  renderViewer(options.language ?? data.language);

  const { signal } = lifetime;
  if (game && keyboard !== "off") {
    listenForKeys(keyboard === "page" ? document.documentElement : root, root, player, data.firstDifference, signal);
  }
  if (hash) addEventListener("hashchange", () => player.goToStep(readStepFromUrl() ?? player.index), { signal });
  watchAppearance(root, resetLayout, signal);
  return {
    goToStep: (index) => player.goToStep(index),
    focusViewer: () => root.focus({ preventScroll: true }),
    showBoards: () => game?.screen.revealParts(".board, .aside:has(.unequal)"),
    setLanguage: renderViewer,
    destroyViewer() {
      lifetime.abort();
      clearTimeout(urlTimer);
      player.stopPlayback();
      game?.stage.stopAnimation();
      game = null;
      root.remove();
    },
  };
}

/**
 * @param {Data} data
 * @param {Frame[]} frames
 */
function getInitialStep({ openingTurn, firstDifference, hunt, runs }, frames) {
  if (openingTurn !== null) return frames.findIndex(({ turn }) => turn >= openingTurn);
  const onlyEndingDiffers = hunt?.onlyOutput || (runs.length > 1 && runs[0].answer !== runs[1].answer);
  return firstDifference ?? (onlyEndingDiffers ? frames.length - 1 : 0);
}

function readStepFromUrl() {
  const step = new URLSearchParams(location.hash.slice(1)).get("step");
  return step && /^\d+$/.test(step) ? Number(step) : null;
}

/**
 * Preserves the other parameters of the URL fragment.
 * @param {number} index
 */
function buildStepUrl(index) {
  const fields = new URLSearchParams(location.hash.slice(1));
  fields.set("step", String(index));
  return Object.assign(new URL(location.href), { hash: String(fields) }).href;
}

/**
 * Calls `redraw` when the size or the theme changes, since a canvas doesn't update itself.
 * @param {HTMLElement} root
 * @param {() => void} redraw
 * @param {AbortSignal} signal
 */
function watchAppearance(root, redraw, signal) {
  // Unlike innerHeight, this height stays the same when a phone hides its address bar.
  const measureSize = () => `${root.clientWidth} ${document.documentElement.clientHeight}`;
  let size = measureSize();
  const handleResize = () => {
    if (size !== measureSize()) requestAnimationFrame(redraw);
    size = measureSize();
  };
  const resizeObserver = new ResizeObserver(handleResize);
  addEventListener("resize", handleResize, { signal });
  const themeObserver = new MutationObserver(redraw);
  resizeObserver.observe(root);
  themeObserver.observe(document.documentElement, { attributeFilter: ["data-theme"] });
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", redraw, { signal });
  signal.addEventListener("abort", () => [resizeObserver, themeObserver].forEach((observer) => observer.disconnect()));
}
