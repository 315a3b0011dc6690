// A dialogue's nodes, and the choices of each.

import { Control } from "../forms/controls.js";
import { Fields, setter } from "../forms/fields.js";
import { partsInScope } from "../model/play.js";
import { idProblem } from "../model/references.js";
import { Shape } from "../model/schema.js";
import { textOf, valueAt } from "../model/tree.js";
import { Icon } from "../shell/icons.js";
import { Cards } from "./cards.js";
import { Extras, type PartProps } from "./extras.js";

function ChoiceLine({ studio, path, pointer: choice }: PartProps) {
  const control = (key: string, label: string, fallback: string) => {
    const pointer = [...choice, key];
    const shape = Shape.at(path, pointer);
    return (
      <div class={key === "text" ? "spacer control" : `cell ${key}`} title={shape.description}>
        <Control
          {...{ studio, path, pointer, shape, label, fallback }}
          required={key === "text"}
          value={valueAt(studio.draft.tree(path), pointer)}
          set={setter(studio, { path, pointer }, label)}
        />
      </div>
    );
  };
  return (
    <>
      {control("text", "Player says", "What the player says")}
      <span class="faint">→</span>
      {control("next", "Next", "ends the talk")}
    </>
  );
}

/** Offers to make the node that a choice leads to, if there is none yet. */
function MissingNode({ studio, path, pointer, nodes }: PartProps & { nodes: PartProps["pointer"] }) {
  const id = textOf(valueAt(studio.draft.tree(path), [...pointer, "next"]));
  const exists = partsInScope(studio.world, "dialogue_node", path, pointer).some((node) => node.id === id);
  const add = () => studio.edit("Add node", (batch) => batch.append(path, nodes, { id, text: "" }));
  return exists || idProblem(id) !== undefined ? null : (
    <button type="button" class="add" onClick={add}>
      <Icon name="plus" />
      Add the node {id}
    </button>
  );
}

export function Nodes({ studio, path, pointer: nodes }: PartProps) {
  const at = { studio, path };
  return (
    <Cards
      {...at}
      pointer={nodes}
      noun="node"
      referent="dialogue_node"
      blank={{ text: "" }}
      body={(node) => (
        <>
          <Fields {...at} pointer={node} only={["text"]} labels={{ text: "NPC says" }} />
          <Extras {...at} pointer={node} offered={["when", "unless", "end"]} elsewhere={["id", "text", "choices"]} />
          <Cards
            {...at}
            pointer={[...node, "choices"]}
            noun="choice"
            blank={{ text: "" }}
            headKeys={["text", "next"]}
            head={(choice) => <ChoiceLine {...at} pointer={choice} />}
            body={(choice) => (
              <>
                <MissingNode {...at} pointer={choice} nodes={nodes} />
                <Extras
                  {...at}
                  pointer={choice}
                  offered={["when", "unless", "actions", "id"]}
                  elsewhere={["text", "next"]}
                  labels={{ id: "Id for the script" }}
                />
              </>
            )}
          />
        </>
      )}
    />
  );
}
