// world.toml, a section at a time. Each table or list of its schema is a section, and the plain keys are one more.

import { Fields, Problems } from "../forms/fields.js";
import { freshId } from "../model/placing.js";
import { Shape } from "../model/schema.js";
import { idOf, listOf, type Pointer } from "../model/tree.js";
import { Icon, IconButton } from "../shell/icons.js";
import type { Studio } from "../shell/studio.js";
import { labelOf } from "../shell/words.js";

interface PageProps {
  studio: Studio;
  path: string;
}

const GENERAL = "";
const TITLES = new Map([
  [GENERAL, "General"],
  ["map", "Maps"],
  ["stat", "Stats"],
  ["resource", "Resources"],
]);
/** Other engines' names for our keys. They are shown only in a world that has them. */
const ALIASES = ["ultima"];
const MAP_FIELDS = ["id", "name", "width", "height", "fill", "pvp", "enabled"];

export function titleOfSection(section: string): string {
  return TITLES.get(section) ?? labelOf(section);
}

export function sectionOf(path: string, [key = ""]: Pointer): string {
  const nests = Shape.at(path, [key]).types.some((type) => type === "object" || type === "array");
  return nests ? String(key) : GENERAL;
}

export function settingSections({ draft }: Studio, path: string): string[] {
  const keys = Shape.at(path, []).keys.filter((key) => !ALIASES.includes(key) || draft.tree(path)?.[key] !== undefined);
  const sections = new Set([GENERAL, "map", ...keys.map((key) => sectionOf(path, [key]))]);
  return [...sections];
}

function Maps({ studio, path }: PageProps) {
  const maps = listOf(studio.draft.tree(path)?.map);
  const published = new Set(listOf(studio.draft.published.get(path)?.tree?.map).map(idOf));
  const add = () => {
    const id = freshId("map", (other) => published.has(other) || maps.some((map) => idOf(map) === other));
    studio.edit("Add map", (batch) => batch.append(path, ["map"], { id, width: 64, height: 64 }));
  };
  const fixedId = (id: string) => ({
    id: () => (
      <input aria-label="Id" disabled value={id} title="Folders and saved players go by a published map's id." />
    ),
  });
  return (
    <>
      <Problems problems={studio.problemsIn(path, ["map"]).filter(({ pointer }) => pointer.length === 1)} />
      {maps.map((map, index) => (
        <section key={`${index} of ${maps.length}`} aria-label={`Map ${index + 1}`}>
          <div class="row">
            <h3 class="spacer clip">{idOf(map)}</h3>
            <IconButton
              icon="trash"
              label="Delete"
              action={`delete map ${index}`}
              disabled={maps.length === 1}
              onClick={() => studio.edit("Delete map", (batch) => batch.remove(path, ["map", index]))}
            />
          </div>
          <Fields
            {...{ studio, path }}
            pointer={["map", index]}
            first={MAP_FIELDS}
            custom={published.has(idOf(map)) ? fixedId(idOf(map)) : undefined}
          />
        </section>
      ))}
      <div class="row">
        <button type="button" onClick={add}>
          <Icon name="plus" />
          New map
        </button>
        <small>A new map, or a new size, shows in the Map tab once it is published.</small>
      </div>
    </>
  );
}

function Section({ studio, path, section }: PageProps & { section: string }) {
  const pointer = section === GENERAL ? [] : [section];
  const shape = Shape.at(path, pointer);
  if (shape.types.includes("array")) {
    return (
      <Fields {...{ studio, path }} pointer={[]} only={[section]} labels={{ [section]: titleOfSection(section) }} />
    );
  }
  const omit = section === GENERAL ? shape.keys.filter((key) => sectionOf(path, [key]) !== GENERAL) : [];
  const plain = shape.keys.filter((key) => !shape.inner(key).types.includes("object"));
  return <Fields {...{ studio, path, pointer, omit }} first={plain} />;
}

export function SettingsPage({ studio, path, section }: PageProps & { section: string }) {
  return (
    <>
      <header>
        <h2>{titleOfSection(section)}</h2>
        <small>
          {path} · {Shape.at(path, section === GENERAL ? [] : [section]).description}
        </small>
      </header>
      {section === "map" ? (
        <Maps studio={studio} path={path} />
      ) : (
        <section>
          <Section {...{ studio, path, section }} />
        </section>
      )}
    </>
  );
}
