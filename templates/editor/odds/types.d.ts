// What the server says of the odds area, as editor/odds.py and the modules beside it write it.

import type { Job } from "../jobs.js";

export type Section = "checks" | "setup" | "questions";
export type Parts = Record<string, any>;
export type Option = [value: string, label: string];

export interface Sentence {
  name: string;
  label: string;
  words: string;
  clauses: string[];
  holds: string | null;
  start: Parts;
}

export interface Entry {
  path: (string | number)[];
  was: unknown;
  lines: [number, number];
  /** An entry that no sentence fits has none, and all its keys are among the `others`. */
  sentence?: string;
  parts?: Parts;
  others: Record<string, string>;
  steps?: Entry[];
}

export interface Zone {
  name: string;
  title: string;
  owner: "player" | "team" | "space" | null;
  home: string | null;
  components: string[];
  noun: string;
}

export interface Column {
  name: string;
  header: string;
  part: string;
  /** Most of its cells are numbers. */
  numbers: boolean;
  /** Some of its cells are not numbers, or are empty. */
  mixed: boolean;
  different: number;
  filled: number;
  values: Option[];
}

export interface Filter {
  column: string;
  test: string;
  values: string[];
}

export interface Overview {
  revision: string;
  sentences: Record<Section, Sentence[]>;
  entries: Record<Section, Entry[]>;
  zones: Zone[];
  columns: Record<string, Column[]>;
  rows: Record<string, Option[]>;
  parameters: { name: string; values: number[] }[];
  players: number[];
  seatings: string[];
  teams: boolean;
  hasRules: boolean;
}

/** A sentence with its parts, as a control sees it. */
export interface Draft {
  game: Overview;
  sentence: Sentence;
  parts: Parts;
  others: Record<string, string>;
  redraw: () => void;
}

export interface Chart {
  across: string[];
  down: string[];
  counts: number[][];
  names: string[][];
  /** The last label across is for empty cells. */
  endsEmpty: boolean;
  mean: number | null;
}

export interface Pile {
  title: string;
  owner: string;
  seenBy: string;
  count: number;
  pieces: { component: string; row: number; name: string }[];
}

export interface Run extends Job {
  answers?: { line: number; figures: { label: string; text: string; target: "" | "met" | "may miss" | "missed" }[] }[];
  met?: boolean;
  settings?: { name: string; current: unknown; best: unknown }[];
}

export interface Tab {
  element: HTMLElement;
  /** This is called when the tab is opened, and after every save while it is open. */
  show(game: Overview): void;
  /** This is called whenever the game's problems may have changed. */
  annotate?(): void;
  /** This brings the entry at a line of game.yaml into view. */
  reveal?(line: number): void;
}
