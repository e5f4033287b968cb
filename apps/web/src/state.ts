// What the app says of itself: App::state in src/app/app.h.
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

export interface State {
  world: string;
  title: string;
  worlds: { name: string; title: string }[];
  place?: string;
  /** The query that opens this view. */
  link: string;
  /** The query of the options that suit this device. */
  settings: string;
  shown: boolean;
  loading?: Loading;
  buttons: Button[];
  help?: { keys: string; text: string }[];
  crosshair: boolean;
  stickOffered: boolean;
  stick?: Stick;
  perf?: Row[];
  diag?: Row[];
  /** Why there is no picture. */
  noDevice?: string;
  library?: Library;
}

export interface Command {
  action: string;
  [argument: string]: string | number | boolean;
}

export type Send = (command: Command) => void;
