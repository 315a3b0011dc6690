// The world's sprites as the draft has them: with its uploads, and without those that it deletes.

import { Sprite, Sprites } from "../../client/draw/sprites.js";
import type { Draft } from "../model/draft.js";
import { isSpritePath, uploadIn } from "../model/sprite-files.js";
import { stemOf } from "../model/templates.js";

export class DraftSprites extends Sprites {
  /** By name. A deleted one has an empty URL and no sprite. */
  private drafted = new Map<string, { url: string; sprite?: Sprite }>();

  constructor(draft: Draft) {
    super();
    draft.on("edit", () => this.follow(draft));
  }

  override find(...names: string[]): Sprite | undefined {
    for (const name of names) {
      const sprite = this.drafted.has(name) ? this.drafted.get(name)?.sprite : super.find(name);
      if (sprite) {
        return sprite;
      }
    }
    return undefined;
  }

  private follow(draft: Draft): void {
    const urls = new Map<string, string>();
    for (const { path, tree } of draft.edits.values()) {
      // A change of format deletes one file and makes another.
      if (isSpritePath(path) && !urls.get(stemOf(path))) {
        urls.set(stemOf(path), uploadIn(tree));
      }
    }
    const before = this.drafted;
    if (urls.size !== before.size || [...urls].some(([name, url]) => before.get(name)?.url !== url)) {
      const spriteOf = (name: string, url: string) =>
        before.get(name)?.url === url ? before.get(name)?.sprite : url === "" ? undefined : this.decode(name, url);
      this.drafted = new Map([...urls].map(([name, url]) => [name, { url, sprite: spriteOf(name, url) }]));
      this.emit("change", "");
    }
  }

  private decode(name: string, url: string): Sprite {
    const [sprite, image] = [new Sprite(), new Image()];
    image.onload = () => {
      sprite.setImage(image);
      this.emit("change", name);
    };
    image.src = url;
    return sprite;
  }
}
