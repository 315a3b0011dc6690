// A designer's browser tab, driven only by keys and clicks and read only from what it shows.

import assert from "node:assert/strict";

import type { Point } from "@wildkeep/sdk";
import type { Browser, Locator, Page } from "playwright-core";

import { Camera } from "../../editor/shell/camera.js";
import { Tab } from "./tab.js";
import { until } from "./until.js";

const WINDOW = { width: 1200, height: 760 };

export class Designer {
  private constructor(
    readonly page: Page,
    private readonly scope: Page | Locator = page,
  ) {}

  /** In a browser profile of its own, at the sign-in form. */
  static async open(browser: Browser, address: string, faults: string[]): Promise<Designer> {
    const { page } = await Tab.open(await browser.newContext({ viewport: WINDOW }), `http://${address}/editor`, faults);
    return new Designer(page);
  }

  /** The same designer, who finds buttons and fields only in this group or section. */
  within(name: string): Designer {
    const named = (role: "group" | "region") => this.scope.getByRole(role, { name, exact: true });
    return new Designer(this.page, named("group").or(named("region")));
  }

  button(name: string): Locator {
    return this.scope.getByRole("button", { name, exact: true });
  }

  field(label: string): Locator {
    return this.scope.getByLabel(label, { exact: true }).and(this.page.locator("input, select, textarea"));
  }

  get dialog(): Locator {
    return this.page.getByRole("dialog");
  }

  async signIn(name: string, password: string): Promise<void> {
    await this.field("Name").fill(name);
    await this.field("Password").fill(password);
    await this.button("Sign in").click();
  }

  async tab(name: string): Promise<void> {
    await this.page.getByRole("tab", { name, exact: true }).click();
  }

  async sees(text: string | RegExp): Promise<void> {
    await this.page.getByText(text).first().waitFor();
  }

  async reads(label: string, value: string): Promise<void> {
    await until(`${label} is "${value}"`, async () => (await this.field(label).inputValue()) === value);
  }

  /** Types in a field and leaves it. */
  async enter(label: string, text: string): Promise<void> {
    await this.field(label).fill(text);
    await this.field(label).blur();
  }

  /** Types in a field that has a menu, and takes the best match. */
  async pick(label: string, text: string): Promise<void> {
    await this.field(label).fill(text);
    await this.field(label).press("Enter");
  }

  /** Takes a tool, and picks from its list. */
  async take(tool: string, choice?: string): Promise<void> {
    await this.page.getByRole("toolbar").getByRole("button", { name: tool, exact: true }).click();
    if (choice !== undefined) {
      await this.page.getByRole("searchbox").fill(choice);
      await this.page.getByRole("listbox").first().getByRole("option").first().click();
    }
  }

  /** Presses at the first point of a space of this size, and lets go at the last. */
  async drag(space: { width: number; height: number }, ...points: Point[]): Promise<void> {
    await this.button("Show everything").click();
    const canvas = await until(
      "the canvas is shown",
      async () => (await this.page.locator(".viewport > canvas").boundingBox()) ?? false,
    );
    const camera = new Camera();
    camera.resize(canvas.width, canvas.height);
    camera.fit({ x: 0, y: 0, ...space });
    for (const point of points) {
      const { x, y } = camera.toScreen(point);
      await this.page.mouse.move(canvas.x + x, canvas.y + y);
      if (point === points[0]) {
        await this.page.mouse.down();
      }
    }
    await this.page.mouse.up();
  }

  /** From the open dialog for something new. */
  async create(id: string, name?: string): Promise<void> {
    await this.dialog.getByLabel("Id", { exact: true }).fill(id);
    if (name !== undefined) {
      await this.dialog.getByLabel("Name", { exact: true }).fill(name);
    }
    await this.button("Create").click();
    await this.dialog.waitFor({ state: "detached" });
  }

  /** In the Templates tab. */
  async shelf(plural: string): Promise<void> {
    await this.within("Kinds of template").scope.getByRole("button", { name: plural }).click();
  }

  /** Makes a template. */
  async begin(plural: string, noun: string, id: string, name?: string): Promise<void> {
    await this.shelf(plural);
    await this.button(`New ${noun}`).click();
    await this.create(id, name);
  }

  /** By the map table. */
  async jumpTo(id: string): Promise<void> {
    await this.tab("Table");
    await this.field("Search the table").fill(id);
    await this.page.getByRole("cell").getByText(id, { exact: true }).first().click();
    await this.reads("Id", id);
  }

  /** From the open Publish dialog. */
  async confirm(): Promise<void> {
    await this.button("Publish now").click();
    await this.dialog.waitFor({ state: "detached" });
    await this.page.getByText("No changes").waitFor({ state: "attached" }); // A narrow window hides it.
  }

  async publish(): Promise<void> {
    await this.button("Publish").click();
    await this.sees(/^The world (loads|would not load)/);
    assert.match(await this.dialog.innerText(), /The world loads/);
    await this.confirm();
  }
}
