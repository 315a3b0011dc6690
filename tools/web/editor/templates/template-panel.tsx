// One template: its fields and its drops, and beside them its odds and what uses it.

import type { ControlProps } from "../forms/controls.js";
import { Fields, Labelled, setter } from "../forms/fields.js";
import { IdField } from "../forms/id-field.js";
import { Picture } from "../forms/pictures.js";
import { SpriteUpload } from "../forms/sprite-upload.js";
import type { Batch } from "../model/draft.js";
import { freshId, type Address } from "../model/placing.js";
import { fileNameProblem } from "../model/references.js";
import { isDropScript, isPlayFile, type Family, type Template } from "../model/templates.js";
import { withKeys } from "../model/tree.js";
import { CheckPanel } from "../play/check.js";
import { PLAY_CONTROLS, PlaySections, sectionKeys } from "../play/sections.js";
import { Icon, IconButton } from "../shell/icons.js";
import { deleteAndReport } from "../shell/places.js";
import type { Studio } from "../shell/studio.js";
import { DropScript } from "./drop-script.js";
import { FAMILIES } from "./families.js";
import { Lessons } from "./lessons.js";
import { OddsPanel } from "./odds.js";
import { UsedBy } from "./used-by.js";
import { Weighted } from "./weighted.js";

interface PanelProps {
  studio: Studio;
  template: Template;
}

const LOOT_KEYS = ["gold", "loot"];
const CLASS_CONTROLS = { abilities: (props: ControlProps) => <Lessons {...props} /> };

function duplicate(batch: Batch, { world }: Studio, template: Template): Address {
  const { family, path, pointer, value } = template;
  const id = freshId(template.id, (other) => world.template(family, other) !== undefined);
  const copy = withKeys(value, { id: isDropScript(template) ? undefined : id, renamed_from: undefined });
  if (pointer.length > 0) {
    return { path, pointer: batch.append(path, pointer.slice(0, -1), copy) };
  }
  const name = id.replace(/[^\w-]/g, "_");
  batch.set(beside(path, name), [], copy);
  return { path: beside(path, name), pointer };
}

function beside(path: string, stem: string): string {
  return path.replace(/[^/]*(\.[^.]*)$/, `${stem}$1`);
}

function Drops({ studio, template }: PanelProps) {
  const { path, pointer, value, family } = template;
  const table = [...pointer, "drop_table"];
  const inherits = value.drop_table === undefined && studio.world.inherited(template, "drop_table") !== undefined;
  return (
    <section>
      <h3>{family === "item" ? "Contents, which make it a container" : "Drops"}</h3>
      <Fields
        {...{ studio, path, pointer }}
        only={LOOT_KEYS}
        inherited={(key) => studio.world.inherited(template, key)}
      />
      {inherits && <small>It has the drops of the template that it is based on. Any added here replace them.</small>}
      <DropScript
        {...{ studio, path }}
        pointer={[...table, "drops"]}
        onEmpty={() => setter(studio, { path, pointer: table }, "drops")(undefined)}
      />
    </section>
  );
}

export function TemplatePanel({ studio, template, family }: PanelProps & { family: Family }) {
  const { world } = studio;
  const { path, pointer, id: current } = template;
  const { name: noun, icon, fields } = FAMILIES[family];
  const script = isDropScript(template);
  const pictured = family === "item" || family === "mobile" ? family : undefined;
  const weighted = !script && (family === "loot" || family === "npc_list");
  const problem = (id: string) =>
    world.template(family, id) ? "Another has this id." : script ? fileNameProblem(id) : undefined;
  const follow = (id: string) => {
    const renamed = studio.world.template(family, id);
    if (renamed) {
      studio.reveal(renamed);
    }
  };
  const idField = (id?: string) => (
    <IdField {...{ studio, path, pointer, id, current, problem }} onRenamed={script ? follow : undefined} />
  );
  const copy = () => {
    const address = studio.edit("Duplicate", (batch) => duplicate(batch, studio, template));
    if (address) {
      studio.reveal(address);
    }
  };
  const remove = () =>
    deleteAndReport(studio, [template], () =>
      studio.edit(`Delete ${noun}`, (batch) =>
        pointer.length > 0 ? batch.remove(path, pointer) : batch.set(path, [], undefined),
      ),
    );

  return (
    <>
      <div class="page" role="region" aria-label="Template">
        <header class="row heading">
          <span class="emblem large">
            {pictured ? <Picture studio={studio} of={pictured} id={current} size={44} /> : <Icon name={icon} />}
          </span>
          <div class="spacer clip">
            <h2 class="clip">{world.nameOf(family, current) || current}</h2>
            <small>{path}</small>
          </div>
          {pictured && <SpriteUpload studio={studio} label="Upload sprite" name={`${pictured}.${current}`} />}
          <IconButton icon="copy" label="Duplicate" onClick={copy} />
          <IconButton icon="trash" label="Delete" action="delete template" onClick={remove} />
        </header>
        <section>
          {script ? (
            <Labelled label="Id">{idField()}</Labelled>
          ) : (
            <Fields
              {...{ studio, path, pointer }}
              first={fields}
              omit={pictured ? [...LOOT_KEYS, "drop_table", family] : weighted ? ["entries"] : sectionKeys(family)}
              inherited={(key) => (key === "id" ? undefined : world.inherited(template, key))}
              custom={{
                id: ({ id }) => idField(id),
                ...(family === "class" && CLASS_CONTROLS),
                ...(isPlayFile(path) && PLAY_CONTROLS),
              }}
            />
          )}
        </section>
        <PlaySections studio={studio} template={template} />
        {pictured && <Drops studio={studio} template={template} />}
        {(script || weighted) && (
          <section>
            <h3>{script ? "Drops" : "A roll picks one of these"}</h3>
            {script ? (
              <DropScript {...{ studio, path }} pointer={["drops"]} />
            ) : (
              <Weighted studio={studio} template={template} />
            )}
          </section>
        )}
      </div>
      <aside class="side inspector">
        {(pictured !== undefined || family === "loot") && <OddsPanel studio={studio} template={template} />}
        {(isPlayFile(path) || family === "ability") && <CheckPanel studio={studio} template={template} />}
        {family === "modifier" ? (
          <section>
            <small>
              Equipment that loot makes has this chance, in percent, of getting it. It can have one prefix and one
              suffix.
            </small>
          </section>
        ) : (
          family !== "dialogue" && family !== "shop" && <UsedBy studio={studio} template={template} />
        )}
      </aside>
    </>
  );
}
