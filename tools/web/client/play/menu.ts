// The menu's entries. Each is a button, and a key that does the same.

import type { Game } from "./game.js";
import type { Panels } from "./panels.js";

export interface MenuEntry {
  label: string;
  /** In lower case. */
  key: string;
  press(): void;
  isOn?(): boolean;
}

const MAP_CHOICE = "wildkeep.minimap";
/** On a smaller screen the map starts hidden. */
const ROOMY = "(min-width: 721px) and (min-height: 481px)";

function savedMapChoice(): boolean | undefined {
  try {
    const saved = localStorage.getItem(MAP_CHOICE);
    return saved === null ? undefined : saved === "true";
  } catch {
    return undefined;
  }
}

function saveMapChoice(wanted: boolean): void {
  try {
    localStorage.setItem(MAP_CHOICE, String(wanted));
  } catch {
    // Where storage is blocked, the choice lasts as long as the page.
  }
}

/** The map has the dock's place, while that is empty. */
export function showsMap(panels: Panels): boolean {
  return panels.isOpen("map") && panels.docked.length === 0;
}

export function restoreMap(panels: Panels): void {
  if (savedMapChoice() ?? matchMedia(ROOMY).matches) {
    panels.open("map");
  }
}

function toggleMap(panels: Panels): void {
  const wanted = !showsMap(panels);
  saveMapChoice(wanted);
  if (wanted) {
    panels.closeAll();
    panels.open("map");
  } else {
    panels.close("map");
  }
}

export function menuFor(game: Game, panels: Panels): MenuEntry[] {
  const panel = (label: string, key: string, id: string): MenuEntry => ({
    label,
    key,
    // On a phone the enlarged log covers the dock, so the panel is not shown though it is in front.
    press: () => (game.log.reading && panels.isDocked(id) ? panels.raise(id) : panels.toggle(id)),
    isOn: () => panels.isDocked(id),
  });
  return [
    { label: "Look", key: "x", press: () => game.talk.run("look") },
    { label: "Map", key: "m", press: () => toggleMap(panels), isOn: () => showsMap(panels) },
    panel("Pack", "i", "pack"),
    panel("Quests", "j", "journal"),
    panel("Sheet", "c", "sheet"),
    panel("Help", "h", "help"),
  ];
}
