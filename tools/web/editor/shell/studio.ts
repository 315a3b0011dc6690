// What all the views share: the draft, the world as it makes it, and the server's complaints.

import { Emitter } from "@wildkeep/sdk";

import { anchorAt, follow, type Anchor } from "../model/anchor.js";
import { Draft, isDataFile, Refusal, type Batch, type Edit, type Merge, type PublishedFile } from "../model/draft.js";
import type { Address } from "../model/placing.js";
import { draftedTerrains, pathOfRootFile } from "../model/settings.js";
import { publishedSprite } from "../model/sprite-files.js";
import { equal, startsWith, valueAt, type Pointer, type Value } from "../model/tree.js";
import { rename, type Ask, type Use } from "../model/uses.js";
import { World, type Catalog } from "../model/world.js";
import { ApiError, messageOf, type Api } from "./api.js";
import type { Diagnostic, Publication } from "./content.js";
import { DraftSprites } from "./draft-sprites.js";
import { draftKey, DraftStore } from "./draft-store.js";
import { Typing } from "./typing.js";

/** A diagnostic, at the place where its object is now. */
export interface Problem extends Address {
  severity: Diagnostic["severity"];
  message: string;
}

export interface Toast {
  text: string;
  tone: "good" | "bad";
}

interface Pin {
  diagnostic: Diagnostic;
  anchor: Anchor;
  value: Value;
}

const MOST_SYNCS = 5;
/** Beyond this many changed files, one request for all is quicker. */
const MOST_SINGLE_FETCHES = 6;
/** After the last edit, before the server is asked whether the problems still stand. */
const RECHECK_MS = 700;

/** `reveal` asks the views to show a place in a file. */
export class Studio extends Emitter<{ change: undefined; toast: Toast; reveal: Address }> {
  readonly draft = new Draft();
  readonly sprites = new DraftSprites(this.draft);
  readonly store: DraftStore;
  /** Names this world and account in the browser's storage. */
  readonly key: string;
  world: World;
  writable = true;
  problems: Problem[] = [];
  private pins: Pin[] = [];
  private recheckTimer: number | undefined;
  /** Kept, since the map redraws its ground when the list of terrains is a new one. */
  private drafted: { live: Catalog; edit: Edit; catalog: Catalog } | undefined;
  private versions: Record<string, string> = {};
  private syncing: Promise<void> = Promise.resolve();

  private constructor(
    readonly api: Api,
    private catalog: Catalog,
  ) {
    super();
    const account = api.account?.name ?? "";
    this.key = draftKey(catalog.name, account);
    this.world = new World([], catalog);
    this.store = new DraftStore(this.draft, catalog.name, account);
    this.store.on("change", () => this.emit("change", undefined));
    this.draft.on("change", () => this.reindex());
    // An undo, or a stored draft, may bring back edits of files that have changed since. Publishing tries again.
    this.draft.on("edit", () => void this.inTurn(() => this.draft.catchUp(this.merge)).catch(() => undefined));
    this.draft.on("edit", () => this.recheckSoon());
  }

  static async open(api: Api): Promise<Studio> {
    const studio = new Studio(api, await api.get<Catalog>("content/catalog"));
    await studio.sync();
    await studio.store.open();
    return studio;
  }

  /** Makes one step that can be undone. A refusal is shown, and gives undefined. */
  edit<Result>(label: string, work: (batch: Batch) => Result, stroke?: unknown): Result | undefined {
    const typing = Typing.current;
    if (typing) {
      typing.takeBack = () => this.draft.abandon(typing);
    }
    try {
      return this.draft.change(label, work, stroke ?? typing);
    } catch (error) {
      if (!(error instanceof Refusal)) {
        throw error;
      }
      this.say(error.message, "bad");
      return undefined;
    }
  }

  say(text: string, tone: Toast["tone"] = "good"): void {
    this.emit("toast", { text, tone });
  }

  /** For a promise's `catch`. */
  readonly complain = (error: unknown): void => this.say(messageOf(error), "bad");

  readonly merge: Merge = (question) => this.api.post("content/merge", question);

  readonly ask: Ask = async (route, body) => {
    try {
      return await this.api.post(`content/${route}`, body);
    } catch (error) {
      // The server has forgotten a version that the draft was made on. The next question will bring its tree.
      if (error instanceof ApiError && error.code === "locked") {
        void this.sync().catch(() => undefined);
        throw new Error("The world has changed on the server. Try again.");
      }
      throw error;
    }
  };

  /** A sync waits for it, and so does the review before a publish. Gives the uses that keep the old id. */
  rename(address: Address, id: string): Promise<Use[]> {
    const renaming = rename(this.draft, this.ask, address, id);
    const ended = renaming.then(
      () => undefined,
      () => undefined,
    );
    void this.inTurn(() => ended);
    return renaming;
  }

  reveal(address: Address): void {
    this.emit("reveal", address);
  }

  anchor({ path, pointer }: Address): Anchor {
    return anchorAt(path, this.draft.tree(path), pointer);
  }

  follow(anchor: Anchor): Address | undefined {
    const pointer = follow(anchor, this.draft.tree(anchor.path));
    return pointer && { path: anchor.path, pointer };
  }

