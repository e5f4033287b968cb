// What the app says of itself: src/app/app_state.cpp, and what binding/engine.cpp adds.
import type { Library } from "./library/state.ts";

export interface Step {
  name: string;
  done: number;
  total: number;
}

export interface Loading {
  progress: number;
  steps: Step[];
}

export interface Row {
  name: string;
  value: string;
}

export interface Button {
  action: string;
  label: string;
  hint: string;
}

export interface Stick {
  x: number;
  y: number;
  radius: number;
  tiltX: number;
  tiltY: number;
}

/** app::Place::toJson. The rest of it is the engine's own business. */
export interface StoredPlace {
  /** The query that opens this view. */
  link: string;
  /** The name of the file that it also takes. */
  file?: string;
}

export interface Bookmark {
  id: string;
  name: string;
  detail: string;
  removed: boolean;
}

export interface Bookmarks {
  items: Bookmark[];
  /** What the next one would keep. */
  subject: { name: string; detail: string };
  /** Grows when a name has been stored. */
  namesKept: number;
  error?: string;
}

export interface ToolButton extends Button {
  chosen: boolean;
  disabled?: boolean;
}

/** The tools, or the photo mode. Colours are "#rrggbb". */
export interface Build {
  tools: ToolButton[];
  options: ToolButton[];
  sliders: { action: string; label: string; value: number; most: number; text: string }[];
  stuffs?: { name: string; swatch: string; chosen: boolean }[];
  colour?: { value: string; chosen: boolean };
  list?: { action: string; label: string; names: string[]; chosen: number };
  namesSliders?: true;
  /** Of a photograph that is being taken, from 0 to 1. */
  progress?: number;
  hint: string;
}

export interface SavedWorld {
  name: string;
  detail: string;
  isOpen: boolean;
}

export interface Saves {
  items: SavedWorld[];
  /** Where strokes go now. */
  present: string;
  error?: string;
}

export interface Hour {
  value: number;
  label: string;
  runs: boolean;
}

/** What a game shows. A line with a `share` is a meter. */
export interface Game {
  lines: { text: string; share?: number }[];
  buttons: string[];
  actions: { code: string; label: string }[];
  /** Whether it moves the camera, so that the visitor cannot rise or sink. */
  leads: boolean;
}

export interface State {
  world: string;
  title: string;
  worlds: { name: string; title: string }[];
  place?: string;
  /** `north` is in degrees, clockwise from straight ahead. */
  compass?: { locality: string; north: number };
  hour?: Hour;
  lantern?: boolean;
  entry: StoredPlace;
  /** Changes with the bytes of the entry's file. */
  fileRevision: number;
  /** Counts what Back should retrace. */
  steps: number;
  /** The query of the options that suit this device. */
  settings: string;
  shown: boolean;
  /** Whether the picture has converged, and is no longer drawn. */
  still: boolean;
  loading?: Loading;
  buttons: Button[];
  help?: { keys: string; text: string }[];
  /** With the help. `volume` runs from 0 to 1. */
  sound?: { volume: number; muted: boolean };
  hints: string[];
  hudHidden: boolean;
  /** What is wrong with a link. */
  alert?: string[];
  bookmarks?: Bookmarks;
  build?: Build;
  game?: Game;
  saves?: Saves;
  /** Why the last strokes are not stored. */
  unsaved?: string;
  /** With one of the world's panels open: whether what it shows has a bookmark. */
  bookmarked?: boolean;
  crosshair: boolean;
  stickOffered: boolean;
  stick?: Stick;
  perf?: Row[];
  diag?: Row[];
  /** Why there is no WebGPU. */
  noDevice?: string;
  /** Whether the CPU draws this world, which needs none. */
  onCpu: boolean;
  /** Where nothing can draw this world, the name of one that shows the same place. */
  otherScale?: string;
  library?: Library;
}

export interface Command {
  action: string;
  [argument: string]: string | number | boolean;
}

export type Send = (command: Command) => void;

export function hasPicture(state: State): boolean {
  return state.noDevice === undefined || state.onCpu;
}
