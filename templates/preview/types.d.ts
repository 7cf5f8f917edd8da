// What the server says of a game, as preview/state.py writes it.

export interface Finding {
  severity?: string;
  message: string;
  hint?: string | null;
  place?: string;
  excerpt?: string;
  pieces?: string[];
}

export interface Piece {
  key: string;
  name: string;
  copies: number;
  cells: string[];
  place: string;
  row?: number;
}

export interface Section {
  id: string;
  title: string;
  kind: string;
  size: number[];
  bleed: number;
  backs: boolean;
  columns: string[];
  pieces: Piece[];
}

export interface Inspection {
  checks: { name: string; passed: boolean; where: string }[];
  findings: Finding[];
  files: string[];
  totals: { error?: number; warning?: number };
  sheets?: number | null;
}

export interface State {
  version?: string;
  edition?: string | null;
  edited?: string | null;
  title?: string;
  sections: Section[];
  changed: string[];
  broken: Finding[];
  pages: number;
  page_size?: number[] | null;
  /** Each document's name, its number of pages, and their size. */
  documents?: [string, number, number[]][];
  behind?: boolean;
  checking?: boolean;
  inspection?: Inspection | null;
}

export interface Face {
  picture: string;
  size: number[];
  shape: string;
  bleed: number;
}

export interface Drawn {
  faces: Face[];
  notes: Finding[];
  stale?: boolean;
}

export interface View {
  search: string;
  filter: string;
  side: "front" | "back" | "both";
  guides: boolean;
  zoom: number;
  scroll: number;
}
