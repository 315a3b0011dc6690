// Aiming a pointer by hand, where a test must press what a careful click would not.

import assert from "node:assert/strict";

import type { Point } from "@wildkeep/sdk";
import type { Locator, Page } from "playwright-core";

import { HOLD_MS } from "../../shared/press-guard.js";

/** Waits until the button can be pressed. */
export async function centreOf(button: Locator): Promise<Point> {
  await button.and(button.page().locator(":enabled:not([aria-disabled=true])")).waitFor();
  const box = await button.boundingBox();
  assert.ok(box);
  return { x: box.x + box.width / 2, y: box.y + box.height / 2 };
}

/** Until then a press is ignored where a button has just been pressed or has moved. */
export function outwaitHold(page: Page): Promise<unknown> {
  return page.evaluate((ms) => new Promise((done) => setTimeout(done, ms)), HOLD_MS + 100);
}

interface Withheld {
  release: () => void;
}

/** Keeps the page's timeouts from running out during `act`, so that quick presses stay quick on a busy machine. */
export async function atOneMoment<Value>(page: Page, act: () => Promise<Value>): Promise<Value> {
  await page.evaluate(() => {
    const setTimeout = window.setTimeout.bind(window);
    const withheld: (() => void)[] = [];
    const withhold = (callback: () => void, delay = 0) =>
      delay < 100 ? setTimeout(callback, delay) : -withheld.push(() => setTimeout(callback, delay));
    const release = () => {
      Object.assign(window, { setTimeout });
      withheld.forEach((start) => start());
    };
    Object.assign(window, { setTimeout: withhold, release });
  });
  try {
    return await act();
  } finally {
    await page.evaluate(() => (window as unknown as Withheld).release());
  }
}
