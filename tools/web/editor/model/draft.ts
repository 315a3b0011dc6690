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
}

export type Choice = "yours" | "theirs" | "both";

/** What two people both changed, and differently. Null is what one of them deleted. */
export interface Clash {
  /** Like a pointer, with an entry's id in place of its index if it has one. */
  trail: Pointer;
  yours: Json;
  theirs: Json;
  /** Whether each added an entry under the same id, so that both can stay if yours takes another. */
  separable: boolean;
}

/** Has the server join two edits of one file. `choices` settle the clashes in their order. */
export type Merge = (
  trees: Record<"base" | "yours" | "theirs", Table | null> & { choices: Choice[] },
) => Promise<{ tree: Table | null; clashes: Clash[] }>;

export interface Conflict {
  path: string;
  clashes: Clash[];
}

type Edits = ReadonlyMap<string, Edit>;

interface Step {
  label: string;
  edits: Edits;
  /** Changes in a row with the same stroke are one step. */
  stroke?: unknown;
}

const MOST_STEPS = 500;

/** Thrown by an edit that cannot be made, with the reason for the designer. The draft stays as it was. */
export class Refusal extends Error {}

/** The files as one change sees and leaves them. */
export class Batch {
  readonly trees = new Map<string, Table | undefined>();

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
  published: ReadonlyMap<string, PublishedFile> = new Map();
  edits: Edits = new Map();
  /** The edited files into which someone else's changes have been merged. */
  readonly merged = new Set<string>();
  private past: Step[] = [];
  private future: Step[] = [];
  /** Of stale edits, each with the version of the file that it was merged with. */
  private readonly clashes = new WeakMap<Edit, { against: string | null; found: Clash[] }>();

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
        edits.set(path, { ...(edits.get(path) ?? this.blank(path)), tree });
      }
      this.step(label, edits, stroke);
    }
    return result;
  }

  discard(paths: string[]): void {
    this.step("Discard", new Map([...this.edits].filter(([path]) => !paths.includes(path))));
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
    this.published = new Map(files.map((file) => [file.path, file]));
    this.become(this.edits);
  }

  /** Carries the edits over to the files that others have changed since, where nothing clashes. */
  async catchUp(merge: Merge): Promise<void> {
    const next = () => [...this.edits.values()].find((edit) => this.isStale(edit) && !this.clashesOf(edit));
    for (let edit = next(); edit; edit = next()) {
      const { published } = this;
      const { rebased, clashes } = await this.rebase(merge, edit, []);
      if (this.edits.get(edit.path) !== edit || this.published !== published) {
        continue; // The answer is out of date.
      }
      if (clashes.length > 0) {
        this.clashes.set(edit, { against: rebased.version, found: clashes });
        this.emit("change", undefined);
      } else {
        this.merged.add(edit.path);
        this.become(new Map(this.edits).set(edit.path, rebased));
      }
    }
  }

  /** Takes edits that were stored, in place of these and their history. */
  adopt(edits: Edit[]): void {
    [this.past, this.future] = [[], []];
    this.become(new Map(edits.map((edit) => [edit.path, edit])));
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
    this.published = published;
    this.merged.clear();
    this.adopt([...edits.values()]);
  }

  conflicts(): Conflict[] {
    return [...this.edits.values()].flatMap((edit) => {
      const clashes = this.clashesOf(edit);
      return clashes ? [{ path: edit.path, clashes }] : [];
    });
  }

  /** Settles every conflict. Undo brings back what was given up. */
  async resolve(merge: Merge, choose: (path: string, clash: Clash) => Choice): Promise<void> {
    const before = this.edits;
    const edits = new Map(before);
    const settling = [...before.values()].map(async (edit) => {
      const choices = this.clashesOf(edit)?.map((clash) => choose(edit.path, clash));
      if (choices) {
        edits.set(edit.path, (await this.rebase(merge, edit, choices)).rebased);
      }
    });
    await Promise.all(settling);
    if (this.edits === before) {
      this.step("Settle conflicts", edits);
    }
  }

  private blank(path: string): Edit {
    const { version = null, tree = null } = this.published.get(path) ?? {};
    return { path, version, base: tree, tree };
  }

  private clashesOf(edit: Edit): Clash[] | undefined {
    const known = this.clashes.get(edit);
    return known?.against === this.blank(edit.path).version ? known.found : undefined;
  }

  private isStale({ path, version }: Edit): boolean {
    return version !== (this.published.get(path)?.version ?? null);
  }

  private async rebase(merge: Merge, edit: Edit, choices: Choice[]): Promise<{ rebased: Edit; clashes: Clash[] }> {
    const now = this.blank(edit.path);
    const { tree, clashes } = await merge({ base: edit.base, yours: edit.tree, theirs: now.base, choices });
    return { rebased: { ...now, tree }, clashes };
  }

  private step(label: string, edits: Edits, stroke?: unknown): void {
    if (stroke === undefined || stroke !== this.past.at(-1)?.stroke || this.future.length > 0) {
      this.past = [...this.past.slice(1 - MOST_STEPS), { label, edits: this.edits, stroke }];
    }
    this.future = [];
    this.become(edits);
  }

  private travel(from: Step[], to: Step[]): void {
    const step = from.pop();
    if (step) {
      to.push({ label: step.label, edits: this.edits });
      this.become(step.edits);
    }
  }

  private become(wanted: Edits): void {
    const edits = new Map([...wanted].filter(([, edit]) => !equal(edit.tree, edit.base)));
    [...this.merged].filter((path) => !edits.has(path)).forEach((path) => this.merged.delete(path));
    const same = edits.size === this.edits.size && [...edits].every(([path, edit]) => this.edits.get(path) === edit);
    if (!same) {
      this.edits = edits;
      this.emit("edit", undefined);
    }
    this.emit("change", undefined);
  }
}
