// Ending a token over HTTP, which needs no place in the world and so works during maintenance.

import { RequestError } from "./connection.js";
import { after, post } from "./platform.js";
import { retryDelay } from "./retry.js";

export interface LogoutOptions {
  /** The wait before the second attempt. It doubles each time, up to 16 times this. */
  retryMs?: number | undefined;
  /** An AbortSignal. Once it has aborted no further attempt is made. */
  signal?: { readonly aborted: boolean } | undefined;
}

/** Whether the server itself said that the token is no more. A proxy's or a hotspot's page says nothing of it. */
async function tryToEnd(route: string, token: string): Promise<boolean> {
  try {
    const { status, mediaType, body } = await post(route, token);
    const unknown = status === 401 && /"code":\s*"unauthorized"/.test(body);
    return unknown || (status >= 200 && status < 300 && !mediaType.includes("html"));
  } catch {
    return false;
  }
}

/**
 * Resolves once the server whose WebSocket is at `url` has ended the token, and keeps trying until then.
 * Rejects with `disconnected` only if it is aborted.
 */
export async function endToken(url: string, token: string, { retryMs, signal }: LogoutOptions = {}): Promise<void> {
  // Beside the socket, so that it works under a proxy's prefix.
  const route = url
    .replace(/[?#].*/, "")
    .replace(/^ws/i, "http")
    .replace(/(\/\/.*?)(\/[^/]*)?$/, "$1/api/logout");
  for (let attempt = 0; !signal?.aborted; attempt++) {
    if (await tryToEnd(route, token)) {
      return;
    }
    await new Promise<void>((resolve) => after(retryDelay(attempt, retryMs), resolve));
  }
  throw new RequestError("disconnected", "The server has not ended the token, so it may still be good.");
}
