// A sprite as it is and as it would be.

import { uploadIn } from "../model/sprite-files.js";
import { stemOf } from "../model/templates.js";
import type { Studio } from "../shell/studio.js";

export function SpriteDiff({ studio: { draft }, path }: { studio: Studio; path: string }) {
  const version = draft.published.get(path)?.version;
  const before = version && `sprites/${encodeURIComponent(stemOf(path))}?version=${version}`;
  const after = uploadIn(draft.tree(path));
  const drafted = draft.edits.has(path);
  const figure = (caption: string, url: string) => (
    <figure>
      <img class="sprite" src={url} alt={`${stemOf(path)}, ${caption.toLowerCase()}`} />
      <figcaption class="faint">{caption}</figcaption>
    </figure>
  );
  return (
    <section class="diff" aria-label={path}>
      <header class="row">
        <code class="clip">{path}</code>
        <span class="badge">{!before ? "new" : after ? "replaced" : drafted ? "deleted" : "moved"}</span>
        <span class="spacer" />
        {drafted ? (
          <button type="button" class="quiet" data-action={`discard ${path}`} onClick={() => draft.discard([path])}>
            Discard
          </button>
        ) : (
          <small>Follows a rename</small>
        )}
      </header>
      <div class="versions">
        {before && figure("Before", before)}
        {after && figure("After", after)}
      </div>
    </section>
  );
}
