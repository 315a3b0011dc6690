// A designer without a browser: the editor's draft, against a real server with a small world of its own.

import assert from "node:assert/strict";
import { mkdirSync, readdirSync, readFileSync, rmSync } from "node:fs";
import path from "node:path";

import { Draft, type Choice, type Clash, type Edit, type Merge, type PublishedFile } from "../../editor/model/draft.js";
import type { Address } from "../../editor/model/placing.js";
import { asChange, publishedSprite, putSprite } from "../../editor/model/sprite-files.js";
import { valueAt, type Json, type Pointer, type Value } from "../../editor/model/tree.js";
import { definitionsAt, rename, type Ask, type Use } from "../../editor/model/uses.js";
import type { Publication } from "../../editor/shell/content.js";
import { Daemon } from "./daemon.js";

const ACCOUNT = { name: "mara", password: "long enough" };

export class Server {
  readonly daemon = new Daemon(undefined);
  private token = "";

  async start(files: Record<string, string>): Promise<void> {
    this.reset(files);
    this.daemon.addAdmin(ACCOUNT.name, ACCOUNT.password);
    await this.daemon.start();
    this.token = (await this.request<{ token: string }>("login", ACCOUNT)).token;
  }

  /** Replaces all the files. They go live with the next publish. */
  reset(files: Record<string, string>): void {
    for (const name of readdirSync(this.daemon.content)) {
      rmSync(path.join(this.daemon.content, name), { recursive: true });
    }
    for (const [name, text] of Object.entries(files)) {
      mkdirSync(path.dirname(path.join(this.daemon.content, name)), { recursive: true });
      this.daemon.writeContent(name, text);
    }
  }

  text(name: string): string {
    return readFileSync(path.join(this.daemon.content, name), "utf8");
  }

  names(folder: string): string[] {
    return readdirSync(path.join(this.daemon.content, folder)).sort();
  }

  /** Rejects a refusal, unless that is a publication. */
  async request<Answer>(route: string, body?: object): Promise<Answer> {
    const changes = (body as { changes?: Edit[] } | undefined)?.changes?.map(asChange);
    const response = await fetch(`http://${this.daemon.address}/api/${route}`, {
      method: body ? "POST" : "GET",
      headers: { "Content-Type": "application/json", Authorization: `Bearer ${this.token}` },
      body: JSON.stringify(body && { ...body, changes }),
    });
    const answer = (await response.json()) as Partial<Publication>;
    if (!response.ok && !answer.diagnostics) {
      throw new Error(answer.error?.message);
    }
    return answer as Answer;
  }

  async files(): Promise<PublishedFile[]> {
    const { versions } = await this.request<{ versions: Record<string, string> }>("content/versions");
    const sprites = Object.entries(versions).filter(([file]) => file.startsWith("sprites/"));
    const { files } = await this.request<{ files: PublishedFile[] }>("content");
    return [...files, ...sprites.map(([file, version]) => publishedSprite(file, version))];
  }

  rollBack(): Promise<Publication> {
    return this.request("content/rollback", {});
  }

  async designer(): Promise<Drafter> {
    const drafter = new Drafter(this);
    await drafter.sync();
    return drafter;
  }
}

export class Drafter {
  readonly draft = new Draft();
  readonly merge: Merge = (question) => this.server.request("content/merge", question);
  readonly ask: Ask = (route, body) => this.server.request(`content/${route}`, body);

  constructor(private readonly server: Server) {}

  get(file: string, ...pointer: Pointer): Value {
    return valueAt(this.draft.tree(file), pointer);
  }

  set(file: string, pointer: Pointer, value: Value): void {
    this.draft.change("Set", (batch) => batch.set(file, pointer, value));
  }

  append(file: string, list: string, entry: Json): void {
    this.draft.change("Add", (batch) => batch.append(file, [list], entry));
  }

  upload(name: string, svg: string): void {
    const url = `data:image/svg+xml;base64,${btoa(svg)}`;
    this.draft.change("Upload", (batch) => putSprite(batch, name, { format: "svg", url }));
  }

  rename(file: string, pointer: Pointer, id: string): Promise<Use[]> {
    return rename(this.draft, this.ask, { path: file, pointer }, id);
  }

  async uses(address: Address): Promise<Use[]> {
    return (await definitionsAt(this.draft, this.ask, [address])).flatMap(({ uses }) => uses);
  }

  /** Without `choose`, conflicts are left standing. */
  async sync(choose?: (clash: Clash) => Choice): Promise<void> {
    this.draft.receive(await this.server.files());
    await this.draft.catchUp(this.merge);
    if (choose && this.draft.conflicts().length > 0) {
      assert.ok(await this.draft.resolve(this.merge, choose));
    }
  }

  /** As the Publish dialog does. The draft stays if it is refused. */
  async tryPublish(choose?: (clash: Clash) => Choice): Promise<Publication> {
    await this.sync(choose);
    assert.deepEqual(this.draft.conflicts(), []);
    const changes = [...this.draft.edits.values()];
    const answer = await this.server.request<Publication>("content/publish", { changes });
    if (answer.ok) {
      this.draft.settle(changes, new Map(answer.diffs.map((diff) => [diff.path, diff.version])));
      await this.sync();
    }
    return answer;
  }

  async publish(choose?: (clash: Clash) => Choice): Promise<Publication> {
    const answer = await this.tryPublish(choose);
    assert.ok(answer.ok, answer.error?.message);
    return answer;
  }
}
