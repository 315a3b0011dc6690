// Takes pictures from the designer's computer into the draft.

import { useRef, useState } from "preact/hooks";

import { Refusal } from "../model/draft.js";
import { MOST_SPRITE_BYTES, putSprite, sheetOfSprite, type Upload } from "../model/sprite-files.js";
import { stemOf } from "../model/templates.js";
import { messageOf } from "../shell/api.js";
import { Icon } from "../shell/icons.js";
import type { Studio } from "../shell/studio.js";
import { count } from "../shell/words.js";

const PNG_SIGNATURE = "\x89PNG\r\n\x1a\n";
const MEDIA_TYPES = { png: "image/png", svg: "image/svg+xml" };

/** Goes by what the file holds, and not by its name. */
async function readUpload(file: File): Promise<Upload> {
  if (file.size > MOST_SPRITE_BYTES) {
    const size = Math.ceil(file.size / 1024).toLocaleString("en");
    throw new Refusal(`${file.name} is ${size} KiB, and the limit for a sprite is 1,024 KiB.`);
  }
  const bytes = Array.from(new Uint8Array(await file.arrayBuffer()), (byte) => String.fromCharCode(byte)).join("");
  const format = bytes.startsWith(PNG_SIGNATURE) ? "png" : /<\0?s\0?v\0?g/.test(bytes) ? "svg" : undefined;
  if (!format) {
    throw new Refusal(`${file.name} is not a PNG or SVG image.`);
  }
  // As an image, an SVG runs no script and fetches nothing.
  const image = new Image();
  image.src = `data:${MEDIA_TYPES[format]};base64,${btoa(bytes)}`;
  await image.decode().catch(() => {
    const advice = format === "svg" ? ' It must be well-formed, with xmlns="http://www.w3.org/2000/svg".' : "";
    throw new Refusal(`${file.name} cannot be drawn as ${format.toUpperCase()}.${advice}`);
  });
  return { format, url: image.src };
}

interface SpriteUploadProps {
  studio: Studio;
  label: string;
  /** Without one, it takes several files, and each sprite has its file's name. */
  name?: string;
  onUploaded?: (name: string) => void;
}

export function SpriteUpload({ studio, label, name, onUploaded }: SpriteUploadProps) {
  const input = useRef<HTMLInputElement>(null);
  const [refusals, setRefusals] = useState<string[]>([]);
  const upload = async (files: File[]) => {
    const [stroke, refused] = [{}, [] as string[]];
    for (const file of files) {
      const its = name ?? stemOf(file.name);
      try {
        const picture = await readUpload(file);
        studio.draft.change("Upload sprite", (batch) => putSprite(batch, its, picture), stroke);
        if (sheetOfSprite(studio.draft, its) !== undefined) {
          studio.say(
            `${its} is a sheet, and keeps its frames. If this picture is not, say so in World, under Sprites.`,
            "bad",
          );
        }
        onUploaded?.(its);
      } catch (error) {
        refused.push(messageOf(error));
      }
    }
    setRefusals(refused);
    if (refused.length < files.length) {
      studio.say(`Added ${count(files.length - refused.length, "sprite")} to the draft.`);
    }
  };
  return (
    <div class="stack upload">
      <button type="button" title={name} onClick={() => input.current?.click()}>
        <Icon name="picture" />
        {label}
      </button>
      <input
        ref={input}
        type="file"
        hidden
        aria-label={label}
        accept=".png,.svg,image/png,image/svg+xml"
        multiple={name === undefined}
        onChange={({ currentTarget }) => {
          const files = [...(currentTarget.files ?? [])];
          currentTarget.value = ""; // So that the same file can be chosen again.
          void upload(files);
        }}
      />
      {refusals.map((refusal, index) => (
        <small key={index} class="problem error" role="alert">
          {refusal}
        </small>
      ))}
    </div>
  );
}
