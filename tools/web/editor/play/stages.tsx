// A quest's stages, and the objectives of each.

import { Control } from "../forms/controls.js";
import { Fields, setter } from "../forms/fields.js";
import { PLAY_REFERENTS } from "../model/play.js";
import { Shape } from "../model/schema.js";
import { tableOf, valueAt, withKeys } from "../model/tree.js";
import { labelOf } from "../shell/words.js";
import { Cards } from "./cards.js";
import { Extras, type PartProps } from "./extras.js";

/** Each kind of objective: what it asks for, and the keys that go with it. */
const KINDS = {
  kill: { asks: "a mobile", keys: ["count"] },
  collect: { asks: "an item", keys: ["count", "keep"] },
  reach: { asks: "a place", keys: [] },
  talk: { asks: "a mobile", keys: ["says"] },
  craft: { asks: "a recipe", keys: ["count"] },
  custom: { asks: "a name for a script", keys: ["count"] },
};
type Kind = keyof typeof KINDS;
const NAMES = Object.keys(KINDS) as Kind[];

function objectiveAt({ studio, path, pointer }: PartProps) {
  const objective = tableOf(valueAt(studio.draft.tree(path), pointer));
  const kind = NAMES.find((name) => objective[name] !== undefined) ?? "kill";
  const keys: string[] = KINDS[kind].keys;
  return { objective, kind, keys };
}

function ObjectiveLine(props: PartProps) {
  const { studio, path } = props;
  const { objective, kind, keys } = objectiveAt(props);
  const become = (next: Kind) => {
    const target = PLAY_REFERENTS.get(next) === PLAY_REFERENTS.get(kind) ? objective[kind] : "";
    const kept = Object.fromEntries([...KINDS[next].keys, "text"].map((key) => [key, objective[key]]));
    setter(studio, props, "objective")(withKeys({ [next]: target ?? "" }, kept));
  };
  const control = (key: string, label: string, fallback: string) => {
    const pointer = [...props.pointer, key];
    return (
      <Control
        {...{ studio, path, pointer, label, fallback }}
        shape={Shape.at(path, pointer)}
        required={key === kind}
        value={objective[key]}
        set={setter(studio, { path, pointer }, label)}
      />
    );
  };
  return (
    <>
      <select
        class="cell"
        aria-label="Kind"
        value={kind}
        onChange={(event) => become(event.currentTarget.value as Kind)}
      >
        {NAMES.map((name) => (
          <option key={name} value={name}>
            {labelOf(name)}
          </option>
        ))}
      </select>
      <div key={kind} class="spacer control" title={Shape.at(path, [...props.pointer, kind]).description}>
        {control(kind, "Target", KINDS[kind].asks)}
      </div>
      {keys.includes("count") && <span class="faint">×</span>}
      {keys.includes("count") && <div class="cell">{control("count", "Count", "1")}</div>}
    </>
  );
}

function ObjectiveExtras(props: PartProps) {
  const { kind, keys } = objectiveAt(props);
  return (
    <Extras
      key={kind}
      {...props}
      offered={[...keys.filter((key) => key !== "count"), "text"]}
      elsewhere={keys.includes("count") ? [kind, "count"] : [kind]}
      labels={{ text: "Own wording" }}
    />
  );
}

export function Stages({ studio, path, pointer }: PartProps) {
  const at = { studio, path };
  return (
    <Cards
      {...{ ...at, pointer }}
      noun="stage"
      referent="stage"
      blank={{ objectives: [{ kill: "" }] }}
      body={(stage) => (
        <>
          <Fields {...at} pointer={stage} only={["text"]} labels={{ text: "Journal says" }} />
          <Extras {...at} pointer={stage} offered={[]} elsewhere={["id", "text", "objectives"]} />
          <Cards
            {...at}
            pointer={[...stage, "objectives"]}
            noun="objective"
            blank={{ kill: "" }}
            headKeys={[...NAMES, "count"]}
            head={(objective) => <ObjectiveLine {...at} pointer={objective} />}
            body={(objective) => <ObjectiveExtras {...at} pointer={objective} />}
          />
        </>
      )}
    />
  );
}
