// The World tab: the settings, the kinds of terrain and the sprites.

import type { Address } from "../model/placing.js";
import { pathOfRootFile, rootFileOf } from "../model/settings.js";
import { isSpritePath } from "../model/sprite-files.js";
import { stemOf } from "../model/templates.js";
import { idOf, valueAt } from "../model/tree.js";
import type { Studio } from "../shell/studio.js";
import { sectionOf, settingSections, SettingsPage, titleOfSection } from "./settings-page.js";
import { SpriteList, SpritePage } from "./sprites-page.js";
import { TerrainList, TerrainPage } from "./terrain-page.js";

/** What the tab shows. `id` is a section of the settings, a terrain's id or a sprite's name. */
export interface WorldSelection {
  part: keyof typeof PARTS;
  id: string;
}

const PARTS = { settings: "Settings", terrain: "Terrain", sprites: "Sprites" };

/** Undefined for a place that this tab does not show. */
export function worldSelectionAt({ draft }: Studio, { path, pointer }: Address): WorldSelection | undefined {
  switch (rootFileOf(path)) {
    case "world":
      return { part: "settings", id: sectionOf(path, pointer) };
    case "terrain":
      return { part: "terrain", id: idOf(valueAt(draft.tree(path), pointer.slice(0, 2))) };
    default:
      return isSpritePath(path) ? { part: "sprites", id: stemOf(path) } : undefined;
  }
}

interface WorldViewProps {
  studio: Studio;
  selection: WorldSelection;
  onSelect: (selection: WorldSelection) => void;
}

export function WorldView({ studio, selection: { part, id }, onSelect }: WorldViewProps) {
  const path = pathOfRootFile(studio.draft, "world");
  const shared = { studio, id, onPick: (picked: string) => onSelect({ part, id: picked }) };
  const troubled = new Set(studio.problemsIn(path, []).map(({ pointer }) => sectionOf(path, pointer)));
  return (
    <>
      <aside class="side palette shelves">
        <section>
          <div class="segmented" role="group" aria-label="Parts of the world">
            {(Object.keys(PARTS) as WorldSelection["part"][]).map((other) => (
              <button
                key={other}
                type="button"
                aria-pressed={other === part}
                onClick={() => onSelect({ part: other, id: "" })}
              >
                {PARTS[other]}
              </button>
            ))}
          </div>
        </section>
        {part === "settings" && (
          <section role="group" aria-label="Sections">
            {settingSections(studio, path).map((section) => (
              <button
                key={section}
                type="button"
                class="piece quiet"
                aria-pressed={section === id}
                onClick={() => shared.onPick(section)}
              >
                <span class="spacer">{titleOfSection(section)}</span>
                {troubled.has(section) && <span class="badge bad">problem</span>}
              </button>
            ))}
          </section>
        )}
        {part === "terrain" && <TerrainList {...shared} />}
        {part === "sprites" && <SpriteList {...shared} />}
      </aside>
      <div key={`${part} ${id}`} class="page" role="region" aria-label={PARTS[part]}>
        {part === "settings" && <SettingsPage studio={studio} path={path} section={id} />}
        {part === "terrain" && <TerrainPage studio={studio} id={id} />}
        {part === "sprites" && <SpritePage studio={studio} name={id} />}
      </div>
    </>
  );
}
