// The data that page_data.py writes, and the types that the viewer derives from it. Rows and columns are 1-based.

export type Locale = "en" | "ko";
export type LocalizedText = Record<Locale, string>;
/** Returns `message` in the viewer's language, with its `{name}` fields substituted. */
export type Translate = (message: LocalizedText, fields?: Record<string, string | number>) => string;

/** 0 is an empty cell. A string stands for a number that is too long to draw. */
export type Value = number | string;
export type Grid = Value[][];
export type Cell = [row: number, column: number];
/** A cell's annotation. `arrow` is a (row, column) direction vector. */
export type Note = { label?: string | LocalizedText; arrow?: Cell };
/** A sparse array indexed by row and then column, both 0-based. */
export type Notes = (Record<string, Note> | undefined)[];
export type GridPosition = [grid: string, row: number, column: number];
export type Role = "focus" | "removed" | "added" | "best" | "tied" | "resting" | "door" | "trail" | "differs";
/** For each role, a flat list of (row, column) pairs. */
export type Marks = Partial<Record<Role, number[]>>;

export type Move = { kind: "move"; number: number; route: GridPosition[] };
/** A clockwise rotation of the square whose top left cell is `corner`. */
export type Spin = { kind: "spin"; corner: GridPosition; side: number; degrees: number };
export type Motion = Move | Spin | { kind: "slide"; grid: string };

export interface Panel {
  title: LocalizedText;
  style: "pieces" | "actors" | "shapes" | "table" | "floor";
  track: Cell[];
  symbols: Record<string, string>;
  /** The numbers that are walls. */
  solid: Value[];
  /** Whether opposite edges join. */
  wraps: boolean;
  rowLabels: LocalizedText[];
  columnLabels: LocalizedText[];
  headroom: number;
}

export interface PackedStep {
  turn: number;
  phase: string;
  caption: LocalizedText;
  /** For each grid that the step has, the rows that changed since it was last shown, by index from 0. */
  rows: Record<string, Record<string, Value[]>>;
  /** The new row count of each grid that shrank. */
  heights?: Record<string, number>;
  /** Like `rows`: for each grid, the rows whose notes changed. */
  notes?: Record<string, Record<string, Record<string, Note>>>;
  marks: Record<string, Marks>;
  values: Record<string, Value>;
  motions: Motion[];
}

export interface Run {
  title: LocalizedText;
  answer: string | null;
  failure: LocalizedText | null;
  steps: PackedStep[];
  /** True for a board traced from the solution, which has no notes. Notes are then not compared. */
  numbersOnly?: boolean;
}

/** Source lines of the solution. ">" marks a suspicious line. An inserted line has no number. */
export interface Listing {
  note: LocalizedText;
  rows: [sign: " " | ">" | "-" | "+" | "gap", number: number | null, text: string][];
}

export interface Hunt {
  name: string;
  verdict: string;
  casesRun: number;
  /** `expected` and `actual` are null if there is no counterexample. */
  expected: string | null;
  actual: string | null;
  compilerOutput: string;
  /** The untruncated output, or null if the program printed only an answer. */
  prints: { stdout: string; stderr: string } | null;
  /** The error that terminated the program. */
  exception: LocalizedText | null;
  /** The warnings that explain the verdict. */
  reasons: LocalizedText[];
  whatDiffers: LocalizedText | null;
  lookAt: Listing | null;
  repair: Listing | null;
  onlyOutput: boolean;
}

export interface Data {
  language: Locale;
  title: LocalizedText;
  phases: Record<string, LocalizedText>;
  scene: {
    panels: Record<string, Panel>;
    valueLabels: Record<string, LocalizedText>;
    legend: Partial<Record<Role, LocalizedText>>;
  };
  input: string | null;
  /** The warnings that go above the verdict. */
  caveats: LocalizedText[];
  warnings: LocalizedText[];
  /** Empty, the expected run, or the expected run and the actual run. */
  runs: Run[];
  /** With two runs, each run's step index in each frame. null means that the actual state is unknown. */
  pairs: [right: number, wrong: number | null, differs: boolean][] | null;
  /** A frame's index. */
  firstDifference: number | null;
  openingTurn: number | null;
  causes: { title: LocalizedText; explanation: LocalizedText }[];
  hunt: Hunt | null;
}

/** The page of `banrye judge`. */
export interface Group {
  language: Locale;
  title: LocalizedText;
  members: {
    name: string;
    passed: boolean;
    /** The puzzle, the verdict, the passed case count, the cause and the source location. */
    cells: (LocalizedText | null)[];
    /** null if the file could not be graded, and then `notes` say why. */
    page: Data | null;
    notes: LocalizedText[];
  }[];
}

export interface Step extends PackedStep {
  grids: Record<string, Grid>;
  allNotes: Record<string, Notes>;
  before: Step | null;
}

/** The state of a displayed grid: the latest step that contains it, and its marks. */
export interface GridState {
  step: Step | null;
  marks: Marks;
}

/** One position of the slider. */
export interface Frame {
  turn: number;
  phase: string;
  differs: boolean;
  /** A run that is not `playing` has no step in this frame, and shows its latest step. */
  sides: { step: Step | null; playing: boolean }[];
}

export interface Turn {
  turn: number;
  first: number;
  last: number;
  differs: boolean;
}

/** A piece at an interpolated position, which may be between cells. */
export interface Sprite {
  value: Value;
  row: number;
  column: number;
  scale: number;
  /** The cell that it occupies when not animated. */
  home: Cell;
  note?: Note;
  /** The maximum width of its text in cells. The default is 1. */
  span?: number;
}

/** A floor's interpolated sprites. */
export interface Floor {
  panel: Panel;
  sprites: Sprite[];
}

export type Box = { left: number; top: number; right: number; bottom: number };

/** The interface that `Camera` requires of a grid. */
export interface GridView {
  /** The scroll container. */
  element: HTMLElement;
  /** The names of the grid and its floors. */
  layers: string[];
  marks: Marks;
  /** The area covered by the row and column headers. */
  corner: { width: number; height: number };
  /** Returns a cell's bounds relative to the scrollable content. */
  getCellBox(row: number, column: number): Box | null;
}

export interface Options {
  /** Defaults to `data.language`. */
  language?: Locale;
  /** Where keys work: "page" everywhere but in text fields, "focus" (the default) only inside the viewer. */
  keyboard?: "page" | "focus" | "off";
  /** Store the step in the URL fragment, as `#step=12`, and show a link button. Off by default. */
  hash?: boolean;
  /** Show the verdict, the cause, the input and the outputs too. On by default. */
  report?: boolean;
  /** The initial frame index. */
  step?: number;
  /** If set, the repair has a button that calls it. */
  onRepair?: () => void;
  onStep?: (index: number) => void;
}

export interface Viewer {
  goToStep(index: number): void;
  /** Gives the viewer keyboard focus without scrolling the page. */
  focusViewer(): void;
  /** Scrolls the page to the boards if they are not fully visible. */
  showBoards(): void;
  setLanguage(language: Locale): void;
  destroyViewer(): void;
}
