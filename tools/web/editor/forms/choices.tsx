// Choosing a definition by searching for it.

import { useMemo, useRef, useState } from "preact/hooks";

import { partsInScope, targetsIn } from "../model/play.js";
import type { Referent } from "../model/references.js";
import { titleOf } from "../model/things.js";
import { idOf, type Pointer } from "../model/tree.js";
import type { World } from "../model/world.js";
import { useKept, useWindowEvent } from "../shell/hooks.js";
import { Icon, type IconName } from "../shell/icons.js";
import { LongList } from "../shell/long-list.js";
import type { Studio } from "../shell/studio.js";
import { matches } from "../shell/words.js";
import { Picture } from "./pictures.js";

export interface Choice {
  referent: Referent;
  id: string;
  name: string;
}

const ICONS: Partial<Record<Referent, IconName>> = {
  loot: "dice",
  npc_list: "table",
  blueprint: "building",
  encounter: "target",
  ability: "bolt",
  effect: "hourglass",
  class: "shield",
  modifier: "spark",
  dialogue: "speech",
  quest: "scroll",
  shop: "coin",
  recipe: "pot",
};
const ROW_HEIGHT = 30;
const MENU = { width: 280, rows: 8 };
const collator = new Intl.Collator("en", { numeric: true });

function idsAndNames(world: World, referent: Referent, path: string, pointer: Pointer): { id: string; name: string }[] {
  switch (referent) {
    case "terrain":
      return world.catalog.terrains;
    case "script":
      return world.catalog.scripts.map((id) => ({ id, name: "" }));
    case "map":
    case "blueprint":
      return world.spaces.filter((space) => space.indoors === (referent === "blueprint"));
    case "room":
    case "door":
    case "spawner":
    case "building":
    case "waypoint":
      return world.sheets
        .filter((sheet) => referent === "building" || referent === "waypoint" || sheet.path === path)
        .flatMap((sheet) => sheet.things.filter((thing) => thing.kind === referent))
        .map((thing) => ({ id: idOf(thing.owner), name: titleOf(thing) }));
    case "dialogue_node":
    case "stage":
      return partsInScope(world, referent, path, pointer);
    case "place":
    case "station":
    case "reward_spawn": {
      const targets = targetsIn(world).filter((target) => target.referent === referent);
      return [...new Map(targets.map((target) => [target.id, target])).values()];
    }
    default:
      return world.templates(referent).map(({ id }) => ({ id, name: world.nameOf(referent, id) }));
  }
}

/** `path` is the file whose rooms and doors are meant, and `pointer` the place whose nodes or stages are. */
export function choicesOf(world: World, referent: Referent, path = "", pointer: Pointer = []): Choice[] {
  return idsAndNames(world, referent, path, pointer).map(({ id, name }) => ({ referent, id, name: name || id }));
}

/** By name, after an exact id and then those with a word that starts so. */
export function searched<Found extends Choice>(choices: Found[], query: string): Found[] {
  const found = choices.filter(({ id, name }) => matches(`${id} ${name}`, query));
  const start = ` ${query.toLowerCase()}`;
  const rank = ({ id, name }: Choice) =>
    id === query && query !== "" ? 0 : ` ${id} ${name}`.toLowerCase().includes(start) ? 1 : 2;
  return found.sort((a, b) => rank(a) - rank(b) || collator.compare(a.name, b.name));
}

/** The name of an item or mobile whose id does not give it away, as an imported "0x0eed" does not. */
export function hiddenName(world: World, referent: Referent, id: string): string {
  const name = referent === "item" || referent === "mobile" ? world.nameOf(referent, id) : "";
  return /^(0x|\d)/.test(id) ? name : "";
}

export function ChoicePicture({ studio, choice: { referent, id } }: { studio: Studio; choice: Choice }) {
  if (referent === "item" || referent === "mobile" || referent === "terrain") {
    return <Picture studio={studio} of={referent} id={id} />;
  }
  const icon = ICONS[referent];
  return icon ? (
    <span class="picture symbol">
      <Icon name={icon} />
    </span>
  ) : null;
}

interface OptionProps {
  studio: Studio;
  choice: Choice;
  selected: boolean;
  onPick: () => void;
}

export function Option({ studio, choice, selected, onPick }: OptionProps) {
  return (
    <div
      class="option"
      role="option"
      aria-selected={selected}
      onMouseDown={(event) => event.preventDefault()}
      onClick={onPick}
    >
      <ChoicePicture studio={studio} choice={choice} />
      <span class="clip">{choice.name}</span>
      <small class="clip">{choice.name === choice.id ? "" : choice.id}</small>
    </div>
  );
}

/** The index that an arrow key leads to, or undefined for another key. */
export function stepped(event: KeyboardEvent, index: number, length: number): number | undefined {
  if (event.key !== "ArrowDown" && event.key !== "ArrowUp") {
    return undefined;
  }
  event.preventDefault();
  return Math.min(Math.max(index + (event.key === "ArrowDown" ? 1 : -1), 0), length - 1);
}

