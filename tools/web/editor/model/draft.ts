// The files as they are published, the edits that are not yet, and the way back through them.

import { Emitter } from "@wildkeep/sdk";

import { equal, isTable, listOf, valueAt, withValue, type Json, type Pointer, type Table, type Value } from "./tree.js";

export interface PublishedFile {
  path: string;
  version: string;
  /** Null if it does not parse, and then `error` says why. */
  tree: Table | null;
  error?: string;
}

export interface Edit {
  path: string;
  /** What was edited. Both are null for a new file. */
  version: string | null;
  base: Table | null;
  /** Null deletes the file. */
  tree: Table | null;
  /** The published file that a new one was moved from, whose comments it keeps. */
  from?: string;
}

export type TreeChange = Pick<Edit, "path" | "tree" | "from">;

export type Choice = "yours" | "theirs" | "both";

/** What two people both changed, and differently. Null is what one of them deleted. */
export interface Clash {
  path: string;
  /** Like a pointer, with an entry's id in place of its index if it has one. */
  trail: Pointer;
  yours: Json;
  theirs: Json;
  /** Whether each added an entry under the same id, so that both can stay if yours takes another. */
  separable: boolean;
}

/** A draft as the server takes it for a question: the edits, and the files that they were made on. */
export interface Question {
  changes: Edit[];
  seen: { path: string; version: string; tree?: Table | null }[];
}

/** Has the server join the draft with the files as they are now. `choices` settle the clashes in their order. */
export type Merge = (question: Question & { choices: Choice[] }) => Promise<{
  changes: TreeChange[];
  clashes: Clash[];
  notes: string[];
  /** The new path by the old, of each sprite whose subject gets another id. */
  moves: Record<string, string>;
  versions: Record<string, string>;
}>;

type Edits = ReadonlyMap<string, Edit>;
type Files = ReadonlyMap<string, PublishedFile>;

interface Step {
  label: string;
  edits: Edits;
  published: Files;
  /** Changes in a row with the same stroke are one step. */
  stroke?: unknown;
}

interface Rebased {
  edits: Edits;
  clashes: Clash[];
  notes: string[];
}

const MOST_STEPS = 500;

/** Of a file that the server merged as it published it, until it is fetched again. */
export const UNKNOWN_VERSION = "merged";

/** The server merges these. Any other file, such as a picture, is kept or replaced whole. */
export function isDataFile(path: string): boolean {
  return /\.(toml|ya?ml|json)$/i.test(path) && !path.startsWith("sprites/");
}

function withoutExtension(path: string): string {
  return path.replace(/\.\w+$/, "");
}

function haveSameVersions(a: Files, b: Files): boolean {
  return a.size === b.size && [...a].every(([path, { version }]) => b.get(path)?.version === version);
}

function blank(files: Files, path: string): Edit {
  const { version = null, tree = null } = files.get(path) ?? {};
  return { path, version, base: tree, tree };
}

/** Thrown by an edit that cannot be made, with the reason for the designer. The draft stays as it was. */
export class Refusal extends Error {}

/** The files as one change sees and leaves them. */
export class Batch {
  readonly trees = new Map<string, Table | undefined>();
  /** The old path of each moved file, by its new one. */
  readonly origins = new Map<string, string>();

  constructor(readonly draft: Draft) {}

  get(path: string, pointer: Pointer = []): Value {
    return valueAt(this.trees.has(path) ? this.trees.get(path) : this.draft.tree(path), pointer);
  }

  /** Undefined removes the value; with an empty pointer, the file. */
  set(path: string, pointer: Pointer, value: Value): void {
    const { error } = this.draft.published.get(path) ?? {};
    if (error !== undefined) {
      throw new Refusal(`${path} cannot be edited until it is mended on the server: ${error}`);
    }
    const tree = withValue(this.get(path), pointer, value);
    this.trees.set(path, isTable(tree) ? tree : undefined);
  }

  /** Takes whole files as the server has worked them out. */
  apply(changes: TreeChange[]): void {
    for (const { path, tree, from } of changes) {
      if (from !== undefined && this.draft.tree(path)) {
        throw new Refusal(`${from} cannot be moved to ${path}, which exists.`);
      }
      this.set(path, [], tree ?? undefined);
      if (from !== undefined) {
        this.origins.set(path, this.draft.edits.get(from)?.from ?? from);
      }
    }
  }

  /** Adds to a list, and tells where the entry is. */
  append(path: string, list: Pointer, entry: Json): Pointer {
    const pointer = [...list, listOf(this.get(path, list)).length];
    this.set(path, pointer, entry);
    return pointer;
  }

