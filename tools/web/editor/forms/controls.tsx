// The control for one value, chosen by its schema and by what the file holds now.

import { referentAt, type Referent } from "../model/references.js";
import type { Shape } from "../model/schema.js";
import { isPlayFile } from "../model/templates.js";
import { flagOf, isTable, listOf, textOf, type Json, type Pointer, type Value } from "../model/tree.js";
import { IconButton } from "../shell/icons.js";
import type { Studio } from "../shell/studio.js";
import { ChoicePicture, hiddenName, Picker } from "./choices.js";
import { TextInput } from "./text-input.js";

export interface ControlProps {
  studio: Studio;
  path: string;
  pointer: Pointer;
  shape: Shape;
  label: string;
  id?: string;
  value: Value;
  /** What holds when the key is left out: inherited, or the default. */
  fallback?: Value;
  required?: boolean;
  disabled?: boolean;
  patient?: boolean;
  /** Undefined leaves the key out. */
  set: (value: Value) => void;
}

const LONG_TEXTS = new Set<unknown>(["description", "message"]);
const SPEECHES = new Set<unknown>(["text", "thanks", "says"]);
const COLOUR = "^#[0-9a-fA-F]{6}$";
const DECIMAL = /^[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?$/i;

function shown(value: Value): string {
  return typeof value === "string" ? value : value === undefined || value === null ? "" : JSON.stringify(value);
}

function numberProblem(text: string, shape: Shape): string | undefined {
  const [number, least, most] = [Number(text), shape.rule("minimum"), shape.rule("maximum")];
  if (!DECIMAL.test(text) || !Number.isFinite(number)) {
    return "Give a number, with a point for decimals.";
  }
  if (!shape.types.includes("number") && !Number.isInteger(number)) {
    return "Give a whole number.";
  }
  if (Math.abs(number) > Number.MAX_SAFE_INTEGER) {
    return "This has too many digits to keep exactly.";
  }
  if (typeof least === "number" && number < least) {
    return `The least is ${least.toLocaleString("en")}.`;
  }
  return typeof most === "number" && number > most ? `The most is ${most.toLocaleString("en")}.` : undefined;
}

function patternProblem(text: string, shape: Shape): string | undefined {
  const pattern = shape.types.length === 1 ? textOf(shape.rule("pattern")) : "";
  if (new RegExp(pattern, "u").test(text)) {
    return undefined;
  }
  return pattern === COLOUR ? "Give a colour such as #7fb35a." : `This does not fit. ${shape.description}`;
}

/** Text, a number, or either: dice and ranges are numbers when they can be. */
function Scalar({ shape, path, pointer, label, id, value, fallback, required, disabled, patient, set }: ControlProps) {
  const { types } = shape;
  const accept = (typed: string) => {
    const text = typed.trim();
    if (text === "") {
      if (!required) {
        set(undefined);
      }
      return required ? "This is required." : undefined;
    }
    if (types.length > 0 && !types.includes("string")) {
      const problem = numberProblem(text, shape);
      if (problem === undefined) {
        set(Number(text));
      }
      return problem;
    }
    const mismatch = patternProblem(typed, shape);
    if (mismatch !== undefined) {
      return mismatch;
    }
    const numeric =
      types.length === 0 || types.includes("number") || (types.includes("integer") && !text.includes("."));
    const flag = types.length === 0 && (text === "true" || text === "false");
    set(flag ? text === "true" : numeric && DECIMAL.test(text) && String(Number(text)) === text ? Number(text) : typed);
    return undefined;
  };
  const isProse =
    types.includes("string") &&
    pointer.some((step) => LONG_TEXTS.has(step)) &&
    pointer.at(-1) !== "mood" &&
    !pointer.includes("conditions");
  const isSignText = pointer.at(-1) === "text" && (pointer[0] === "objects" || pointer[0] === "triggers");
  const isSpeech = isPlayFile(path) && SPEECHES.has(pointer.at(-1)) && types.includes("string");
  const rows = isProse || isSpeech || isSignText || shown(value).includes("\n") ? 2 : undefined;
  return (
    <TextInput {...{ id, label, accept, rows, disabled, patient }} value={shown(value)} placeholder={shown(fallback)} />
  );
}

function Colour(props: ControlProps) {
  const { label, value, fallback, set } = props;
  return (
    <div class="colour">
      <input
        type="color"
        aria-label={`Pick ${label}`}
        value={textOf(value ?? fallback) || "#000000"}
        onChange={(event) => set(event.currentTarget.value)}
      />
      <Scalar {...props} />
    </div>
  );
}

/** A list of numbers, on one line. */
function Numbers({ id, label, shape, value, set }: ControlProps) {
  const accept = (text: string) => {
    const words = text.split(/,?\s+|,$/).filter((word) => word !== "");
    const wrong = words.find((word) => numberProblem(word, shape.inner(0)) !== undefined);
    if (wrong === undefined) {
      set(words.length > 0 ? words.map(Number) : undefined);
    }
    return wrong && `${wrong}: ${numberProblem(wrong, shape.inner(0)) ?? ""} Put a space between numbers.`;
  };
  return <TextInput {...{ id, label, accept }} patient value={listOf(value).map(shown).join(", ")} />;
}

function Flag({ id, label, value, fallback, disabled, set }: ControlProps) {
  return (
    <input
      type="checkbox"
      {...{ id, disabled }}
      aria-label={label}
      checked={flagOf(value ?? fallback)}
      onChange={(event) => set(event.currentTarget.checked)}
    />
  );
}

function OneOf({ id, label, shape, value, fallback, required, set }: ControlProps) {
  const known = shape.options;
  const options = value === undefined || known.includes(value) ? known : [...known, value];
  return (
    <select
      id={id}
      aria-label={label}
      value={value === undefined ? -1 : options.indexOf(value)}
      onChange={(event) => set(options[Number(event.currentTarget.value)])}
    >
      {(!required || value === undefined) && (
        <option value={-1}>{fallback === undefined ? "" : `${shown(fallback)} (default)`}</option>
      )}
      {options.map((option, index) => (
        <option key={index} value={index}>
          {shown(option)}
        </option>
      ))}
    </select>
  );
}

function Reference({
  studio,
  path,
  pointer,
  id,
  label,
  value,
  fallback,
  required,
  set,
  referent,
}: ControlProps & { referent: Referent }) {
  return (
    <Picker
      {...{ studio, path, pointer, id, label }}
      referents={[referent]}
      value={textOf(value)}
      placeholder={shown(fallback) || "none"}
      onPick={(choice) => (choice.id !== "" || !required) && set(choice.id || undefined)}
    />
  );
}

/** A list of ids or words. */
function Chips({
  studio,
  path,
  pointer,
  id,
  label,
  value,
  fallback,
  required,
  set,
  referent,
}: ControlProps & { referent?: Referent }) {
  const entries = listOf(value);
  const append = (entry: string): undefined => {
    if (entry !== "") {
      // A list of its own replaces the inherited one, so it starts as a copy.
      set([...listOf(value ?? fallback), entry]);
    }
  };
  const nameOf = (entry: string) => (referent ? hiddenName(studio.world, referent, entry) : "") || entry;
  const drop = (index: number) => {
    const rest = entries.filter((_, other) => other !== index);
    set(rest.length > 0 || required ? rest : undefined);
  };
  const inherited = value === undefined ? listOf(fallback).map(textOf).join(", ") : "";
  return (
    <div class="chips">
      {entries.map((entry, index) => (
        <span key={index} class="chip">
          {referent && <ChoicePicture studio={studio} choice={{ referent, id: textOf(entry), name: "" }} />}
          <span class="clip" title={textOf(entry)}>
            {nameOf(textOf(entry))}
          </span>
          <IconButton
            icon="close"
            label={`Remove ${textOf(entry)}`}
            action={`remove ${textOf(entry)}`}
            onClick={() => drop(index)}
          />
        </span>
      ))}
      {referent ? (
        <Picker
          {...{ studio, path, pointer, id, label }}
          referents={[referent]}
          value=""
          placeholder={inherited || "Add…"}
          onPick={(choice) => append(choice.id)}
        />
      ) : (
        <TextInput
          {...{ id, label }}
          patient
          value=""
          placeholder={inherited || "Add…"}
          accept={(text) => append(text.trim())}
        />
      )}
    </div>
  );
}

/** For what has no better control, so that nothing is out of reach. */
export function AsJson({ id, label, value, fallback, set }: ControlProps) {
  const accept = (text: string) => {
    let parsed: Value;
    try {
      parsed = text.trim() === "" ? undefined : (JSON.parse(text) as Json);
    } catch {
      return 'Write JSON, such as {"key": 1} or ["a", "b"].';
    }
    set(parsed ?? undefined);
    return undefined;
  };
  const text = value === undefined ? "" : JSON.stringify(value, undefined, 1);
  const rows = Math.min(Math.max(text.split("\n").length, 2), 8);
  return (
    <TextInput {...{ id, label, accept, rows }} code patient value={text} placeholder={shown(fallback) || "JSON"} />
  );
}

function isScalar(value: Value): boolean {
  return !isTable(value) && !Array.isArray(value);
}

export function Control(props: ControlProps) {
  const { shape, path, pointer, value } = props;
  const { types } = shape;
  const referent = referentAt(path, pointer);
  const scalarAllowed = types.length === 0 || types.some((type) => type !== "array" && type !== "object");
  // What takes one reference or a list, as a required class does, is edited as a list.
  if (referent && scalarAllowed && types.includes("array") && isScalar(value)) {
    return <Chips {...props} referent={referent} value={value === undefined ? undefined : [value]} />;
  }
  if (Array.isArray(value) || (value === undefined && !scalarAllowed && types.includes("array"))) {
    const entry = shape.inner(0).types;
    if (entry.length === 1 && (entry[0] === "integer" || entry[0] === "number") && !referent) {
      return <Numbers {...props} />;
    }
    const words = (entry.includes("string") || referent !== undefined) && listOf(value).every(isScalar);
    return words ? <Chips {...props} referent={referent} /> : <AsJson {...props} />;
  }
  if (!isScalar(value) || !scalarAllowed) {
    return <AsJson {...props} />;
  }
  if (shape.options.length > 0 && !types.includes("object")) {
    return <OneOf {...props} />;
  }
  if (types.length === 1 && types[0] === "boolean") {
    return <Flag {...props} />;
  }
  if (shape.rule("pattern") === COLOUR) {
    return <Colour {...props} />;
  }
  return referent ? <Reference {...props} referent={referent} /> : <Scalar {...props} />;
}
