// The answers of the content routes, as docs/openapi.json gives them.

import type { Pointer } from "../model/tree.js";

export interface Diagnostic {
  severity: "error" | "warning";
  file: string;
  line: number;
  message: string;
  pointer: Pointer;
  /** False for a warning about another file that the world has without the draft too. */
  relevant: boolean;
}

export interface Diff {
  path: string;
  version: string | null;
  merged: boolean;
  diff: string;
}

export interface Publication {
  ok: boolean;
  error?: { code: string; message: string };
  diffs: Diff[];
  diagnostics: Diagnostic[];
  restored?: number;
}

export interface LastPublish {
  id: string;
  who: string;
  when: number;
  what: string;
  paths: string[];
}

export interface Odds {
  ok: boolean;
  items: Record<string, { name: string; chance: number; mean: number }>;
  diagnostics: Diagnostic[];
}

export interface Cells {
  width: number;
  height: number;
  terrains: string[];
  cells: string;
}
