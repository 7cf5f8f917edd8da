// What the server says of the start page, as editor/start_page.py and editor/start/draft.py write it.

export interface Listed {
  name?: string;
  title: string;
  tagline?: string;
  path?: string;
  folder?: string;
}

export interface Choices {
  folder: string;
  games: Listed[];
  looks: Listed[];
  examples: Listed[];
  sizes: Record<string, [number, number]>;
  offered: string | null;
  draft: Draft | null;
}

export interface Note {
  severity: string;
  code: string;
  message: string;
  hint: string | null;
  place: string;
}

export interface Deck {
  label: string;
  file: string;
  workbook: boolean;
  included: boolean;
  reading: Record<string, string>;
  trouble: Note | null;
  columns: { name: string; header: string; part: string; sample: string; why: string | null }[];
  notes: Note[];
  names: string[];
  pieces: number;
  size: [number, number] | null;
  backs: boolean;
}

export interface Draft {
  title: string;
  look: string;
  size: string;
  linked: boolean;
  edition: string;
  pictures: number;
  decks: Deck[];
}