interface ChoiceListProps {
  studio: Studio;
  choices: Choice[];
  label: string;
  isPicked: (choice: Choice) => boolean;
  onPick: (choice: Choice) => void;
}

/** A list that is always open, under its search field. */
export function ChoiceList({ studio, choices, label, isPicked, onPick }: ChoiceListProps) {
  const [query, setQuery] = useKept(`${studio.key} search ${label}`, "");
  const found = useMemo(() => searched(choices, query.trim()), [choices, query]);
  const current = found.findIndex(isPicked);
  const press = (event: KeyboardEvent) => {
    const next = found[stepped(event, current, found.length) ?? (event.key === "Enter" ? Math.max(current, 0) : -1)];
    if (next) {
      onPick(next);
    }
  };
  return (
    <div class="choice-list">
      <input
        type="search"
        aria-label={`Search ${label}`}
        placeholder={`Search ${choices.length.toLocaleString("en")} ${label}`}
        value={query}
        onInput={(event) => setQuery(event.currentTarget.value)}
        onKeyDown={press}
      />
      {found.length === 0 && <p class="empty">None found.</p>}
      <LongList
        rows={found}
        rowHeight={ROW_HEIGHT}
        label={label}
        current={current}
        render={(choice, index) => (
          <Option
            key={index}
            studio={studio}
            choice={choice}
            selected={index === current}
            onPick={() => onPick(choice)}
          />
        )}
      />
    </div>
  );
}

interface PickerProps {
  studio: Studio;
  /** What can be chosen. What is typed in and not found is taken to be of the first. */
  referents: [Referent, ...Referent[]];
  path: string;
  pointer?: Pointer;
  value: string;
  label: string;
  id?: string;
  placeholder?: string;
  /** The choice's id is empty when the field is cleared. */
  onPick: (choice: Choice) => void;
}

function menuPlace(field: DOMRect, rows: number) {
  const height = Math.min(rows, MENU.rows) * ROW_HEIGHT + 10;
  const width = Math.max(field.width, MENU.width);
  const top = field.bottom + height > innerHeight ? field.top - height - 2 : field.bottom + 2;
  return { top, left: Math.max(Math.min(field.left, innerWidth - width - 8), 0), width, height };
}

/** A field for one id, with a menu that narrows as it is typed. */
export function Picker({ studio, referents, path, pointer, value, label, id, placeholder, onPick }: PickerProps) {
  const field = useRef<HTMLInputElement>(null);
  const [menu, setMenu] = useState<{ typed?: string; index: number }>();
  const typed = menu?.typed?.trim();
  const all = menu ? referents.flatMap((referent) => choicesOf(studio.world, referent, path, pointer)) : [];
  const found = searched(all, typed ?? "");
  const asTyped = (text: string): Choice => ({ referent: referents[0], id: text, name: text });
  const pick = (choice: Choice | undefined) => {
    setMenu(undefined);
    if (choice) {
      onPick(choice);
    }
  };
  const exact = () => (typed === undefined ? undefined : (all.find((choice) => choice.id === typed) ?? asTyped(typed)));
  /** What Enter, Tab or a click elsewhere takes. */
  const meant = () => found[menu?.index ?? -1] ?? exact();
  const press = (event: KeyboardEvent) => {
    const index = stepped(event, menu?.index ?? -1, menu ? found.length : 0);
    if (index !== undefined) {
      setMenu({ ...menu, index });
    } else if (menu && (event.key === "Enter" || event.key === "Escape")) {
      event.preventDefault();
      pick(event.key === "Enter" ? meant() : undefined);
    }
  };
  useWindowEvent("resize", () => setMenu(undefined));

  return (
    <div class="picker">
      {value !== "" && <ChoicePicture studio={studio} choice={asTyped(value)} />}
      <input
        ref={field}
        id={id}
        role="combobox"
        aria-label={label}
        aria-expanded={menu !== undefined}
        autocomplete="off"
        spellcheck={false}
        placeholder={placeholder}
        value={menu?.typed ?? value}
        onFocus={(event) => event.currentTarget.select()}
        onClick={() => setMenu(menu ?? { index: -1 })}
        onInput={({ currentTarget: { value: text } }) => setMenu({ typed: text, index: text.trim() === "" ? -1 : 0 })}
        onKeyDown={press}
        onBlur={() => document.activeElement !== field.current && pick(meant())}
      />
      {!menu && <small class="clip">{hiddenName(studio.world, referents[0], value)}</small>}
      {menu && field.current && found.length > 0 && (
        <div
          class="menu"
          style={menuPlace(field.current.getBoundingClientRect(), found.length)}
          onMouseDown={(event) => event.preventDefault()}
        >
          <LongList
            rows={found}
            rowHeight={ROW_HEIGHT}
            label="Choices"
            current={menu.index}
            render={(choice, index) => (
              <Option
                key={index}
                studio={studio}
                choice={choice}
                selected={index === menu.index}
                onPick={() => pick(choice)}
              />
            )}
          />
        </div>
      )}
    </div>
  );
}
