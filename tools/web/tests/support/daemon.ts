// The real server, on loopback, with its own copy of the sample world and its own data.

import { execFileSync, spawn, type ChildProcess } from "node:child_process";
import { once } from "node:events";
import { cpSync, existsSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";

import { until } from "./until.js";

function setting(name: string): string {
  const value = process.env[name];
  if (value === undefined || !existsSync(value)) {
    throw new Error(`${name} must name something that exists, not "${value ?? ""}". Has tools/dev build been run?`);
  }
  return value;
}

export class Daemon {
  /** Such as 127.0.0.1:4711. It stays the same across a restart. */
  address = "127.0.0.1:0";
  private readonly binary = setting("WILDKEEP_BINARY");
  private readonly folder = mkdtempSync(path.join(tmpdir(), "wildkeep-web-"));
  private readonly content = path.join(this.folder, "content");
  private readonly data = path.join(this.folder, "data");
  private process: ChildProcess | undefined;

  constructor() {
    cpSync(path.join(setting("WILDKEEP_SOURCE_DIR"), "content"), this.content, { recursive: true });
  }

  writeContent(name: string, text: string): void {
    writeFileSync(path.join(this.content, name), text);
  }

  addAdmin(name: string, password: string): void {
    const words = ["account", "add", name, "--role", "admin", "--data", this.data];
    execFileSync(this.binary, words, { input: `${password}\n`, stdio: "pipe" });
  }

  async start(): Promise<void> {
    const words = ["serve", "--content", this.content, "--data", this.data, "--listen", this.address, "--guests"];
    const child = spawn(this.binary, words, { stdio: ["ignore", "pipe", "pipe"] });
    this.process = child;
    let [output, log] = ["", ""];
    child.stdout.on("data", (data: Buffer) => (output += data.toString()));
    child.stderr.on("data", (data: Buffer) => (log += data.toString()));
    this.address = await until("the server listens", () => {
      if (child.exitCode !== null || child.signalCode !== null) {
        throw new Error(`The server stopped:\n${log}`);
      }
      return /^listening on http:\/\/(\S+)\n/m.exec(output)?.[1];
    });
  }

  async kill(): Promise<void> {
    const child = this.process;
    if (child?.exitCode === null && child.signalCode === null) {
      child.kill("SIGKILL");
      await once(child, "exit");
    }
  }

  async remove(): Promise<void> {
    await this.kill();
    rmSync(this.folder, { recursive: true, force: true });
  }
}
