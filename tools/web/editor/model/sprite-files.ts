// Sprites in the draft. Each file is a tree of one key, so that it is undone, stored and merged like any other.

import { Refusal, type Batch, type Draft, type Edit, type PublishedFile } from "./draft.js";
import { stemOf } from "./templates.js";
import { textOf, type Table } from "./tree.js";

export interface Upload {
  format: "png" | "svg";
  /** A data: URL. Unlike a blob: URL it has no origin, so an SVG's script could not reach the editor from it. */
  url: string;
}

export const MOST_SPRITE_BYTES = 1024 * 1024;
/** Of URLs. A draft is sent in one request, of at most 16 MiB. */
const MOST_DRAFTED_LENGTH = 12 * 1024 * 1024;

export function isSpritePath(path: string): boolean {
  return /^sprites\/.*\.(png|svg)$/i.test(path);
}

/** The editor does not hold the bytes of a published picture or sheet, so its version stands for them. */
export function publishedSprite(path: string, version: string): PublishedFile {
  return { path, version, tree: { picture: `The published picture, version ${version}` } };
}

/** The URL of an uploaded picture, or "". */
export function uploadIn(tree: Table | null | undefined): string {
  const picture = textOf(tree?.picture);
  return picture.startsWith("data:image/") ? picture : "";
}

/** An edit as the API takes it. */
export function asChange(edit: Edit): object {
  const { path, version, tree } = edit;
  if (!isSpritePath(path)) {
    return edit;
  }
  return tree ? { path, version, base64: uploadIn(tree).replace(/^[^,]*,/, "") } : { path, version, tree };
}

/** The paths of the sprites that there would be after publishing, by name. */
export function spritePaths(draft: Draft): Map<string, string> {
  return new Map(draft.trees().flatMap(([path]) => (isSpritePath(path) ? [[stemOf(path), path] as const] : [])));
}

/** The file that cuts a sprite into the frames of a sheet, if it has one. */
export function sheetOfSprite(draft: Draft, name: string): string | undefined {
  return draft
    .trees()
    .find(([path]) => path.startsWith("sprites/") && !isSpritePath(path) && stemOf(path) === name)?.[0];
}

/** Adds a sprite, or replaces the one of that name, whichever its format was. */
export function putSprite(batch: Batch, name: string, { format, url }: Upload): void {
  if (!/^[^.\s]/.test(name) || /[/\\\p{Cc}]|\s$/u.test(name) || new TextEncoder().encode(name).length > 128) {
    throw new Refusal(
      `"${name}" cannot name a sprite. A name has up to 128 bytes, no slash, and no dot or space at its start.`,
    );
  }
  const before = spritePaths(batch.draft).get(name);
  const others = [...batch.draft.edits.values()].filter(({ path }) => isSpritePath(path) && path !== before);
  if (others.reduce((sum, { tree }) => sum + uploadIn(tree).length, url.length) > MOST_DRAFTED_LENGTH) {
    throw new Refusal(`A draft holds 9 MiB of pictures, and ${name} does not fit. Publish, then upload the rest.`);
  }
  if (before !== undefined) {
    batch.set(before, [], undefined);
  }
  const kept = before?.toLowerCase().endsWith(format) ? before : before?.replace(/\w+$/, format);
  batch.set(kept ?? `sprites/${name}.${format}`, [], { picture: url });
}
