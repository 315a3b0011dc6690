// What a dialogue, a quest, a shop or a recipe shows below its plain fields.

import { Control, type ControlProps } from "../forms/controls.js";
import { Fields, setter } from "../forms/fields.js";
import { Shape } from "../model/schema.js";
import type { Family, Template } from "../model/templates.js";
import type { Studio } from "../shell/studio.js";
import { labelOf } from "../shell/words.js";
import { CONTROLS, Extras, type PartProps } from "./extras.js";
import { Nodes } from "./nodes.js";
import { Rows } from "./rows.js";
import { Stages } from "./stages.js";

const CONDITIONS = ["requires", "unless"];
const SECTIONS: Partial<Record<Family, string[]>> = {
  dialogue: ["nodes"],
  quest: ["stages", "reward"],
  shop: ["sells", "buys"],
  recipe: ["ingredients", "makes"],
};

function unlessSet(fallback: string) {
  return (props: ControlProps) => <Control {...props} fallback={fallback} />;
}

/** For plain fields whose defaults no schema can give. */
export const PLAY_CONTROLS = {
  taker: unlessSet("the giver"),
  currency: unlessSet("the world's"),
};

/** The keys that `PlaySections` edits. */
export function sectionKeys(family: Family): string[] {
  return [...(SECTIONS[family] ?? []), ...(family === "quest" || family === "recipe" ? CONDITIONS : [])];
}

function Section(props: PartProps) {
  const { studio, path, pointer } = props;
  const key = String(pointer.at(-1));
  switch (key) {
    case "nodes":
      return <Nodes {...props} />;
    case "stages":
      return <Stages {...props} />;
    case "reward":
      return <Fields {...props} first={["give", "experience"]} custom={CONTROLS} />;
    default:
      return (
        <Rows
          {...props}
          showProblems
          label={`Add to ${labelOf(key)}`}
          required={Shape.at(path, pointer.slice(0, -1)).requires(key)}
          set={setter(studio, props, key)}
        />
      );
  }
}

export function PlaySections({ studio, template }: { studio: Studio; template: Template }) {
  const { path, pointer, family, value } = template;
  return (
    <>
      {SECTIONS[family]?.map((key) => (
        <section key={key} aria-label={labelOf(key)}>
          <h3>{labelOf(key)}</h3>
          <Section {...{ studio, path }} pointer={[...pointer, key]} />
        </section>
      ))}
      {sectionKeys(family).includes("requires") && (
        <section aria-label="Conditions">
          <h3>{family === "quest" ? "Who can begin it" : "Who knows it"}</h3>
          <Extras
            {...{ studio, path, pointer }}
            offered={CONDITIONS}
            elsewhere={[...Shape.at(path, pointer).keys, ...Object.keys(value)].filter(
              (key) => !CONDITIONS.includes(key),
            )}
          />
        </section>
      )}
    </>
  );
}
