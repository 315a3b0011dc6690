// Where the page finds its server.

/** Beside the page, so that it works under a proxy's prefix; and with TLS if the page came with it. */
export function socketUrl(page: string): string {
  const url = new URL("ws", page);
  url.protocol = url.protocol === "https:" ? "wss:" : "ws:";
  return url.href;
}
