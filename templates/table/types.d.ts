// What the table's server sends. Every request carries the `key` of the page's own address, in the header
// X-Punchboard-Key or as ?key=. A refusal is plain text: 403 for a wrong key, 429 for too many requests, and otherwise 409.
//
//   GET  /view?after=VERSION        View, once its version is another, or after 20 seconds
//   GET  /layout                    Layout
//   GET  /log                       Entry[]: the seat's whole log
//   GET  /review?step=N             Review, while `View.reviewable`
//   GET  /faces/ID/WIDTH.webp       WIDTH is 160, 320, 640, 1280 or 2560. Outside the piece's outline it is transparent
//   GET  /documents/NAME            a web page
//   POST /answer     {question, options}   the question's id, and the positions of the chosen options
//   POST /name       {name}
//   POST /away       {away}                whether a bot plays for this seat
//   POST /note       {text, face?, step?}  about a piece, and about now or a step of the review
//   POST /take-back  {agree, asker?}       true asks to take back one's own last answer, or agrees to the asker's; false refuses
// For the host alone:
//   GET  /host/records              SavedGame[], latest first
//   GET  /host/qr/SEAT.svg
//   POST /host/seat  {seat, bot}           a bot's name, or null for a person
//   POST /host/pace  {seconds}             from 0 to 5
//   POST /host/new   {players, teams, seed?}
//   POST /host/open  {name}                goes on with a saved game
//   POST /host/retry {fromParting?}        reads the game's files again, and goes on from the record, or from where it parts

/** The left, top, width and height, in mm. */
export type Box = [number, number, number, number];

/** All that stays the same through a game. */
export interface Layout {
  title: string;
  /** How this game differs from the printed one. */
  notes: string[];
  /** The size in mm of the shared part of the table, which is arranged as in the setup diagram. */
  middle: [number, number];
  boards: Board[];
  piles: Pile[];
  /** The columns by which the game would have a hand sorted. If there are none, it goes by `Face.order`. */
  sort: string[];
  documents: { name: string; title: string }[];
  /** Reference cards, and other printed pieces that the rules never move. */
  aids: { title: string; faces: string[] }[];
  /** The faces of the boards and aids. */
  faces: Record<string, Face>;
}

export interface Board {
  title: string;
  /** Its place in the middle, with room for a caption below. */
  box: Box;
  /** Null if the board is only a plan of where tiles lie, and is not drawn. */
  face: string | null;
  /** A space is a pile too. Its box is measured from the board's top left corner. */
  spaces: { pile: string; title: string; box: Box; shape: string }[];
}

export interface Pile {
  id: string;
  /** Such as "hand", without its owner. */
  title: string;
  seat: number | null;
  team: number | null;
  /** A stack shows its top, a row all its pieces, and a supply one stack for each design. */
  style: "stack" | "row" | "supply";
  /** Whether its owner sees what others do not, as in a hand. */
  private: boolean;
  /** Its place in the middle, with room for a caption below. Null if it has an owner, or lies in the box. */
  box: Box | null;
}

export interface Face {
  name: string;
  /** Whether this is a back, which stands for any hidden piece of its kind. */
  hidden: boolean;
  /** The width and height in mm. */
  size: [number, number];
  shape: string;
  /** Its place in the game's tables, and its columns. A back has 0 and none. */
  order: number;
  values: Record<string, string | number | boolean>;
}

/** A piece has no identity but where it lies: its pile, and its position in `Scene.piles`. */
export type At = [pile: string, position: number];

/** A word or a thing, in an option or a fact. In every text, "seat 2" stands for the name of whoever sits there. */
export interface Part {
  text: string;
  /** It is a piece. */
  face?: string;
  /** The pieces that it is, or stands for, as a fighter does for its card and its standee. */
  at?: At[];
  /** It is a pile or a space. */
  pile?: string;
  seat?: number;
  team?: number;
}