  /** Removes from a list. A list or a file that only the draft made goes with its last entry. */
  remove(path: string, pointer: Pointer): void {
    this.set(path, pointer, undefined);
    const list = pointer.slice(0, -1);
    const published = this.draft.published.get(path)?.tree;
    if (equal(this.get(path, list), []) && valueAt(published, list) === undefined) {
      this.set(path, list, undefined);
    }
    if (!published && equal(this.get(path), {})) {
      this.set(path, [], undefined);
    }
  }
}

/** `edit` fires when the edits change, and `change` when anything does. */
export class Draft extends Emitter<{ change: undefined; edit: undefined }> {
  /**
   * The files that the edits were made on. Others' changes come in only together with a merge of the whole draft, so
   * that an id never comes to name something else under the designer's hands.
   */
  published: Files = new Map();
  edits: Edits = new Map();
  /** The edited files into which someone else's changes have been merged. */
  readonly merged = new Set<string>();
  /** What those merges had to tell. */
  notes: string[] = [];
  /** The files as the server last had them. */
  private latest: Files = this.published;
  private past: Step[] = [];
  private future: Step[] = [];
  private readonly clashes = new WeakMap<Edits, { against: Files; found: Clash[] }>();

  /** Whether others' changes have yet to be merged, and no conflict is known to stand in the way. */
  get isBehind(): boolean {
    return this.published !== this.latest && this.conflicts().length === 0;
  }

  get undoLabel(): string | undefined {
    return this.past.at(-1)?.label;
  }

  get redoLabel(): string | undefined {
    return this.future.at(-1)?.label;
  }

  tree(path: string): Table | undefined {
    return (this.edits.get(path) ?? this.published.get(path))?.tree ?? undefined;
  }

  /** Every file that there would be after publishing. */
  trees(): [path: string, tree: Table][] {
    const paths = new Set([...this.published.keys(), ...this.edits.keys()]);
    return [...paths].flatMap((path): [string, Table][] => {
      const tree = this.tree(path);
      return tree ? [[path, tree]] : [];
    });
  }

  /** Makes all of a change or, if `work` throws, none of it. */
  change<Result>(label: string, work: (batch: Batch) => Result, stroke?: unknown): Result {
    const batch = new Batch(this);
    const result = work(batch);
    const changed = [...batch.trees].filter(([path, tree]) => !equal(tree, this.tree(path)));
    if (changed.length > 0) {
      const edits = new Map(this.edits);
      for (const [path, tree = null] of changed) {
        const from = batch.origins.get(path);
        edits.set(path, { ...(edits.get(path) ?? blank(this.published, path)), tree, ...(from && { from }) });
      }
      this.step(label, edits, this.published, stroke);
    }
    return result;
  }

  discard(paths: string[]): void {
    this.step("Discard", new Map([...this.edits].filter(([path]) => !paths.includes(path))), this.published);
  }

  /** Takes back the last step if it was made with this stroke, and leaves nothing to redo. */
  abandon(stroke: object): void {
    if (this.past.at(-1)?.stroke === stroke) {
      this.travel(this.past, []);
    }
  }

  undo(): void {
    this.travel(this.past, this.future);
  }

  redo(): void {
    this.travel(this.future, this.past);
  }

  /** Takes the server's files as they are now. */
  receive(files: PublishedFile[]): void {
    const latest = new Map(files.map((file) => [file.path, file]));
    this.latest = haveSameVersions(latest, this.latest) ? this.latest : latest;
    this.become(this.edits, this.published);
  }

  question(): Question {
    const seen = [...this.published.values()]
      .filter(({ path }) => isDataFile(path))
      .map(({ path, version, tree }) => ({
        path,
        version,
        ...((this.latest.get(path)?.version !== version || version === UNKNOWN_VERSION) && { tree }),
      }));
    return { changes: [...this.edits.values()], seen };
  }

  /** Carries the edits over to the files as they were last received, unless they clash or have changed again. */
  async catchUp(merge: Merge): Promise<void> {
    while (this.isBehind) {
      const { edits, latest } = this;
      const rebased = await this.rebase(merge, []);
      if (this.edits !== edits || this.latest !== latest) {
        continue; // The answer is out of date.
      }
      if (!rebased) {
        return;
      }
      if (rebased.clashes.length > 0) {
        this.clashes.set(edits, { against: latest, found: rebased.clashes });
        this.emit("change", undefined);
      } else {
        this.noteMerge(rebased);
        this.become(rebased.edits, latest);
      }
    }
  }

  /** Takes edits that were stored, with the files that they were made on, in place of these and their history. */
  adopt(edits: Edit[], files: Iterable<PublishedFile> = this.latest.values()): void {
    const published = new Map([...files].map((file) => [file.path, file]));
    for (const { path, version, base: tree } of edits) {
      if (version === null) {
        published.delete(path);
      } else if (published.get(path)?.version !== version) {
        published.set(path, { path, version, tree });
      }
    }
    [this.past, this.future] = [[], []];
    this.become(new Map(edits.map((edit) => [edit.path, edit])), published);
  }

