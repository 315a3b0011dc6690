// The kinds of terrain: their list, and the form of one.

import { useMemo } from "preact/hooks";

import { ChoiceList, choicesOf } from "../forms/choices.js";
import { Fields } from "../forms/fields.js";
import { Picture } from "../forms/pictures.js";
import { SpriteUpload } from "../forms/sprite-upload.js";
import { TextInput } from "../forms/text-input.js";
import { idProblem } from "../model/references.js";
import { Shape } from "../model/schema.js";
import { BUILT_IN_TERRAINS, pathOfRootFile } from "../model/settings.js";
import { child, idOf, listOf, valueAt, type Table } from "../model/tree.js";
import { IconButton } from "../shell/icons.js";
import type { Studio } from "../shell/studio.js";

const LIST = "terrain";

export function TerrainList({ studio, id, onPick }: { studio: Studio; id: string; onPick: (id: string) => void }) {
  const { world, draft } = studio;
  const choices = useMemo(() => choicesOf(world, "terrain"), [world]);
  const create = (text: string) => {
    const wanted = text.trim();
    const problem = world.terrains.has(wanted) ? "There is already one with this id." : idProblem(wanted);
    if (problem === undefined) {
      studio.edit("Add terrain", (batch) => batch.append(pathOfRootFile(draft, "terrain"), [LIST], { id: wanted }));
      onPick(wanted);
    }
    return problem;
  };
  return (
    <section class="grow">
      <ChoiceList
        {...{ studio, choices }}
        label="kinds of terrain"
        isPicked={(choice) => choice.id === id}
        onPick={(choice) => onPick(choice.id)}
      />
      <TextInput label="New terrain" placeholder="Id of a new terrain…" patient value="" accept={create} />
    </section>
  );
}

export function TerrainPage({ studio, id }: { studio: Studio; id: string }) {
  const terrain = studio.world.terrains.get(id);
  if (!terrain) {
    return <p class="empty">Choose a terrain on the left, or type the id of a new one.</p>;
  }
  const path = pathOfRootFile(studio.draft, "terrain");
  const index = listOf(studio.draft.tree(path)?.[LIST]).findIndex((kind) => idOf(kind) === id);
  const [pointer, builtIn] = [[LIST, index], BUILT_IN_TERRAINS.has(id)];
  const { name, movement, cost, blocks_sight, color, glyph } = terrain;
  const current: Table = { name, movement, cost, blocks_sight, color, glyph };
  return (
    <>
      <header class="row heading">
        <span class="emblem large">
          <Picture studio={studio} of="terrain" id={id} size={44} />
        </span>
        <div class="spacer clip">
          <h2 class="clip">{name}</h2>
          <small>
            {id} · {index < 0 ? "built in" : path}
          </small>
        </div>
        <SpriteUpload studio={studio} label="Upload sprite" name={`terrain.${id}`} />
        <IconButton
          icon="trash"
          label={builtIn ? "Back to the built-in one" : "Delete"}
          action="delete terrain"
          disabled={index < 0}
          onClick={() => studio.edit("Delete terrain", (batch) => batch.remove(path, pointer))}
        />
      </header>
      <section>
        {index < 0 ? (
          <button
            type="button"
            class="start"
            onClick={() => studio.edit("Change terrain", (batch) => batch.append(path, [LIST], { id }))}
          >
            Change it in this world
          </button>
        ) : (
          <Fields
            {...{ studio, path, pointer }}
            first={Shape.at(path, pointer).keys}
            omit={["id"]}
            inherited={(key) =>
              valueAt(studio.draft.tree(path), [...pointer, key]) === undefined ? child(current, key) : undefined
            }
          />
        )}
      </section>
    </>
  );
}
