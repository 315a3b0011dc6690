// A class's abilities, each with the level at which it is gained.

import { Picker } from "../forms/choices.js";
import { Control, type ControlProps } from "../forms/controls.js";
import { isTable, listOf, textOf, type Json, type Value } from "../model/tree.js";
import { IconButton } from "../shell/icons.js";

/** One with no level is written as a plain id. */
function lesson(ability: string, level: Value): Json {
  return level === undefined ? ability : { ability, level };
}

export function Lessons({ studio, path, pointer, shape, id, label, value, set }: ControlProps) {
  const entries = listOf(value);
  const replace = (index: number, ...by: Json[]) => {
    const changed = [...entries.slice(0, index), ...by, ...entries.slice(index + 1)];
    set(changed.length > 0 ? changed : undefined);
  };
  return (
    <div class="lessons">
      {entries.map((entry, index) => {
        const [ability, level] = isTable(entry) ? [textOf(entry.ability), entry.level] : [textOf(entry), undefined];
        return (
          <div key={`${index} of ${entries.length}`} class="row">
            <Picker
              {...{ studio, path }}
              referents={["ability"]}
              label={`Ability ${index + 1}`}
              value={ability}
              onPick={(choice) => choice.id !== "" && replace(index, lesson(choice.id, level))}
            />
            <Control
              {...{ studio, path }}
              pointer={[...pointer, index, "level"]}
              shape={shape.inner(index).inner("level")}
              label={`Level for ${ability}`}
              value={level}
              fallback="any level"
              set={(typed) => replace(index, lesson(ability, typed))}
            />
            <IconButton
              icon="close"
              label={`Remove ${ability}`}
              action={`remove ${ability}`}
              onClick={() => replace(index)}
            />
          </div>
        );
      })}
      <Picker
        {...{ studio, path, id, label }}
        referents={["ability"]}
        value=""
        placeholder="Add…"
        onPick={(choice) => choice.id !== "" && replace(entries.length, choice.id)}
      />
    </div>
  );
}
