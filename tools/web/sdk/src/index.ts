// A typed client for Wildkeep's protocol, for browsers and for Node.

export * from "./art.js";
export * from "./clock.js";
export * from "./codec.js";
export * from "./connection.js";
export * from "./dealings.js";
export * from "./emitter.js";
export * from "./interpolation.js";
export * from "./logout.js";
export * from "./pending.js";
export * from "./prediction.js";
export * from "./protocol.js";
export * from "./session.js";
export * from "./steering.js";
export * from "./terrain.js";
export * from "./view.js";
