// What the server sends, as views.py and inputs.py write it.

import type { Graph, Scene, Step } from "/touch/types.js";

/** A run of text is its kind and its words. */
export type Text = [string, string][];

export interface Key {
  label: string;
  data: string;
  style: string;
  /** This names whose button it is, or is empty. */
  by: string;
  url?: string;
}

export interface Message {
  id: string;
  revision: number;
  /** The app sent it by itself, and may edit it. Any other message is an answer. */
  posted: boolean;
  isReminder: boolean;
  caption: Text;
  question: Text;
  buttons: Key[][];
  awaits: string;
  picture: string | null;
  alt: string;
  exercise: string | null;
  file: { name: string; url: string; plays: boolean } | null;
}

export interface Exercise {
  board: Scene;
  graph: Graph;
  draft: Step[];
  effects: { sounds: boolean; haptics: boolean };
}

export interface ListedGame {
  id: string;
  players: Text;
  state: Text;
  terms: string;
  picture: string;
}

/** A table that has not begun is shown as its card. */
export interface Card {
  caption: Text;
  buttons: Key[][];
  picture: string;
}

export interface State {
  language: string;
  revision: number;
  live: ListedGame[];
  finished: ListedGame[];
  messages: Message[];
}

export interface Reply {
  toast: string;
  message?: Message | null;
  /** This is the table that was set up or asked for. */
  game?: string;
  /** Nothing more will come of it, as it was a move. */
  played?: boolean;
  /** This names a person who is being forgotten. */
  forgotten?: string;
}

export interface Form {
  sender: string;
  message?: string;
  table?: string;
  [field: string]: unknown;
}
