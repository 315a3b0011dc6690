// The messages of docs/protocol.md as types: those that are generated, and shorter names for their parts.

import type { Chunk, Door, News, Ops, ReplyHeader, TextMessage, Welcome } from "./generated/types.js";

export * from "./generated/types.js";

/** Cells along a chunk's side. */
export const CHUNK_SIZE = 16;
/** Metres within which a character can act on something. */
export const REACH = 2;
/** Cells, on each axis, within which a container can be opened. */
export const CONTAINER_REACH = 2;
/** Metres within which a character can talk to an NPC, use its shop or bank, or ask a player to trade. */
export const DEALING_REACH = 8;
/** The storage that `reclaim` takes from. */
export const LOST_AND_FOUND = "lost_and_found";

export type Op = keyof Ops;
export type Fields<O extends Op> = Ops[O]["fields"];
export type Reply<O extends Op> = Ops[O]["reply"];
export type EnterOp = { [O in Op]: Reply<O> extends Welcome ? O : never }[Op];

/** An op's fields as an argument, which may be left out when none is required. */
export type FieldsArgument<O extends Op> =
  Record<string, never> extends Fields<O> ? [fields?: Fields<O>] : [fields: Fields<O>];

export interface Request {
  id: number;
  op: Op;
  [field: string]: unknown;
}

type Refusal = NonNullable<ReplyHeader["error"]>;
export type ReplyMessage = Omit<ReplyHeader, "ok" | "error"> & ({ ok: true } | { ok: false; error: Refusal });
export type ServerMessage = News | ReplyMessage;

export type ErrorCode = Refusal["code"];
export type Role = Welcome["role"];
export type Closing = NonNullable<TextMessage["closing"]>;
export type DoorState = Door["state"];
export type DoorAction = Fields<"door">["action"];
export type PartyAction = Fields<"party">["action"];
export type Credentials = Fields<"login">;
/** Which stack to move between the pack and a container, and by default all of it. */
export type Transfer = Fields<"take">;

export interface Point {
  x: number;
  y: number;
}

export interface Place extends Point {
  level: number;
}

type Listed = Required<Omit<Chunk, "x" | "y" | "levels" | "tiles" | "pictures">>;
/** What a chunk holds besides its cells. */
export type Features = { [Kind in keyof Listed]: Listed[Kind][number] };
export type FeatureLists = { [Kind in keyof Features]?: Features[Kind][] };
