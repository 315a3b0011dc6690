// The real server, on loopback, with its own copy of the sample world and its own data.

import { execFileSync, spawn, type ChildProcess } from "node:child_process";
import { once } from "node:events";
import { appendFileSync, cpSync, existsSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";

import { Proxy, type Latency } from "./proxy.js";
import { until } from "./until.js";

function setting(name: string): string {
  const value = process.env[name];
  if (value === undefined || !existsSync(value)) {
    throw new Error(`${name} must name something that exists, not "${value ?? ""}". Has tools/dev build been run?`);
  }
  return value;
}

/** WILDKEEP_LATENCY_MS is a round trip. The jitter is a fifth of it. */
function latencyOfEnvironment(): Latency | undefined {
  const text = process.env.WILDKEEP_LATENCY_MS ?? "0";
  if (!/^\d+$/.test(text)) {
    throw new Error(`WILDKEEP_LATENCY_MS must be a whole number of milliseconds, not "${text}".`);
  }
  return Number(text) > 0 ? { roundTripMs: Number(text), jitterMs: Number(text) / 5 } : undefined;
}

export class Daemon {
  /** Such as 127.0.0.1:4711. It stays the same across a restart. With a latency, it is that of a proxy. */
  address = "127.0.0.1:0";
  /** Set if it was started with `--telnet`. */
  telnetPort: number | undefined;
  private readonly binary = setting("WILDKEEP_BINARY");
  readonly folder = mkdtempSync(path.join(tmpdir(), "wildkeep-web-"));
  readonly content = path.join(this.folder, "content");
  private readonly data = path.join(this.folder, "data");
  private process: ChildProcess | undefined;
  private proxy: Proxy | undefined;

  constructor(private readonly latency = latencyOfEnvironment()) {
    cpSync(path.join(setting("WILDKEEP_SOURCE_DIR"), "content"), this.content, { recursive: true });
  }

  writeContent(name: string, text: string): void {
    writeFileSync(path.join(this.content, name), text);
  }

  /** For a test of something else, whose players should start with no class and no open panel. */
  skipClassQuestion(): void {
    this.writeContent("scripts/rules/welcome.lua", "return {}\n");
  }

  /** With nothing on it. */
  addMap(id: string, width: number, height: number): void {
    appendFileSync(
      path.join(this.content, "world.toml"),
      `\n[[map]]\nid = "${id}"\nwidth = ${width}\nheight = ${height}\n`,
    );
  }

  addAdmin(name: string, password: string, role = "admin"): void {
    const words = ["account", "add", name, "--role", role, "--data", this.data];
    execFileSync(this.binary, words, { input: `${password}\n`, stdio: "pipe" });
  }

  /** Runs a subcommand on its data, and returns what that prints. */
  run(...words: string[]): string {
    return execFileSync(this.binary, [...words, "--data", this.data], { encoding: "utf8", stdio: "pipe" });
  }

  /** Makes a self-signed certificate, and returns the flags that serve it. */
  tlsFlags(): string[] {
    const [certificate, key] = [path.join(this.folder, "certificate.pem"), path.join(this.folder, "key.pem")];
    const request = "req -x509 -nodes -subj /CN=localhost -newkey ec -pkeyopt ec_paramgen_curve:P-256".split(" ");
    execFileSync("openssl", [...request, "-out", certificate, "-keyout", key], { stdio: "pipe" });
    return ["--tls-certificate", certificate, "--tls-key", key];
  }

  async start(flags: string[] = []): Promise<void> {
    const listen = this.latency ? "127.0.0.1:0" : this.address;
    const words = ["serve", "--content", this.content, "--data", this.data, "--listen", listen, "--guests"];
    const child = spawn(this.binary, [...words, ...flags], { stdio: ["ignore", "pipe", "pipe"] });
    this.process = child;
    let [output, log] = ["", ""];
    child.stdout.on("data", (data: Buffer) => (output += data.toString()));
    child.stderr.on("data", (data: Buffer) => (log += data.toString()));
    const address = await until("the server listens", () => {
      if (child.exitCode !== null || child.signalCode !== null) {
        throw new Error(`The server stopped:\n${log}`);
      }
      return /^listening on https?:\/\/(\S+)\n/m.exec(output)?.[1];
    });
    this.proxy?.stopListening();
    this.proxy = this.latency && new Proxy(address, this.latency);
    this.address = (await this.proxy?.start(Number(this.address.split(":")[1]))) ?? address;
    if (flags.includes("--telnet")) {
      this.telnetPort = Number(await until("telnet listens", () => /telnet:\/\/\S+:(\d+)\n/.exec(output)?.[1]));
    }
  }

  async kill(signal: "SIGKILL" | "SIGTERM" = "SIGKILL"): Promise<void> {
    const child = this.process;
    if (child?.exitCode === null && child.signalCode === null) {
      child.kill(signal);
      await once(child, "exit");
    }
    this.proxy?.stopListening();
  }

  async remove(): Promise<void> {
    await this.kill();
    this.proxy?.close();
    rmSync(this.folder, { recursive: true, force: true });
  }
}
