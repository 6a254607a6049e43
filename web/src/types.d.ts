// The messages between the page, the worker and banrye/browser/dispatch.py.

import type { Data, LocalizedText } from "../../src/banrye/reporting/page/types.js";

export type { Data, Locale, LocalizedText, Translate, Viewer } from "../../src/banrye/reporting/page/types.js";

export interface Puzzle {
  id: string;
  title: LocalizedText;
  aliases: string[];
  /** Such as "2023 H2". */
  exam: string | null;
  source: "statement" | "reconstructed";
  /** A wrong solution. */
  example: string | null;
}

/** guides/ID.json, which is fetched once its puzzle is chosen. */
export interface PuzzleDetails {
  /** One element per paragraph. */
  rules: LocalizedText[];
  /** The assumptions made where the statement is unknown. */
  assumed: LocalizedText | null;
  shapes: Record<string, LocalizedText>;
  /** The known mistakes, each with an input that exposes it, if a short one does. */
  traps: { title: LocalizedText; explanation: LocalizedText; input: string | null }[];
  example: CheckResult;
}

declare global {
  /** From puzzles.js, which build.js writes. */
  const PUZZLES: Puzzle[];
}

export interface CheckResult {
  /** The constraints that the input violates. */
  problems: LocalizedText[];
  notes: LocalizedText[];
  /** null if the input has no answer. */
  page: Data | null;
}

export type Result = {
  kind: "result";
  /** null for a compile error if no puzzle was chosen. */
  puzzle: string | null;
  page: Data;
  line: number | null;
  seed: number | null;
  /** The patched source, and its first changed line. */
  mended: { code: string; line: number } | null;
};
/** "crash" means that the worker failed. `line` is where a slow program spends its time. */
export type Stopped = {
  kind: "stopped";
  reason: "slow" | "memory" | "stack" | "crash";
  line: number | null;
  seconds: number;
};
export type HuntReply =
  | Result
  | Stopped
  | { kind: "unsupported"; message: LocalizedText }
  | { kind: "misspelt"; message: LocalizedText; line: number | null }
  | { kind: "unsure"; candidates: string[] }
  | { kind: "foreign"; suffix: string; puzzle: string | null };

export interface Calls {
  generate: { request: { puzzle: string; shape: string | null }; reply: string };
  check: { request: { puzzle: string; text: string }; reply: CheckResult };
  hunt: {
    request: { puzzle: string | null; source: string; timeout_seconds: number; failing_input: string | null };
    reply: HuntReply;
  };
}

/** Sent by the worker during a call. */
export type WorkerEvent =
  | { kind: "started" }
  | { kind: "chosen"; puzzle: string }
  | { kind: "building" }
  | { kind: "running"; input: string }
  | { kind: "failing"; input: string }
  | { kind: "found"; json: string }
  | { kind: "progress"; status: LocalizedText };

export type WorkerMessage =
  WorkerEvent | { kind: "ready" } | { kind: "reply"; json: string } | { kind: "error"; details: string };

/** One of the page's two tabs. */
export interface Tab {
  element: HTMLElement;
  /** Called when the tab is selected. */
  activateTab(): void;
  /** Called when another puzzle is selected. */
  resetTab(): void;
  /** Called when a file is dropped or opened. */
  loadFile(file: File): void;
}
