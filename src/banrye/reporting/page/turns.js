/** The list of turns, with the current turn expanded to show its steps. */

/** @import { Data, Translate, Turn } from "./types.js" */
/** @import { Player } from "./player.js" */
import { createButton, createElement, revealElement } from "./dom.js";
import { MESSAGES } from "./messages.js";

const MAX_LISTED_STEPS = 40; // in a longer turn, only the steps around the current one are listed

export class TurnList {
  steps = createElement("ol", { class: "steps" });
  /** @type {HTMLElement | null} */
  current = null;

  /**
   * @param {Player} player
   * @param {Data} data
   * @param {Translate} translate
   */
  constructor(player, data, translate) {
    this.player = player;
    this.data = data;
    this.translate = translate;
    this.items = player.turns.map((turn, index) => this.renderTurnItem(turn, player.turns[index - 1]));
    this.list = createElement("ol", {}, ...this.items);
    const title = translate(MESSAGES.turns);
    this.element = createElement(
      "nav",
      { class: "turns card", "aria-label": title },
      createElement("h3", {}, title),
      this.list,
    );
  }

  /**
   * @param {Turn} turn
   * @param {Turn | undefined} previousTurn
   */
  renderTurnItem({ turn, first, last, differs }, previousTurn) {
    const getScore = (/** @type {number} */ index) =>
      Number(this.player.frames[index].sides[0].step?.values.score ?? 0);
    const gain = previousTurn ? getScore(last) - getScore(previousTurn.last) : 0;
    const name = turn ? this.translate(MESSAGES.turn, { turn }) : this.translate(this.data.phases.start);
    const selectItem = () => {
      this.player.goToStep(first);
    };
    return createElement(
      "li",
      {},
      createButton(
        {},
        selectItem,
        name,
        this.renderDifferenceSign(differs),
        gain > 0 && createElement("small", {}, `+${gain}`),
      ),
    );
  }

  /** @param {boolean} differs */
  renderDifferenceSign(differs) {
    return differs && createElement("b", { role: "img", "aria-label": this.translate(MESSAGES.differs) }, "≠");
  }

  updateList() {
    const { index, turns, frames } = this.player;
    const turnIndex = turns.findIndex(({ last }) => index <= last);
    const { turn, first, last } = turns[turnIndex];
    const start = Math.max(first, Math.min(index - MAX_LISTED_STEPS / 2, last + 1 - MAX_LISTED_STEPS));
    const items = frames
      .slice(start, Math.min(start + MAX_LISTED_STEPS, last + 1))
      .map(({ phase, differs }, offset) => {
        const attributes = { "aria-current": start + offset === index ? "step" : "false" };
        const selectItem = () => this.player.goToStep(start + offset);
        return createElement(
          "li",
          {},
          createButton(
            attributes,
            selectItem,
            this.translate(this.data.phases[phase]),
            this.renderDifferenceSign(differs),
          ),
        );
      });
    const hadFocus = this.steps.contains(document.activeElement);
    this.steps.replaceChildren(...(turn ? items : []));
    this.current?.classList.remove("current");
    this.current = this.items[turnIndex];
    this.current.classList.add("current");
    this.current.append(this.steps);
    const currentItem = turn ? items[index - start] : this.current;
    if (hadFocus) currentItem.querySelector("button")?.focus({ preventScroll: true });
    revealElement(currentItem, this.list);
  }
}
