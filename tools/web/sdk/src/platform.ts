// The little that the SDK needs from its host. Browsers and Node both have it.

declare const performance: { now(): number };
declare function setTimeout(callback: () => void, milliseconds: number): unknown;
declare function clearTimeout(timer: unknown): void;
declare const TextDecoder: new (
  label: string,
  options: { ignoreBOM: boolean },
) => { decode(bytes: Uint8Array): string };
declare const fetch: Fetch;
declare const AbortSignal: { timeout(milliseconds: number): unknown };

type Fetch = (
  url: string,
  request: object,
) => Promise<{ status: number; headers: { get(name: string): string | null }; text(): Promise<string> }>;

const HTTP_PATIENCE_MS = 10_000;

const utf8 = new TextDecoder("utf-8", { ignoreBOM: true });

export function decodeUtf8(bytes: Uint8Array): string {
  return utf8.decode(bytes);
}

/** Milliseconds on a clock that never jumps. */
export function now(): number {
  return performance.now();
}

/** Calls back later, unless the function that it returns is called first. */
export function after(milliseconds: number, callback: () => void): () => void {
  const timer = setTimeout(callback, milliseconds);
  return () => clearTimeout(timer);
}

/** Posts an empty object in a token's name. Rejects if no answer comes, or if it is a redirection. */
export async function post(url: string, token: string): Promise<{ status: number; mediaType: string; body: string }> {
  const response = await fetch(url, {
    method: "POST",
    headers: { Authorization: `Bearer ${token}`, "Content-Type": "application/json" },
    body: "{}",
    redirect: "error",
    keepalive: true, // A page may be closed the moment after.
    signal: AbortSignal.timeout(HTTP_PATIENCE_MS),
  });
  return {
    status: response.status,
    mediaType: response.headers.get("Content-Type") ?? "",
    body: await response.text(),
  };
}