  problemsIn(path: string, pointer: Pointer): Problem[] {
    return this.problems.filter((problem) => problem.path === path && startsWith(problem.pointer, pointer));
  }

  /** Fetches what has changed on the server, and merges the draft with it. */
  sync(): Promise<void> {
    return this.inTurn(async () => {
      for (let tries = 0; tries === 0 || this.draft.isBehind; tries++) {
        if (tries === MOST_SYNCS) {
          throw new Error("The files keep changing on the server. Try again.");
        }
        await this.fetchChanges();
        await this.draft.catchUp(this.merge);
      }
    });
  }

  /** Posts to a route that answers with a publication even when it refuses. */
  async submit(route: "check" | "publish" | "rollback" | "rollback/check", body: object): Promise<Publication> {
    try {
      return await this.api.post<Publication>(`content/${route}`, body);
    } catch (error) {
      const refusal = error instanceof ApiError ? (error.body as Partial<Publication> | undefined) : undefined;
      if (refusal?.diagnostics) {
        return { ok: false, diffs: [], diagnostics: [], ...refusal };
      }
      throw error;
    }
  }

  /** Each stays on its object until the value that it is about is changed, or the server no longer finds it. */
  pin(diagnostics: Diagnostic[]): void {
    this.pins = diagnostics.map((diagnostic) => {
      const { file: path, pointer } = diagnostic;
      return { diagnostic, anchor: this.anchor({ path, pointer }), value: valueAt(this.draft.tree(path), pointer) };
    });
    this.reindex();
  }

  /** So that an old answer never overtakes a new one. */
  private inTurn(work: () => Promise<void>): Promise<void> {
    const next = this.syncing.then(work);
    this.syncing = next.catch(() => undefined);
    return next;
  }

  /** A problem's cause may be in another file, and mending one may bring out the next. */
  private recheckSoon(): void {
    clearTimeout(this.recheckTimer);
    if (this.draft.edits.size === 0) {
      this.pins = [];
    } else if (this.pins.length > 0) {
      // A failure leaves the problems as they are, and shows at the next publish.
      const start = () => void this.inTurn(() => this.recheck()).catch(() => undefined);
      this.recheckTimer = window.setTimeout(start, RECHECK_MS);
    }
  }

  private async recheck(): Promise<void> {
    const [{ edits }, { pins }] = [this.draft, this];
    const { error, diagnostics } = await this.submit("check", { changes: [...edits.values()] });
    const isPinned = ({ file, message }: Diagnostic) =>
      pins.some(({ diagnostic }) => diagnostic.file === file && diagnostic.message === message);
    if (this.draft.edits === edits && this.pins === pins && error?.code !== "conflict") {
      this.pin(diagnostics.filter((one) => one.relevant || isPinned(one)));
    }
  }

  private draftedCatalog(): Catalog {
    const [live, edit] = [this.catalog, this.draft.edits.get(pathOfRootFile(this.draft, "terrain"))];
    if (!edit) {
      return live;
    }
    if (this.drafted?.live !== live || this.drafted.edit !== edit) {
      this.drafted = { live, edit, catalog: { ...live, terrains: draftedTerrains(live.terrains, edit.tree) } };
    }
    return this.drafted.catalog;
  }

  private reindex(): void {
    this.world = new World(this.draft.trees(), this.draftedCatalog());
    this.problems = this.pins.flatMap(({ diagnostic: { severity, message }, anchor, value }) => {
      const address = this.follow(anchor);
      const stands = address && equal(valueAt(this.draft.tree(address.path), address.pointer), value);
      return stands ? [{ ...address, severity, message }] : [];
    });
    this.emit("change", undefined);
  }

  private async fetchChanges(): Promise<void> {
    const { api, draft } = this;
    const { versions, writable } = await api.get<{ versions: Record<string, string>; writable: boolean }>(
      "content/versions",
    );
    const paths = Object.keys(versions).filter(isDataFile);
    const isCurrent = (path: string) => draft.published.get(path)?.version === versions[path];
    const stale = paths.filter((path) => !isCurrent(path));
    this.writable = writable;
    // A reload may have brought other art with no change to these files.
    const hasArt = this.catalog.maps.some(({ tiled }) => tiled !== undefined);
    if (stale.length === 0 && equal(versions, this.versions) && !hasArt) {
      return;
    }
    const fetchOne = (path: string) => api.get<PublishedFile>(`content/file?path=${encodeURIComponent(path)}`);
    const [catalog, fetched] = await Promise.all([
      api.get<Catalog>("content/catalog"),
      stale.length > MOST_SINGLE_FETCHES
        ? api.get<{ files: PublishedFile[] }>("content").then((answer) => answer.files)
        : Promise.all(stale.map(fetchOne)),
      this.sprites.refresh(this.catalog.terrains.map(({ id }) => `terrain.${id}`)),
    ]);
    const fresh = new Map(fetched.map((file) => [file.path, file]));
    [this.catalog, this.versions] = [catalog, versions];
    const files = paths.flatMap((path) => (isCurrent(path) ? draft.published.get(path) : fresh.get(path)) ?? []);
    const sprites = Object.entries(versions).filter(([path]) => path.startsWith("sprites/"));
    draft.receive([...files, ...sprites.map(([path, version]) => publishedSprite(path, version))]);
  }
}
