/** The playback buttons and the slider. */

/** @import { Translate } from "./types.js" */
/** @import { Player } from "./player.js" */
import { createButton, createCopyButton, createElement, createIcon, createIconButton } from "./dom.js";
import { MESSAGES } from "./messages.js";

const SPEEDS = [0.5, 1, 2, 4, 16];

export class Controls {
  counter = createElement("span", { class: "counter" });

  /**
   * @param {Player} player
   * @param {number | null} firstDifference
   * @param {(() => string) | null} getLink returns the URL of the current step
   * @param {Translate} translate
   */
  constructor(player, firstDifference, getLink, translate) {
    this.player = player;
    this.translate = translate;
    this.playButton = createIconButton("play", translate(MESSAGES.play), () => player.togglePlayback());
    this.slider = createElement("input", {
      type: "range",
      min: "0",
      max: String(player.lastIndex),
      "aria-label": translate(MESSAGES.step),
    });
    this.slider.addEventListener("input", () => player.goToStep(this.slider.valueAsNumber));
    const speeds = SPEEDS.map((speed) => createElement("option", { value: String(speed) }, `${speed}×`));
    const speed = createElement(
      "select",
      { "aria-label": translate(MESSAGES.speed), title: translate(MESSAGES.speed) },
      ...speeds,
    );
    speed.value = String(player.speed);
    speed.addEventListener("change", () => (player.speed = Number(speed.value)));
    const buttons = createElement(
      "div",
      { class: "buttons" },
      createIconButton("first", translate(MESSAGES.first), () => player.goToStep(0)),
      createIconButton("previous", translate(MESSAGES.previous), () => player.moveBySteps(-1)),
      this.playButton,
      createIconButton("next", translate(MESSAGES.next), () => player.moveBySteps(1)),
      createIconButton("last", translate(MESSAGES.last), () => player.goToStep(player.lastIndex)),
    );
    const track = createElement(
      "div",
      { class: "track" },
      this.slider,
      firstDifference !== null && this.createDifferenceMarker(firstDifference),
    );
    const copyLinkButton = getLink && createCopyButton("link", translate(MESSAGES.copyLink), getLink);
    this.element = createElement(
      "div",
      { class: "controls card" },
      buttons,
      track,
      this.counter,
      speed,
      copyLinkButton,
    );
  }

  /** @param {number} index */
  createDifferenceMarker(index) {
    const label = this.translate(MESSAGES.firstDifference);
    const pin = createButton({ class: "pin", "aria-label": label, title: label }, () => this.player.goToStep(index));
    pin.style.setProperty("--at", String(index / (this.player.lastIndex || 1)));
    return pin;
  }

  updateControls() {
    const { index, lastIndex: last, playing } = this.player;
    const label = this.translate(playing ? MESSAGES.pause : MESSAGES.play);
    if (this.playButton.title !== label) {
      this.playButton.replaceChildren(createIcon(playing ? "pause" : "play"));
      this.playButton.title = this.playButton.ariaLabel = label;
    }
    this.slider.valueAsNumber = index;
    this.slider.style.setProperty("--at", String(index / (last || 1)));
    this.counter.textContent = `${index} / ${last}`;
    this.counter.style.minWidth = `${2 * String(last).length + 2}ch`;
  }
}
