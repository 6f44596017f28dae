// The messages of the server. `steps.py` and the modules named `*_json.py` write them.

export type Seat = 0 | 1;
export type Spot = [x: number, y: number];
export type Box = [left: number, top: number, right: number, bottom: number];
/** Each side has its counts by its own points, with the tray first and the bar last. */
export type Position = [number[], number[]];
export type Step = [start: number, end: number, hit: boolean];
export type Arrow = [seat: Seat, start: number, end: number, hit: boolean];
export type Text = [kind: string, words: string][];

export interface Side {
  places: number[];
  boxes: Box[];
  stacks: [x: number, y: number, nextX: number, nextY: number, most: number][];
  home: number;
  count: Spot;
  plate: Box;
  dice: Spot;
  cube: Spot;
}

export interface Layout {
  near: Seat;
  size: number;
  sizes: { checker: number; die: number; diePitch: number; cube: number; slot: number };
  points: { box: Box; number: Spot }[];
  cube: Spot;
  sides: [Side, Side];
}

/** The dice are one group of a running double, and four steps of each `later` number follow. */
export interface Run {
  label: string;
  later: number[];
}

export interface Scene {
  look: string;
  layout: Layout;
  numbers: number[];
  position: Position;
  turn: Seat | null;
  dice: number[];
  run: Run | null;
  arrows: Arrow[];
  cube: { value: number; owner: Seat | null; offered: boolean } | null;
  banner: string;
  subtitle: string;
}

export type Edge = [start: number, die: number, end: number, next: number, hit: boolean];

export interface Graph {
  nodes: { steps: Edge[]; stops: [start: number, die: number, end: number, reason: number][] }[];
  reasons: string[];
}

export interface Button {
  label: string;
  data: string;
  style: string;
  seat: Seat | null;
}

export interface Screen {
  caption: Text;
  buttons: Button[][];
}

export interface TableEvent {
  number: number;
  text: Text;
  play?: { seat: Seat; dice: number[]; run: Run | null; thrown: boolean; steps: Step[] };
  start?: Position;
}

export interface Player {
  name: string;
  score: number;
  present: boolean;
}

export interface View {
  type: "view";
  table: string;
  turn: number;
  seat: Seat | null;
  over: boolean;
  winner: Seat | null;
  players: [Player, Player];
  length: number;
  board: Scene;
  /** The board's dice are a roll, and not a further group of a run. */
  thrown: boolean;
  graph: Graph | null;
  draft: Step[];
  suggestions: { label: Text; steps: Step[] }[];
  /** The coach prefers this play to the one that was handed in. */
  better: Step[] | null;
  latest: number;
  events: TableEvent[];
  prompt: Text;
  notes: Text[];
  recent: Text[];
  about: Text;
  choices: Button[];
  extras: Button[];
  menu: Button[];
  chat: Screen | null;
}

export interface Review {
  type: "review";
  look: string;
  names: string[];
  /** A game has no count of mistakes until it has been reviewed. */
  games: { label: string; mistakes: number | null }[];
  game: number;
  summary: Text[];
  /** This is given only while the review is being made. */
  percent: number | null;
  problem: string;
}

export interface Choice {
  label: string;
  arrows: Arrow[];
}

/** This is a play, a cube action or the game's end, with the position before it. */
export interface Row {
  board: Omit<Scene, "layout">;
  score: { white: number; black: number; length: number; note: string } | null;
  turn: number;
  /** This names the roll, or a later group of a run. A cube action has none. */
  roll: string;
  /** This is White's chance of winning the game afterwards. */
  chance: number;
  played: Choice;
  id: string;
  remark: string;
  finding: {
    grade: "error" | "blunder";
    cost: string;
    better: Choice;
    reason: Text[];
  } | null;
  figures: Text[];
}

export interface ReviewedGame {
  type: "game";
  game: number;
  layout: Layout;
  rows: Row[];
}

export interface Clock {
  type: "clock";
  left: [number | null, number | null];
  delay: number;
  running: Seat | null;
  /** The page must report this turn once its player can see it. */
  report: number | null;
}

export interface Preferences {
  language: string;
  sounds: boolean;
  haptics: boolean;
}

export type Reason =
  | "signature"
  | "expired"
  | "no_game"
  | "private"
  | "no_review"
  | "private_review"
  | "too_many"
  | "too_fast"
  | "bad_message";

export type Message =
  | View
  | Clock
  | Review
  | ReviewedGame
  | { type: "welcome"; pass: string; preferences: Preferences }
  | { type: "answer"; toast: string; dialog: Screen | null; review: string }
  | { type: "refused"; reason: Reason };

/** These fields of the first message say who is there, and which table or review they want. */
export interface Credentials {
  pass?: string;
  telegram?: string;
  table?: string;
  review?: string;
  name?: string;
}
