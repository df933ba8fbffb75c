// Files and decides an entry with a client generated from /openapi.json.
//
//   npm ci && npm start
//
// It reads DOCKET_URL, an agent's token from DOCKET_TOKEN and ana's from DOCKET_REVIEWER_TOKEN.
// openapi-fetch reads numbers as doubles; ../langgraph shows how to keep longer ones whole.
import { randomUUID } from "node:crypto";
import createClient, { type Client } from "openapi-fetch";
import type { components, paths } from "./docket-api.js";

function clientFor(token: string | undefined): Client<paths> {
  return createClient<paths>({ baseUrl: process.env.DOCKET_URL, headers: { Authorization: `Bearer ${token}` } });
}

const agent = clientFor(process.env.DOCKET_TOKEN);
const ana = clientFor(process.env.DOCKET_REVIEWER_TOKEN);

const filed = await agent.POST("/v1/entries", {
  body: {
    tool: "issue_refund",
    conversationId: randomUUID(),
    userId: "ana",
    utterance: "Refund 400 on ORD-17",
    args: { orderId: "ORD-17", amount: 400 },
  },
});
if (filed.error) throw new Error(`${filed.error.code}: ${filed.error.detail}`);

const decided = await ana.POST("/v1/entries/{id}/decide", {
  params: { path: { id: filed.data.entry.entryId } },
  body: { decision: "approve", amendments: { amount: 350 } },
});
if (decided.error) throw new Error(`${decided.error.code}: ${decided.error.detail}`);

const status: components["schemas"]["ReviewStatus"] = decided.data.reviewStatus;
console.log(`${status}: ${JSON.stringify(decided.data.values)}`);
