// Several cards that are decided together, each by the same act that decides a single card.

import { forSeveral } from '../net/several.js';
import { viewOf } from '../reading/reading.js';
import { BATCH_LINK } from '../route.js';
import { focusNext, redraw } from '../screen.js';
import type { Acts } from './acts.js';
import type { Answers } from './answers.js';
import { awaitsMe, type Entries, type Entry } from './entries.js';
import type { Inbox } from './inbox.js';

/** The open batch is saved among the answers under this key, so that it outlives a reload and a new sign-in. */
const OPEN = 'batch';

export class Batch {
  selected = new Set<Entry>();
  act: 'approve' | 'reject' = 'reject';
  /** The cards that the last press sent. */
  sent: Entry[] = [];
  sending = false;

  constructor(private workspace: { acts: Acts; answers: Answers; entries: Entries; inbox: Inbox }) {}

  /** Each act has a reason of its own, which is saved as a single card's is. */
  get #key() {
    return `batch.${this.act}`;
  }

  get #ids() {
    return [...this.selected].map(({ id }) => id);
  }

  /** A reason is offered only while one of the cards that it was typed for is still in the batch. */
  get reason(): string {
    const { reason = '', cards = [] } = this.workspace.answers.get(this.#key) ?? {};
    return this.waiting.some(({ id }) => cards.includes(id)) ? reason : '';
  }

  set reason(reason: string) {
    if (reason) this.workspace.answers.change(this.#key, { act: this.act, reason, cards: this.#ids });
    else this.workspace.answers.discard(this.#key);
  }

  /** The selected cards that still wait. */
  get waiting(): Entry[] {
    return [...this.selected].filter(awaitsMe);
  }

  /** The cards that the act would decide. */
  get included(): Entry[] {
    return this.waiting.filter((entry) => !this.whyLeftOut(entry));
  }

  get needsReason(): boolean {
    return this.included.some(({ frame }) => frame.requireReason);
  }

  /** Whether the screen has a place for a reason. A decision sends only what is on the screen. */
  get showsReason(): boolean {
    return this.act === 'reject' || this.needsReason;
  }

  whyLeftOut({ id, frame }: Entry): string | undefined {
    if (this.act === 'reject') return undefined;
    return viewOf(frame).alarm ?? (this.workspace.answers.get(id) && 'You have begun another answer to it');
  }

  select(entries: Entry[], selected: boolean): void {
    if (this.waiting.length === 0) this.selected.clear();
    for (const entry of entries) this.selected[selected ? 'add' : 'delete'](entry);
    this.sent = [];
    this.#selectionChanged();
  }

  /** Unticks the cards that a filter hides, so that nobody decides what they cannot see. */
  keepInSight(): void {
    for (const entry of this.selected) if (!this.workspace.inbox.shows(entry)) this.selected.delete(entry);
    this.#selectionChanged();
  }

  #selectionChanged() {
    if (this.workspace.answers.get(OPEN)) this.workspace.answers.change(OPEN, { cards: this.#ids });
    redraw();
  }

  open(act: Batch['act']): void {
    this.act = act;
    this.sent = [];
    this.workspace.answers.change(OPEN, { act, cards: this.#ids });
    location.hash = BATCH_LINK;
    focusNext('#card-title');
    redraw();
  }

  /** Opens the batch that was open before the page was loaded. */
  async restore(): Promise<void> {
    const { answers, entries } = this.workspace;
    const { act, cards = [] } = answers.get(OPEN) ?? {};
    this.act = act === 'approve' ? 'approve' : 'reject';
    await forSeveral(cards, (id) => entries.refresh(id));
    this.selected = new Set(cards.flatMap((id) => entries.get(id) ?? []));
    redraw();
  }

  /** Forgets the reason, and the cards that no longer wait. */
  close(): void {
    this.reason = '';
    this.selected = new Set(this.waiting);
    this.workspace.answers.discard(OPEN);
  }

  /** @param entries exactly those that the reviewer was shown */
  async send(entries: Entry[]): Promise<void> {
    const [act, reason] = [this.act, this.showsReason ? this.reason.trim() : ''];
    [this.sent, this.sending] = [entries, true];
    const { acts, answers } = this.workspace;
    // While a card waits for its turn, the reviewer may open it and begin to edit or reject it.
    await forSeveral(entries, async (entry) => (act === 'approve' && answers.get(entry.id)) || acts[act](entry, reason));
    this.sending = false;
    if (!entries.some(awaitsMe)) this.close();
    focusNext('#card-title');
    redraw();
  }
}
