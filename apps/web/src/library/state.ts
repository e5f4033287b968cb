// What the Library says of itself: Visit::describe in src/worlds/library/visit/visit.cpp.
import type { Row } from "../state.ts";

export interface Run {
  text: string;
  mark: "" | "word" | "match";
}

/** A book, where it stands, and some of its text. */
export interface Passage {
  title: string;
  hexagon: Row[];
  shelfMark: Row[];
  runs: Run[];
}

export interface Reader extends Passage {
  page: number;
  pages: number;
  /** Where the text that was sought is, if not on this page. */
  matchPage?: number;
  markWords: boolean;
  elsewhere: boolean;
  bookmarked: boolean;
}

export interface Answer extends Passage {
  hasOthers: boolean;
}

export interface Search {
  text: string;
  /** Names the file that stands in for the text. */
  source?: string;
  modes: { name: string; label: string; chosen: boolean }[];
  hint: string;
  notices: string[];
  error?: string;
  answer?: Answer;
}

export interface Inspection {
  subject: string;
  steps: { name: string; rule: string; value: string }[];
  error?: string;
}

export interface Bookmarks {
  items: { id: string; name: string; detail: string }[];
  suggestion: string;
  canGoBack: boolean;
}

export interface Library {
  canWalk: boolean;
  pointed?: { title: string; slot: string };
  reader?: Reader;
  search?: Search;
  inspect?: Inspection;
  bookmarks?: Bookmarks;
}
