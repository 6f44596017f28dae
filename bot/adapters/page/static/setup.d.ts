// The server writes setup.js, in the page's language. The words are listed in texts.py.

export const words: Record<
  | "animation"
  | "failed"
  | "notRunning"
  | "owner"
  | "playingAs"
  | "reviewFile"
  | "sharing"
  | "typeCommand"
  | "typeMove"
  | "unreadable",
  string
>;
export const defaultNames: [string, string];
export const menu: { name: string; summary: string; needsWords: boolean }[];
export const uploads: { largest: number; refusal: string };
