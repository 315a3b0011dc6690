// One stack in a list, as the pack and containers show it.

import type { Stack } from "@wildkeep/sdk";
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

interface StackRowProps {
  stack: Stack;
  sprites: Sprites;
  verb: "Drop" | "Take" | "Put" | "Give";
  onMove: (quantity: number) => void;
  onUse?: (() => void) | undefined;
  onWear?: (() => void) | undefined;
}

export function StackRow({ stack, sprites, verb, onMove, onUse, onWear }: StackRowProps) {
  /** How many to move, while the player is choosing. */
  const [amount, setAmount] = useState<string>();
  const field = useRef<HTMLInputElement>(null);
  const choosing = amount !== undefined;
  useLayoutEffect(() => {
    field.current?.focus();
    field.current?.select();
  }, [choosing]);

  const submit = (event: Event) => {
    event.preventDefault();
    if (stack.quantity > 1 && !choosing) {
      setAmount(String(stack.quantity));
    } else {
      onMove(Number(amount ?? 1));
      setAmount(undefined);
    }
  };

  return (
    <li>
      <form onSubmit={submit}>
        <Icon template={stack.template_id} sprites={sprites} />
        <span class="name">
          {stack.display_name}
          {(stack.bonuses ?? stack.props) && <small>{stack.bonuses ?? describeProps(stack.props)}</small>}
        </span>
        {choosing && (
          <input
            ref={field}
            type="number"
            aria-label="How many"
            required
            min={1}
            max={stack.quantity}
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
          <button type="button" aria-label={`Use ${stack.display_name}`} onClick={onUse}>
            Use
          </button>
        )}
        {onWear && !choosing && (
          <button type="button" aria-label={`Wear ${stack.display_name}`} aria-pressed={stack.worn} onClick={onWear}>
            {stack.worn ? "Worn" : "Wear"}
          </button>
        )}
        <button class={choosing ? "primary" : ""} aria-label={`${verb} ${stack.display_name}`}>
          {verb}
        </button>
      </form>
    </li>
  );
}
