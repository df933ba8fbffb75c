// The note by which a later turn finds the entry of a paused call.
import assert from "node:assert/strict";
import { once } from "node:events";
import { after, test } from "node:test";
import { Dev, newTurn } from "./rig.js";

const dev = await new Dev().start();
after(() => dev.remove());

const noted = { docket: { call: "call-1", turn: "first" } };

test("an entry is resumed whatever its note says", async () => {
  const { docket } = dev.client();
  for (const stored of [undefined, { docket: { call: "call-1", turn: null } }]) {
    const turn = newTurn();
    const file = (amount, metadata) => docket.file("issue_refund", { amount }, { ...turn, metadata });
    assert.equal((await file(1, stored)).entry.entryId, (await file(1, noted)).entry.entryId);
    await assert.rejects(file(2, noted), { code: "replay-differs" });
  }
});

test("a turn that runs again keeps its entries, and an outage stops no turn", async () => {
  const [{ docket, network }, turn] = [dev.client({ attempts: 1 }), { ...newTurn(), metadata: noted }];
  const { entryId } = (await docket.file("issue_refund", { amount: 1 }, turn)).entry;
  async function statusAfter(name) {
    await docket.overtake({ conversationId: turn.conversationId, turn: name, isNew: true, settledToo: false });
    return (await dev.entry(entryId)).status;
  }

  assert.equal(await statusAfter("first"), "pending");
  const warned = once(process, "warning");
  network.after = () => new Response("", { status: 503 });
  assert.equal(await statusAfter("second"), "pending");
  assert.match((await warned)[0].message, /could not be asked/);
  network.after = () => {};
  assert.equal(await statusAfter("third"), "withdrawn");
});
