/** The replay area: the heading of the current step, one `Side` per run, and the legend. */

/** @import { Data, Frame, Panel, LocalizedText, Role, Translate, Sprite } from "./types.js" */
/** @import { Palette } from "./painter.js" */
import { CELL_PIXELS, getFloorPanels } from "./board.js";
import { Camera } from "./camera.js";
import { createElement, createIconButton } from "./dom.js";
import { Painter, readPalette } from "./painter.js";
import { Side } from "./side.js";
import { BOARD } from "./timeline.js";
import { MESSAGES } from "./messages.js";

/** @type {Sprite} */
const LEGEND_SPRITE = { value: 1, row: 1, column: 1, scale: 1, home: [1, 1] };

export class Stage {
  zoomed = false;
  index = 0;
  animationId = 0;
  heading = createElement("h2", { "aria-live": "polite" });
  differenceBadge = createElement("span", { class: "flag" });
  legend = createElement("ul", { class: "legend" });

  /**
   * @param {Data} data
   * @param {Frame[]} frames
   * @param {Translate} translate
   * @param {() => void} onZoom
   */
  constructor(data, frames, translate, onZoom) {
    this.data = data;
    this.frames = frames;
    this.translate = translate;
    this.sides = data.runs.map((_, index) => new Side(data, frames, index, translate));
    this.zoomButton = createIconButton("zoom", translate(MESSAGES.zoom), () => {
      this.zoomed = !this.zoomed;
      this.resetLayout();
      onZoom();
    });
    this.games = createElement("div", { class: this.sides.length > 1 ? "games two" : "games one" });
    this.games.append(...this.sides.flatMap((side) => side.parts));
    this.games.classList.toggle("wide", this.sides[0].isWide);
    this.camera = new Camera(this.sides);
    const top = createElement("header", {}, this.heading, this.differenceBadge, this.zoomButton);
    this.element = createElement("section", { class: "stage card" }, top, this.games, this.legend);
  }

  /** Recomputes the layout for the current size and theme. */
  resetLayout() {
    const palette = readPalette(this.element);
    for (const side of this.sides) side.resetLayout(palette, this.zoomed);
    this.zoomButton.setAttribute("aria-pressed", String(this.zoomed));
    const legend = { ...this.data.scene.legend, ...(this.sides.length > 1 && { differs: MESSAGES.differs }) };
    const entries = /** @type {[Role, LocalizedText][]} */ (Object.entries(legend));
    this.legend.replaceChildren(
      ...entries.map(([role, meaning]) =>
        createElement("li", {}, this.renderRoleSwatch(role, palette), this.translate(meaning)),
      ),
      ...getFloorPanels(this.data).map(([, { title }], index) =>
        createElement("li", {}, this.renderFloorSwatch(index, palette), this.translate(title)),
      ),
    );
    this.fitCurrentFrame();
    this.startAnimation(0);
  }

  /** Fits the grids to the space left by the captions, and scrolls to the affected cells. */
  fitCurrentFrame() {
    for (const side of this.sides) side.shrinkToFit();
    this.scrollToCurrentFrame();
    const cell = this.sides[0].boards.find(({ name }) => name === BOARD)?.painter?.cell ?? Infinity;
    this.zoomButton.hidden = !this.zoomed && cell >= CELL_PIXELS.zoomed;
  }

  scrollToCurrentFrame() {
    this.camera.scrollToFrame(this.frames[this.index], this.index === this.data.firstDifference);
  }

  /**
   * @param {number} index
   * @param {number} duration of the animation into this frame, in milliseconds
   */
  showFrame(index, duration) {
    this.index = index;
    const frame = this.frames[index];
    const phase = createElement("span", {}, this.translate(this.data.phases[frame.phase]));
    this.heading.replaceChildren(frame.turn ? `${this.translate(MESSAGES.turn, { turn: frame.turn })} ` : "", phase);
    const isFirst = index === this.data.firstDifference;
    this.differenceBadge.textContent = this.translate(isFirst ? MESSAGES.firstDifference : MESSAGES.differs);
    this.differenceBadge.hidden = !isFirst && !frame.differs;
    for (const side of this.sides) side.showFrame(frame, index === this.frames.length - 1);
    const [expectedCaption, actualCaption] = this.sides.map(({ caption }) => caption.textContent);
    this.games.classList.toggle("same-words", expectedCaption === actualCaption);
    this.fitCurrentFrame();
    this.startAnimation(duration);
  }

  /** @param {number} duration */
  startAnimation(duration) {
    this.stopAnimation();
    const start = performance.now();
    const drawAnimationFrame = () => {
      const progress = duration ? Math.min((performance.now() - start) / duration, 1) : 1;
      for (const side of this.sides) side.drawFrame(progress);
      if (progress < 1) this.animationId = requestAnimationFrame(drawAnimationFrame);
    };
    if (duration) this.animationId = requestAnimationFrame(drawAnimationFrame);
    else drawAnimationFrame();
  }

  stopAnimation() {
    cancelAnimationFrame(this.animationId);
  }

  /**
   * Renders `role` in the style of the first panel that uses it.
   * @param {Role} role
   * @param {Palette} palette
   */
  renderRoleSwatch(role, palette) {
    const { panels } = this.data.scene;
    const isRoleUsedInGrid = (/** @type {string} */ name) =>
      this.data.runs[0].steps.some((step) => step.marks[name]?.[role]);
    const gridName = Object.keys(panels).find(isRoleUsedInGrid) ?? BOARD;
    if (panels[gridName].style === "table")
      return createElement("span", { class: `swatch ${role}` }, role === "removed" && "0");
    const removedSprites = role === "removed" ? [LEGEND_SPRITE] : [];
    return this.renderSampleCell(panels[gridName], palette, { removedSprites, marks: { [role]: [1, 1] } });
  }

  /**
   * @param {number} floorIndex an index into `getFloorPanels`
   * @param {Palette} palette
   */
  renderFloorSwatch(floorIndex, palette) {
    const floors = getFloorPanels(this.data).map(([, panel], index) => {
      const value = panel.solid[0] ?? 1;
      return { panel, sprites: index === floorIndex ? [{ ...LEGEND_SPRITE, value, note: { label: "" } }] : [] };
    });
    return this.renderSampleCell(this.data.scene.panels[BOARD], palette, { floors });
  }

  /**
   * Renders a canvas with one small cell.
   * @param {Panel} panel
   * @param {Palette} palette
   * @param {Parameters<Painter["drawFrame"]>[1]} contents
   */
  renderSampleCell(panel, palette, contents) {
    const canvas = createElement("canvas", { "aria-hidden": "true" });
    const layout = { rows: 1, columns: 1, cell: 16, margin: 0 };
    new Painter(canvas, { ...panel, headroom: 0 }, palette, layout, this.translate).drawFrame(null, contents, 1);
    return canvas;
  }
}
