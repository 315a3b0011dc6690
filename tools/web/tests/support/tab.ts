// A player's browser tab, driven only by keys and clicks and read only from what it shows.

import { existsSync } from "node:fs";
import path from "node:path";

import type { Point, Space } from "@wildkeep/sdk";
import playwright, { type Browser, type BrowserContext, type Locator, type Page } from "playwright-core";

import { Camera } from "../../client/draw/camera.js";
import { PATIENCE_MS, until } from "./until.js";

export const SCREEN = { width: 900, height: 640 };

/** The program that an environment variable names, or else the first of `names` on PATH. */
function findProgram(variable: string, ...names: string[]): string {
  const folders = (process.env.PATH ?? "").split(path.delimiter);
  const candidates = names.flatMap((name) => folders.map((dir) => path.join(dir, name)));
  const program = process.env[variable] ?? candidates.find((file) => existsSync(file));
  if (program === undefined) {
    throw new Error(`${names.join(" or ")} is not on PATH. Install it, or set ${variable}.`);
  }
  return program;
}

export function launchBrowser(): Promise<Browser> {
  const browser = process.env.WILDKEEP_BROWSER ?? "chromium";
  if (browser === "firefox") {
    // Playwright's `firefox` needs its own patched build. This drives a stock one, over WebDriver BiDi.
    return playwright._bidiFirefox.launch({
      executablePath: findProgram("WILDKEEP_FIREFOX", "firefox-esr", "firefox"),
      firefoxUserPrefs: { "network.captive-portal-service.enabled": false },
    });
  }
  if (browser !== "chromium") {
    throw new Error(`WILDKEEP_BROWSER must be chromium or firefox, not "${browser}".`);
  }
  const executablePath = findProgram("WILDKEEP_CHROMIUM", "chromium", "chromium-browser");
  // Playwright itself turns off background networking and updates.
  return playwright.chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic", "--disable-sync"] });
}

export class Tab {
  private constructor(readonly page: Page) {}

  /** Script errors and breaches of the page's security policy are added to `faults`. */
  static async open(context: BrowserContext, address: string, faults: string[]): Promise<Tab> {
    const page = await context.newPage();
    page.setDefaultTimeout(PATIENCE_MS);
    page.on("pageerror", (error) => {
      // Firefox reports a WebSocket that fails, as at a restart, as if a script had thrown.
      if (!/^(Firefox can’t establish a connection to the server at|The connection to) wss?:/.test(error.message)) {
        faults.push(error.stack ?? error.message);
      }
    });
    page.on("console", (message) => {
      if (message.text().includes("Content Security Policy")) {
        faults.push(message.text());
      }
    });
    await page.goto(address.includes("://") ? address : `http://${address}/`);
    return new Tab(page);
  }

  button(name: string | RegExp): Locator {
    return this.page.getByRole("button", { name });
  }

  panel(title: string): Locator {
    return this.page.getByRole("region", { name: title, exact: true });
  }

  async signIn(how: "Register" | "Log in", name: string, password: string): Promise<void> {
    await this.page.getByRole("tab", { name: how === "Register" ? "I am new" : "I have an account" }).click();
    await this.page.getByLabel("Name").fill(name);
    await this.page.getByLabel("Password").fill(password);
    await this.button(how).click();
  }

  async name(): Promise<string> {
    return this.panel("Status").locator(".who strong").innerText();
  }

  async type(text: string): Promise<void> {
    await this.page.keyboard.press("Enter");
    await this.page.keyboard.type(text);
    // The box keeps the line while the server is slow to answer, as it may be on a busy machine.
    await until("the line is sent", async () => {
      await this.page.keyboard.press("Enter");
      return (await this.page.locator(".chat input:focus").count()) === 0;
    });
  }

  async logs(text: string | RegExp): Promise<void> {
    await this.page.getByRole("log").getByText(text).first().waitFor();
  }

  async isIn(room: string): Promise<void> {
    await this.page.locator(".room", { hasText: room }).waitFor();
  }

  /** Waits for a hint, and presses the key that it names. */
  async follow(hint: string): Promise<void> {
    const key = await this.button(hint).locator("kbd").innerText();
    await this.page.keyboard.press(key.length === 1 ? key.toLowerCase() : key);
  }

  /** Clicks a point of the world, when the player stands still at `standing`. */
  async click(
    space: Pick<Space, "kind" | "x" | "y" | "width" | "height" | "art">,
    standing: Point,
    point: Point,
  ): Promise<void> {
    await this.settle();
    const { x, y } = new Camera({ ...SCREEN, density: 1 }, space, standing).toScreen(point);
    await this.page.mouse.click(x, y);
  }

  /** Each stack in the pack panel, such as "Apple ×3". */
  async pack(): Promise<string[]> {
    const panel = this.panel("Pack");
    await this.page.keyboard.press("i");
    await panel.waitFor();
    const rows = await panel.getByRole("listitem").allInnerTexts();
    await this.page.keyboard.press("Escape");
    await panel.waitFor({ state: "detached" });
    return rows.map((row) =>
      row
        .replace(/(\s*Use)?(\s*W(ear|orn))?(\s*Open)?\s*Drop\s*$/, "")
        .replace(/\s+/g, " ")
        .trim(),
    );
  }

  /** How many of the canvas's pixels have exactly this colour. */
  pixels(red: number, green: number, blue: number): Promise<number> {
    return this.page.locator(".play > canvas").evaluate(
      (canvas: HTMLCanvasElement, colour) => {
        const data = canvas.getContext("2d")?.getImageData(0, 0, canvas.width, canvas.height).data ?? [];
        let count = 0;
        for (let i = 0; i < data.length; i += 4) {
          count += Number(data[i] === colour[0] && data[i + 1] === colour[1] && data[i + 2] === colour[2]);
        }
        return count;
      },
      [red, green, blue],
    );
  }

  /** Waits until the ground at the top of the picture has been drawn and has stopped sliding. */
  private async settle(): Promise<void> {
    const canvas = this.page.locator(".play > canvas");
    await until("the picture is still", () =>
      canvas.evaluate(async (element: HTMLCanvasElement) => {
        const strips = new Set<string | undefined>();
        for (let picture = 0; picture < 8; picture++) {
          await new Promise(requestAnimationFrame);
          strips.add(element.getContext("2d")?.getImageData(0, 100, element.width, 1).data.join());
        }
        return strips.size === 1;
      }),
    );
  }
}
