/** The playback state: the current frame, and navigation between frames. */

/** @import { Frame } from "./types.js" */
import { groupTurns } from "./timeline.js";

const STEP_DURATION_MS = 1300; // at normal speed
const MOTION_DURATION_MS = 700;
const MIN_MOTION_DURATION_MS = 100;

export class Player {
  playing = false;
  speed = 1;
  timer = 0;

  /**
   * @param {Frame[]} frames
   * @param {number} index
   * @param {(motionTime: number) => void} onChange
   * @param {(isNew: boolean) => void} onRequest called after the user requests a step, even the current one
   */
  constructor(frames, index, onChange, onRequest) {
    this.frames = frames;
    this.turns = groupTurns(frames);
    this.lastIndex = frames.length - 1;
    this.index = this.clampIndex(index);
    this.onChange = onChange;
    this.onRequest = onRequest;
  }

  /** @param {number} index */
  clampIndex(index) {
    return Math.min(Math.max(Math.trunc(index) || 0, 0), this.lastIndex);
  }

  /** @param {number} index */
  goToStep(index) {
    const isNew = this.playing || this.clampIndex(index) !== this.index;
    if (isNew) {
      this.stopPlayback();
      this.setIndex(this.clampIndex(index));
    }
    this.onRequest(isNew);
  }

  /** @param {number} stepCount */
  moveBySteps(stepCount) {
    this.goToStep(this.index + stepCount);
  }

  goToNextTurn() {
    this.goToStep(this.turns.find(({ first }) => first > this.index)?.first ?? this.lastIndex);
  }

  goToPreviousTurn() {
    this.goToStep(this.turns.findLast(({ first }) => first < this.index)?.first ?? 0);
  }

  togglePlayback() {
    if (this.playing) return this.goToStep(this.index);
    this.playFromStep(this.index === this.lastIndex ? 0 : this.index + 1);
    this.onRequest(true);
  }

  stopPlayback() {
    this.playing = false;
    clearTimeout(this.timer);
  }

  /** @param {number} index */
  playFromStep(index) {
    this.playing = index < this.lastIndex;
    if (this.playing) this.timer = setTimeout(() => this.playFromStep(index + 1), STEP_DURATION_MS / this.speed);
    this.setIndex(index);
  }

  /**
   * Animates only a move of exactly one step forward.
   * @param {number} index
   */
  setIndex(index) {
    const time = MOTION_DURATION_MS / this.speed;
    const skipsAnimation = time < MIN_MOTION_DURATION_MS || matchMedia("(prefers-reduced-motion: reduce)").matches;
    const motionTime = index === this.index + 1 && !skipsAnimation ? time : 0;
    this.index = index;
    this.onChange(motionTime);
  }
}