  /** After a publish. `versions` has those of the files whose bytes changed. */
  settle(sent: Edit[], versions: ReadonlyMap<string, string | null>): void {
    const [published, edits] = [new Map(this.published), new Map(this.edits)];
    for (const { path, version: before, tree } of sent) {
      const version = versions.get(path) ?? before;
      const since = edits.get(path);
      if (tree && version !== null) {
        published.set(path, { path, version, tree });
      } else {
        published.delete(path);
      }
      if (since) {
        edits.set(path, { path, version: tree && version, base: tree, tree: since.tree });
      }
    }
    this.latest = published;
    this.merged.clear();
    this.notes = [];
    this.adopt([...edits.values()]);
  }

  conflicts(): Clash[] {
    const known = this.clashes.get(this.edits);
    return known?.against === this.latest && this.published !== this.latest ? known.found : [];
  }

  /** Settles every conflict, and tells whether it could. Undo brings back what was given up. */
  async resolve(merge: Merge, choose: (clash: Clash) => Choice): Promise<boolean> {
    const { edits, latest } = this;
    const rebased = await this.rebase(merge, this.conflicts().map(choose));
    if (!rebased || this.edits !== edits || this.latest !== latest) {
      return false;
    }
    this.noteMerge(rebased);
    this.step("Settle conflicts", rebased.edits, latest);
    return true;
  }

  /** Undefined if the server's files are no longer those that were received. */
  private async rebase(merge: Merge, choices: Choice[]): Promise<Rebased | undefined> {
    const { edits: before, latest } = this;
    const { changes, clashes, notes, moves, versions } = await merge({ ...this.question(), choices });
    if (Object.entries(versions).some(([path, version]) => latest.get(path)?.version !== version)) {
      return undefined;
    }
    const edits = new Map<string, Edit>();
    const keep = ({ path, tree, from }: TreeChange) => {
      const [old, now] = [before.get(path), blank(latest, path)];
      const isSame = old?.version === now.version && old.from === from && equal(old.tree, tree);
      edits.set(path, isSame ? old : { ...now, tree, ...(from !== undefined && { from }) });
    };
    changes.forEach(keep);
    for (const edit of [...before.values()].filter(({ path }) => !isDataFile(path))) {
      const moved = edit.tree ? moves[edit.path] : undefined;
      if (moved !== undefined) {
        // It takes the place of the picture that has that name now, in either format.
        const isReplaced = (other: string) =>
          withoutExtension(other) === withoutExtension(moved) && /\.(png|svg)$/i.test(other);
        [...latest.keys()].filter(isReplaced).forEach((path) => keep({ path, tree: null }));
        keep({ path: moved, tree: edit.tree });
        continue;
      }
      const { path, version, tree: theirs } = blank(latest, edit.path);
      const isStale = version !== edit.version && !equal(theirs, edit.tree);
      if (isStale) {
        clashes.push({ path, trail: [], yours: edit.tree, theirs, separable: false });
      }
      if (!isStale || choices[clashes.length - 1] !== "theirs") {
        keep(edit);
      }
    }
    return { edits, clashes, notes };
  }

  private noteMerge({ edits, notes }: Rebased): void {
    const overtaken = [...edits.values()].filter(
      ({ path, version }) => blank(this.published, path).version !== version,
    );
    overtaken.forEach(({ path }) => this.merged.add(path));
    this.notes = [...new Set([...this.notes, ...notes])];
  }

  private step(label: string, edits: Edits, published: Files, stroke?: unknown): void {
    if (stroke === undefined || stroke !== this.past.at(-1)?.stroke || this.future.length > 0) {
      const step = { label, edits: this.edits, published: this.published, stroke };
      this.past = [...this.past.slice(1 - MOST_STEPS), step];
    }
    this.future = [];
    this.become(edits, published);
  }

  private travel(from: Step[], to: Step[]): void {
    const step = from.pop();
    if (step) {
      to.push({ label: step.label, edits: this.edits, published: this.published });
      this.become(step.edits, step.published);
    }
  }

  private become(wanted: Edits, published: Files): void {
    const kept = [...wanted].filter(([, edit]) => !equal(edit.tree, edit.base));
    const edits = kept.length === wanted.size ? wanted : new Map(kept);
    const isCurrent = edits.size === 0 || published === this.latest || haveSameVersions(published, this.latest);
    this.published = isCurrent ? this.latest : published;
    [...this.merged].filter((path) => !edits.has(path)).forEach((path) => this.merged.delete(path));
    this.notes = edits.size > 0 ? this.notes : [];
    const same = edits.size === this.edits.size && kept.every(([path, edit]) => this.edits.get(path) === edit);
    if (!same) {
      this.edits = edits;
      this.emit("edit", undefined);
    }
    this.emit("change", undefined);
  }
}
