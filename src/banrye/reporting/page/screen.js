/** The container of the controls and the stage, which is never taller than the viewport. */

import { createElement } from "./dom.js";

const MARGIN_PIXELS = 8; // above and below the container
const MAX_HEADER_FRACTION = 0.25; // of the viewport height; content above the container up to this size stays visible

export class GameScreen {
  /**
   * @param {HTMLElement} controls
   * @param {HTMLElement} stage
   */
  constructor(controls, stage) {
    this.element = createElement("div", { class: "screen" }, controls, stage);
  }

  /** Near the top of the page, uses only the remaining viewport height, unless both runs have secondary grids. */
  fitToViewport() {
    const offsetTop = this.element.getBoundingClientRect().top + scrollY;
    const keepsHeaderVisible =
      offsetTop < innerHeight * MAX_HEADER_FRACTION && !this.element.querySelector(".two .aside");
    this.element.style.setProperty(
      "--outside",
      `${MARGIN_PIXELS + (keepsHeaderVisible ? offsetTop : MARGIN_PIXELS)}px`,
    );
  }

  /**
   * If a matching element is clipped, aligns the container with the viewport's top, so one scroll suffices.
   * @param {string} selector a CSS selector
   */
  revealParts(selector = ".controls, .games") {
    const boxes = [...this.element.querySelectorAll(selector)].map((part) => part.getBoundingClientRect());
    if (boxes.some(({ top, bottom }) => top < 0 || bottom > innerHeight)) this.element.scrollIntoView();
  }
}
