// A list of stacks, for every panel that lists items.

import type { Stack } from "@wildkeep/sdk";
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";

import { penFor } from "../draw/paint.js";
import { itemSpriteNames, type Sprites } from "../draw/sprites.js";
import { drawSack, SACK_SIZE } from "../draw/stand-ins.js";
import { describeProps } from "../play/words.js";

const ICON_PIXELS = 30;

function Icon({ template, sprites }: { template: string; sprites: Sprites }) {
  const canvas = useRef<HTMLCanvasElement>(null);
  useLayoutEffect(() => {
    const draw = () => {
      if (!canvas.current) {
        return;
      }
      const scale = Math.round(ICON_PIXELS * devicePixelRatio);
      canvas.current.width = canvas.current.height = scale;
      const pen = penFor(canvas.current);
      const sprite = sprites.find(...itemSpriteNames(template));
      pen.scale(scale, scale);
      if (sprite) {
        const { width, height } = sprite.fit(1, 1);
        sprite.draw(pen, [(1 - width) / 2, (1 - height) / 2, width, height], scale);
      } else {
        pen.transform(0.9 / SACK_SIZE.width, 0, 0, 0.9 / SACK_SIZE.height, 0.5, 0.95);
        drawSack(pen, template);
      }
    };
    draw();
    return sprites.on("change", draw);
  }, [template, sprites]);
  return <canvas ref={canvas} class="icon" aria-hidden="true" />;
}

/** A ware or a recipe has no stack's number, so its own id stands in. */
type RowId = number | string;

interface StackRowProps {
  stack: Omit<Stack, "id"> & { id: RowId };
  sprites: Sprites;
  /** Of the button that calls `onMove`. Without it the row has no such button. */
  verb: string | undefined;
  /** The other end of the move, so that a press meant for one player or container never reaches another. */
  other?: RowId;
  /** Moves the whole stack without asking how many. */
  whole?: boolean;
  /** For what is bought or made: the most that can be had. The amount then starts at 1. */
  most?: number;
  /** Small print, such as a price. It is given the amount while the player is choosing one. */
  note?: (amount?: number) => string;
  onMove: (quantity: number) => void;
  onUse?: (() => void) | undefined;
  onWear?: (() => void) | undefined;
  onOpen?: (() => void) | undefined;
}

export function StackRow(props: StackRowProps) {
  const { stack, sprites, verb, other = "", whole, most = stack.quantity, note, onMove, onUse, onWear, onOpen } = props;
  /** How many to move, while the player is choosing. */
  const [amount, setAmount] = useState<string>();
  const field = useRef<HTMLInputElement>(null);
  const choosing = amount !== undefined;
  useLayoutEffect(() => {
    field.current?.focus();
    field.current?.select();
  }, [choosing]);

  const detail = stack.bonuses ?? describeProps(stack.props);
  const smallPrint = note?.(Number(amount) > 0 ? Number(amount) : undefined);
  const asks = most > 1 && !choosing && !whole;
  const submit = (event: Event) => {
    event.preventDefault();
    if (asks) {
      setAmount(String(stack.quantity));
    } else {
      onMove(Number(amount ?? stack.quantity));
      setAmount(undefined);
    }
  };

  return (
    <form onSubmit={submit}>
      <Icon template={stack.template_id} sprites={sprites} />
      <span class="name">
        {stack.display_name}
        {detail !== "" && <small>{detail}</small>}
        {smallPrint && <small class="note">{smallPrint}</small>}
        {stack.requires && <small class="requires">Needs {stack.requires}</small>}
      </span>
      {choosing && (
        <input
          ref={field}
          type="number"
          aria-label="How many"
          required
          min={1}
          max={most}
          value={amount}
          onInput={(event) => setAmount(event.currentTarget.value)}
        />
      )}
      {stack.quantity > 1 && (
        <span class="quantity">
          {choosing ? "of " : "×"}
          {stack.quantity}
        </span>
      )}
      {onUse && !choosing && (
        <button type="button" data-action={`use ${stack.id}`} aria-label={`Use ${stack.display_name}`} onClick={onUse}>
          Use
        </button>
      )}
      {onWear && !choosing && (
        <button
          type="button"
          data-action={`${stack.worn ? "take off" : "wear"} ${stack.id}`}
          aria-label={`Wear ${stack.display_name}`}
          aria-pressed={stack.worn}
          onClick={onWear}
        >
          {stack.worn ? "Worn" : "Wear"}
        </button>
      )}
      {onOpen && !choosing && (
        <button
          type="button"
          data-action={`open ${stack.id}`}
          aria-label={`Open ${stack.display_name}`}
          onClick={onOpen}
        >
          Open
        </button>
      )}
      {verb !== undefined && (
        <button
          disabled={most === 0}
          class={choosing ? "primary" : ""}
          data-action={`${asks ? "ask" : "do"} ${verb} ${stack.id} ${other}`}
          aria-label={`${verb} ${stack.display_name}`}
        >
          {verb}
        </button>
      )}
    </form>
  );
}

interface StackListProps<Row> {
  stacks: readonly Row[];
  children: (stack: Row) => ComponentChildren;
}

/** While the mouse is over it no row moves: one that goes leaves a gap, and one that comes is added at the end. */
export function StackList<Row extends { id: RowId }>({ stacks, children }: StackListProps<Row>) {
  const list = useRef<HTMLUListElement>(null);
  const [pointedAt, setPointedAt] = useState(false);
  /** Each row's height by its stack's id, in the order last drawn. */
  const drawn = useRef(new Map<RowId, number>());
  const byId = new Map<RowId, Row>(stacks.map((stack) => [stack.id, stack]));
  const ids = [...new Set([...(pointedAt ? drawn.current.keys() : []), ...byId.keys()])];
  useLayoutEffect(() => {
    const rows = list.current?.children;
    drawn.current = new Map(ids.map((id, index) => [id, rows?.[index]?.getBoundingClientRect().height ?? 0]));
  });
  return (
    <ul
      ref={list}
      class="stacks"
      onPointerEnter={({ pointerType }) => setPointedAt(pointerType === "mouse")}
      onPointerLeave={() => setPointedAt(false)}
    >
      {ids.map((id) => {
        const stack = byId.get(id);
        return stack ? (
          <li key={id}>{children(stack)}</li>
        ) : (
          <li key={id} aria-hidden="true" style={{ height: drawn.current.get(id) }} />
        );
      })}
    </ul>
  );
}
