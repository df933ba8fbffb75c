// What a reviewer can do to an entry, one request at a time.

import { Amendment } from '../editing/amendment.js';
import { keysOf } from '../json/pointer.js';
import { own, same } from '../json/value.js';
import { type Api, ApiError } from '../net/api.js';
import { readingOf } from '../reading/reading.js';
import { entryLink, type Route } from '../route.js';
import { focusNext, redraw } from '../screen.js';
import type { EntryRecord, PreservedAmendments } from '../wire.js';
import type { Answer, Answers } from './answers.js';
import type { Entries, Entry } from './entries.js';
import { explain, type LateEdits } from './refusals.js';

/** What the acts need of a workspace. */
interface Desk { api: Api; entries: Entries; answers: Answers; route: Route; decided(id: string): void }

/**
 * A failure is shown until the reviewer changes their answer. If the request may have applied, `untilVersion` is the version
 * that it was sent for, since a later one shows what happened. For a plain refusal it is Infinity.
 */
interface Failure { text: string; answer?: Answer; untilVersion: number }

export class Acts {
  #busy = new Set<string>();
  #failures = new Map<string, Failure>();

  constructor(private workspace: Desk) {}

  isBusy({ id }: Entry): boolean {
    return this.#busy.has(id);
  }

  /** Says why the last act did not apply, for as long as that is true. */
  failure(entry: Entry): string | undefined {
    const failure = this.#failures.get(entry.id);
    return failure && !(failure.untilVersion < Infinity && entry.behind) && entry.frame.version <= failure.untilVersion && failure.answer === this.#answer(entry) ? failure.text : undefined;
  }

  /** Rewords the failures of requests that got no answer. Had one applied, its entry would have a new version by now, which hides the failure. */
  outageEnded(): void {
    for (const failure of this.#failures.values()) if (failure.untilVersion < Infinity) failure.text = 'Docket is back, and has no record of your answer. Send it again.';
  }

  /** An answer keeps its edits when it turns into another act, such as a withdrawal. They are out of sight then, and so do not count. */
  amendment(entry: Entry): Amendment {
    const answer = this.#answer(entry);
    return new Amendment(readingOf(entry.frame), new Map(answer?.act === 'amend' ? answer.edits : []));
  }

  begin({ id }: Entry, act: Answer['act']): void {
    this.#failures.delete(id);
    focusNext(act === 'amend' ? '.control, .edit' : '.decision :is(input, textarea)');
    this.workspace.answers.change(id, { act, everyRow: act === 'amend' });
  }

  cancel({ id }: Entry): void {
    this.#failures.delete(id);
    focusNext('#card-title');
    this.workspace.answers.discard(id);
  }

  /** Approves with the answer's edits. For an expired entry the service keeps them instead. */
  async approve(entry: Entry, reason = this.#reason(entry)): Promise<void> {
    const amendment = this.amendment(entry);
    if (amendment.misfits.size > 0) {
      this.#failures.set(entry.id, { text: 'Nothing was sent: a value does not fit yet.', answer: this.#answer(entry), untilVersion: Infinity });
      focusNext('.editor:has(.misfit) :is(.control, button)');
      return redraw();
    }
    await this.#send(entry, ({ api }) => api.decide(entry.id, { decision: 'approve', reason: reason || undefined, amendments: amendment.toWire() }));
  }

  reject(entry: Entry, reason = this.#reason(entry)): Promise<void> {
    return this.#send(entry, ({ api }) => api.decide(entry.id, { decision: 'reject', reason: reason || undefined }));
  }

  withdraw(entry: Entry): Promise<void> {
    return this.#send(entry, ({ api }) => api.withdraw(entry.id, this.#reason(entry)));
  }

  revoke(entry: Entry): Promise<void> {
    return this.#send(entry, ({ api }) => api.revoke(entry.id, this.#reason(entry)));
  }

  written(entry: Entry): Promise<void> {
    return this.#send(entry, ({ api }) => api.settle(entry.id, 'executed', this.#reason(entry)));
  }

  unwritten(entry: Entry): Promise<void> {
    return this.#send(entry, ({ api }) => api.settle(entry.id, 'failed', this.#reason(entry)));
  }

  refer(entry: Entry): Promise<void> {
    const { to = '', toGroup } = this.#answer(entry) ?? {};
    return this.#send(entry, ({ api }) => api.refer(entry.id, { [toGroup ? 'reviewerGroup' : 'reviewerUserId']: to.trim(), reason: this.#reason(entry) }));
  }

  /** Files an expired entry again, with any edits that are still only in the answer. */
  async resubmit(entry: Entry): Promise<void> {
    if (this.amendment(entry).size > 0) await this.approve(entry);
    if (this.amendment(entry).size > 0) return;
    await this.#send(entry, async ({ api, entries }) => {
      const successor = await api.resubmit(entry.id);
      entries.refresh(entry.id);
      location.hash = entryLink(successor.entry.entryId);
      return successor;
    });
  }

  #answer({ id }: Entry) {
    return this.workspace.answers.get(id);
  }

  #reason(entry: Entry) {
    return this.#answer(entry)?.reason.trim() ?? '';
  }

  async #send(entry: Entry, request: (desk: Desk) => Promise<EntryRecord>) {
    if (this.isBusy(entry)) return;
    const { version } = entry.frame;
    this.#busy.add(entry.id);
    this.#failures.delete(entry.id);
    redraw();
    try {
      await this.workspace.entries.takeRecord(await request(this.workspace));
      this.workspace.decided(entry.id);
      this.#done(entry);
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      await this.#refused(entry, error, version);
    } finally {
      this.#busy.delete(entry.id);
      redraw();
    }
  }

  #done({ id }: Entry) {
    if (this.workspace.route.entryId === id) focusNext('.decision-state');
    this.workspace.answers.discard(id);
  }

  async #refused(entry: Entry, error: ApiError, sentVersion: number) {
    const { entries, answers, route } = this.workspace;
    if (error.record) await entries.takeRecord(error.record);
    const late = error.code === 'decision-expired' && error.record ? await this.#fateOfEdits(entry, error.record) : 'none';
    if (late === 'kept' || late === 'offered') this.#done(entry);
    else if (error.record && route.entryId === entry.id) focusNext('.decision-state');
    // The amended call may match another policy, which asks for a reason that the card did not.
    else if (error.code === 'invalid-request' && /\breason\b/.test(error.message) && this.#answer(entry)) answers.change(entry.id, { reasonAsked: true });
    this.#failures.set(entry.id, { text: explain(error, late), answer: this.#answer(entry), untilVersion: error.inDoubt ? sentVersion : Infinity });
  }

  async #fateOfEdits(entry: Entry, { entry: { preservedAmendments, lineage } }: EntryRecord): Promise<LateEdits> {
    const amendment = this.amendment(entry);
    const edited = new Set([...amendment.changes.keys()].map((pointer) => keysOf(pointer)[0]));
    if (edited.size === 0) return 'none';
    const areMine = (held?: PreservedAmendments | null) => !!held && Object.keys(held.amendments ?? {}).length === edited.size &&
      amendment.reading.fields.every((field) =>
        !edited.has(String(field.key)) || same(own(held.amendments, String(field.key)) ?? null, amendment.outcomeOf(field) ?? null));
    if (!lineage.supersededBy) return areMine(preservedAmendments) ? 'kept' : preservedAmendments ? 'second' : 'lost';
    await this.workspace.entries.refresh(lineage.supersededBy);
    return areMine(this.workspace.entries.get(lineage.supersededBy)?.frame.offered) ? 'offered' : 'superseded';
  }
}
