// Says what went wrong, and has a screen reader say it too.

import type { ComponentChildren } from "preact";

export function Problem({ children }: { children: ComponentChildren }) {
  return (
    <p class="notice bad" role="alert">
      {children}
    </p>
  );
}
