// A click's pending action against the real server, from the places where the two might disagree about reach.

import assert from "node:assert/strict";
import { after, before, describe, it } from "node:test";

import { RequestError, Session, type Terrain } from "@wildkeep/sdk";
import { WebSocket } from "ws";

import { PendingAction } from "../client/play/pending-action.js";
import { inReach, usesOnLevel, type Use } from "../client/play/reach.js";
import { Daemon } from "./support/daemon.js";
import { until } from "./support/until.js";

const PASSWORD = "a long password";

describe("beside a locked door in a wall", () => {
  let daemon: Daemon;
  let session: Session;
  let terrain: Terrain;
  let door: Use;

  async function standAt(x: number, y: number): Promise<void> {
    await session.request("command", { text: `.tp ${x} ${y} inn 1` });
  }

  /** What the pending action ends up telling the player. */
  async function runPendingAction(use: Use): Promise<unknown> {
    let complaint: unknown;
    const pending = new PendingAction(session, { kind: "use", use }, (error) => (complaint = error));
    await until("the pending is done", () => {
      pending.advance();
      return pending.done;
    });
    return complaint instanceof RequestError ? complaint.code : complaint;
  }

  before(async () => {
    daemon = new Daemon();
    daemon.addAdmin("walker", PASSWORD);
    await daemon.start();
    session = new Session({ url: `ws://${daemon.address}/ws`, WebSocket });
    await session.enter("login", { name: "walker", password: PASSWORD });
    await standAt(3.5, 5.5);
    terrain = await until("the inn is known", () => session.view.terrain);
    door = await until("the door is known", () => usesOnLevel(terrain, 1).find((use) => use.door?.state === "locked"));
  });

  after(async () => {
    session.close();
    await daemon.remove();
  });

  it("the client and the server agree on what is in reach", async () => {
    const verdicts = new Set<boolean>();
    for (const x of [2.3, 2.44, 2.5, 3.5, 4.44, 4.5, 4.52, 4.6, 4.8]) {
      for (const y of [5.1, 5.5]) {
        await standAt(x, y);
        const code = await door.perform(session).catch((error: unknown) => (error as RequestError).code);
        assert.equal(inReach(terrain, { x, y, level: 1 }, door.place), code === "locked", `from ${x}, ${y}`);
        verdicts.add(code === "locked");
      }
    }
    assert.equal(verdicts.size, 2);
  });

  it("a pending action that starts where the wall's corner just hides the door walks on", async () => {
    await standAt(4.6, 5.5);
    assert.equal(await runPendingAction(door), "locked");
  });

  it("a pending action that is told it is too far walks the rest of the way before it tries again", async () => {
    await standAt(4.3, 5.5);
    const perform = () =>
      session.self?.x === 3.5 ? door.perform(session) : Promise.reject(new RequestError("too_far", "Too far."));
    assert.equal(await runPendingAction({ ...door, perform }), "locked");
  });
});
