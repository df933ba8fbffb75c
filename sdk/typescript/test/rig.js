// A real `docket dev`, and the network between it and a client. sdk/sdk_test.go runs these tests.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { Docket, said } from "docket-client";

export async function until(condition) {
  for (const deadline = Date.now() + 60_000; !condition(); await sleep(10)) assert(Date.now() < deadline, "it never happened");
}

export const newTurn = () => ({
  conversationId: randomUUID(),
  messages: [said("Refund 400 on ORD-17", "ana")],
  callId: "call-1",
});

export class Dev {
  cwd = mkdtempSync(join(tmpdir(), "docket-"));
  url = "http://127.0.0.1:0";

  async start(config = process.env.DOCKET_TEST_CONFIG, env = {}) {
    const flags = ["--config", config, "--addr", new URL(this.url).host, "--log-level", "error"];
    this.process = spawn(process.env.DOCKET_BINARY, ["dev", ...flags], {
      cwd: this.cwd,
      env,
      stdio: ["ignore", "pipe", "inherit"],
    });
    [this.url] = /http\S+/.exec((await once(this.process.stdout, "data"))[0]);
    [this.agent, this.ana] = [this.token(), this.token("ana", "reviewer")];
    return this;
  }

  async kill() {
    this.process.kill("SIGKILL");
    await once(this.process, "exit");
  }

  async remove() {
    await this.kill();
    rmSync(this.cwd, { recursive: true });
  }

  token(user = "support-bot", role = "agent", ttl = "1h") {
    const flags = ["--tenant", "acme", "--sub", user, "--role", role, "--ttl", ttl];
    return execFileSync(process.env.DOCKET_BINARY, ["token", ...flags], { cwd: this.cwd, encoding: "utf8" }).trim();
  }

  async asAna(path, body) {
    const answer = await fetch(`${this.url}/v1/entries/${path}`, {
      method: body && "POST",
      body,
      headers: { Authorization: `Bearer ${this.ana}` },
    });
    assert(answer.ok, await answer.clone().text());
    return (await answer.json()).entry;
  }

  approve = (id, amendments) =>
    this.asAna(`${id}/decide`, `{"decision":"approve"${amendments ? `,"amendments":${amendments}` : ""}}`);
  approving = (amendments) => ({ onPending: (record) => this.approve(record.entry.entryId, amendments) });
  entry = (id) => this.asAna(id);

  /** Returns a client whose requests are noted. `network.after` may hold an answer back, replace it or lose it. */
  client(options) {
    const network = { urls: [], after() {}, count: (piece) => network.urls.filter((url) => url.includes(piece)).length };
    const noting = async (url, init) => {
      network.urls.push(url);
      const live = await fetch(url, init);
      const answer = new Response(await live.text(), live); // It has all arrived, so an abort no longer cuts it short.
      return (await network.after(url, answer.clone())) ?? answer;
    };
    return { docket: new Docket({ url: this.url, token: this.agent, fetch: noting, ...options }), network };
  }
}

/** Serves a function from (headers, body) to [status, text] on loopback, and returns its URL. */
export async function serve(t, answer) {
  const server = createServer(async (request, response) => {
    const [status, body] = answer(request.headers, await text(request));
    response.writeHead(status, { Connection: "close" }).end(body);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  t.after(() => server.close());
  return `http://127.0.0.1:${server.address().port}`;
}

export async function all(records) {
  const listed = [];
  for await (const record of records) listed.push(record);
  return listed;
}