export interface Question {
  id: string;
  prompt: string;
  /** Set if the seat answers for its team. */
  team: number | null;
  /** Whether others are choosing at the same time. */
  together: boolean;
  /** The least and most options to choose, or null for a plain choice of one. */
  some: [number, number] | null;
  /** ("Attack", fighter, target) has three parts, and a plain word or card has one. */
  options: { text: string; parts: Part[]; hint: string }[];
  faces: Record<string, Face>;
}

/** One field of the game's public state, or one entry of a field that has a value for each seat, piece or space. */
export interface Fact {
  label: string;
  about: Part | null;
  /** A list of compound things has a line for each. */
  lines: { text: string; parts: Part[] }[];
}

export interface Entry {
  /** Entries count from 0. */
  number: number;
  kind: "turn" | "choice" | "move" | "event";
  text: string;
  /** What went where, for a move. */
  move: { from: string; to: string; faces: string[] } | null;
}

/** The table at one moment, as one seat sees it. */
export interface Scene {
  turn: number;
  phase: string;
  /** The seat whose turn it is. */
  current: number;
  /** The seats that are choosing. */
  waiting: number[];
  /** The faces in each pile or space that holds any, from the top down. */
  piles: Record<string, string[]>;
  /** For each piece on a space, its box on the board and the degrees by which it is turned clockwise. */
  standing: Record<string, [...Box, number][]>;
  /** By seat, from seat 1. A role is empty unless it is known. */
  players: { score: number; role: string }[];
  /** By team, from team 1. */
  teams: { score: number }[];
  facts: Fact[];
  /** The last 80 entries. */
  log: Entry[];
  /** Every face that this scene names. */
  faces: Record<string, Face>;
  result: { text: string; winners: number[] } | null;
}

export interface Seat {
  number: number;
  name: string;
  color: string;
  team: number | null;
  /** Whether the seat is a person's, even if a bot plays it for now. */
  person: boolean;
  /** The bot that plays it, if one does. */
  bot: string | null;
}

export interface Note {
  seat: number;
  turn: number;
  text: string;
  /** The name of the piece that it is pinned to, or nothing. */
  piece: string;
  /** Its step of the review, given once the game can be reviewed. */
  step: number | null;
}

export interface View {
  version: string;
  /** This changes when another game starts, or a move is taken back. Then fetch the layout again, and animate nothing. */
  game: string;
  you: number;
  seats: Seat[];
  /** Null until the table is dealt. */
  scene: Scene | null;
  question: Question | null;
  /** A seat has asked to take back its last answer, and these seats have yet to agree. */
  takeBack: { seat: number; waiting: number[] } | null;
  canTakeBack: boolean;
  /** One's own notes, and everybody's once the game has ended. */
  notes: Note[];
  /** Why the game has stopped. Only the host is told the place, the line of rules.py and the hint. With `parted`, the rules no longer fit the record. */
  problem: { message: string; place: string; excerpt: string; hint: string; parted: boolean } | null;
  reviewable: boolean;
  host: Host | null;
}

export interface Host {
  /** Whether the local network can reach the links. */
  guests: boolean;
  /** For each person's seat but the host's own. */
  links: { seat: number; address: string }[];
  bots: string[];
  seatings: { players: number; teams: number; text: string }[];
  /** The seconds for which a move stays on show before a bot's next. */
  pace: number;
  /** The file in which the game is saved, and why it could not be, if so. */
  record: string;
  unsaved: string;
  /** Whether this is a game between bots that was opened to be stepped through. */
  replay: boolean;
}

/** The table before one answer, with nothing hidden. Steps run from 0 to `steps`, which is the end. */
export interface Review {
  step: number;
  steps: number;
  scene: Scene;
  /** What was asked and answered next. */
  next: string;
}

export interface SavedGame {
  name: string;
  /** Such as "3 players, turn 14". */
  text: string;
}
