// The sprites: their list, uploading more, and one at full size.

import { useMemo, useState } from "preact/hooks";

import { Labelled, Problems } from "../forms/fields.js";
import { SpriteUpload } from "../forms/sprite-upload.js";
import { sheetOfSprite, spritePaths, uploadIn } from "../model/sprite-files.js";
import { useKept } from "../shell/hooks.js";
import { IconButton } from "../shell/icons.js";
import { LongList } from "../shell/long-list.js";
import type { Studio } from "../shell/studio.js";
import { matches } from "../shell/words.js";

function urlOf({ draft }: Studio, name: string, path: string): string {
  const version = draft.published.get(path)?.version ?? "";
  return uploadIn(draft.tree(path)) || `sprites/${encodeURIComponent(name)}?version=${version}`;
}

export function SpriteList({ studio, id, onPick }: { studio: Studio; id: string; onPick: (name: string) => void }) {
  const [query, setQuery] = useKept(`${studio.key} search sprites`, "");
  const all = useMemo(() => [...spritePaths(studio.draft)].sort(([a], [b]) => a.localeCompare(b)), [studio.world]);
  const found = all.filter(([name]) => matches(name, query));
  return (
    <section class="grow">
      <input
        type="search"
        aria-label="Search sprites"
        placeholder={`Search ${all.length.toLocaleString("en")} sprites`}
        value={query}
        onInput={(event) => setQuery(event.currentTarget.value)}
      />
      <LongList
        rows={found}
        rowHeight={30}
        label="sprites"
        current={found.findIndex(([name]) => name === id)}
        render={([name, path]) => (
          <div key={name} class="option" role="option" aria-selected={name === id} onClick={() => onPick(name)}>
            <img class="picture sprite" src={urlOf(studio, name, path)} alt="" />
            <span class="clip">{name}</span>
            {studio.draft.edits.has(path) && <small>draft</small>}
          </div>
        )}
      />
      <SpriteUpload studio={studio} label="Upload sprites" onUploaded={onPick} />
    </section>
  );
}

function NewSprite({ studio }: { studio: Studio }) {
  const [name, setName] = useState("");
  return (
    <section aria-label="New sprite">
      <h3>New sprite</h3>
      <small>
        A PNG or SVG of up to 1 MiB, at 32 pixels to a metre. Its name says what it is for: item.apple, mobile.rat,
        terrain.grass, object.lever, building.inn or player.
      </small>
      <Labelled label="Name">
        <input
          aria-label="Name"
          placeholder="The file's name"
          value={name}
          onInput={(event) => setName(event.currentTarget.value)}
        />
        <SpriteUpload studio={studio} label="Choose a file" name={name.trim() || undefined} />
      </Labelled>
    </section>
  );
}

export function SpritePage({ studio, name }: { studio: Studio; name: string }) {
  const path = spritePaths(studio.draft).get(name);
  const sheet = sheetOfSprite(studio.draft, name);
  const remove = (label: string, ...paths: (string | undefined)[]) =>
    studio.edit(label, (batch) => paths.forEach((one) => one !== undefined && batch.set(one, [], undefined)));
  return (
    <>
      {path !== undefined && (
        <>
          <header class="row heading">
            <div class="spacer clip">
              <h2 class="clip">{name}</h2>
              <small>{path}</small>
            </div>
            <SpriteUpload studio={studio} label="Replace" name={name} />
            <IconButton
              icon="trash"
              label="Delete"
              action="delete sprite"
              onClick={() => remove("Delete sprite", path, sheet)}
            />
          </header>
          <section>
            <Problems problems={studio.problemsIn(path, [])} />
            {sheet !== undefined && (
              <p class="row">
                <small class="spacer">This is a sheet: {sheet} cuts it into frames.</small>
                <button type="button" onClick={() => remove("Remove sheet", sheet)}>
                  Make it a plain picture
                </button>
              </p>
            )}
            <img class="sprite" src={urlOf(studio, name, path)} alt={name} />
          </section>
        </>
      )}
      <NewSprite studio={studio} />
    </>
  );
}
