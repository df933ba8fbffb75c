// Every entry that the page has seen, each at the highest version seen.

import { stringify } from '../json/value.js';
import { type Api, ApiError, ignoreApiError } from '../net/api.js';
import { forSeveral } from '../net/several.js';
import { redraw } from '../screen.js';
import type { CardFrame, CardVersion, EntryRecord, NoticeFrame, Permissions } from '../wire.js';

/** Of the cards that left the inbox while the page was not live, only this many are read to learn who settled them. */
const MOST_EXPLAINED = 50;

export interface Entry {
  id: string;
  frame: CardFrame;
  deadline: number;
  /** Whether the service last said that it is this reviewer's to decide. */
  mine: boolean;
  /** What this person may do to it. A card that was read over HTTP has this, and one that the socket pushed does not. */
  may?: Permissions;
  /** The entry has changed in some way that the frame does not yet show. */
  behind?: boolean;
  /** The last attempt to read it failed. */
  unreachable?: boolean;
}

export const isPending = ({ frame }: Entry): boolean => frame.reviewStatus === 'Pending' || frame.reviewStatus === 'Deferred';
export const awaitsMe = (entry: Entry): boolean => entry.mine && isPending(entry);

export class Entries {
  #byId = new Map<string, Entry>();
  /** The versions of notices that came before their card. */
  #early = new Map<string, number>();
  #missing = new Set<string>();

  constructor(private api: Api) {}

  get(id: string): Entry | undefined {
    return this.#byId.get(id);
  }

  isMissing(id: string): boolean {
    return this.#missing.has(id);
  }

  all(): Entry[] {
    return [...this.#byId.values()];
  }

  waiting(): Entry[] {
    return this.all().filter(awaitsMe);
  }

  /** Whether the page lacks a card, or has an older one. */
  lacks({ docketId, version }: CardVersion): boolean {
    const entry = this.get(docketId);
    return !entry || entry.frame.version < version;
  }

  takeCard(frame: CardFrame): Entry {
    const id = frame.docketId;
    const entry = this.get(id) ?? { id, frame, deadline: Date.parse(frame.card.requiredBy), mine: false };
    if (frame.version >= entry.frame.version) {
      // A list shows an overdue entry as expired before any write has given it a new version.
      const expired = isPending(entry) && frame.reviewStatus === 'Expired';
      // Only a card that is read by itself tells of the conversation's other writes, and they change with no new version of this one.
      const othersChanged = frame.related && stringify(frame.related) !== stringify(entry.frame.related ?? []);
      if (frame.version > entry.frame.version || expired || othersChanged || entry.behind) Object.assign(entry, { frame, may: undefined });
      // A card is pushed only to those who may decide it.
      Object.assign(entry, { mine: frame.may?.decide ?? entry.may?.decide ?? true, may: frame.may ?? entry.may, behind: false, unreachable: false });
    }
    this.#byId.set(id, entry);
    this.#missing.delete(id);
    if ((this.#early.get(id) ?? 0) > frame.version) this.refresh(id);
    this.#early.delete(id);
    redraw();
    return entry;
  }

  /** Takes the answer to an act. A record is not a card, so the card is read again. */
  async takeRecord({ entry: { entryId }, version, reviewStatus, steps }: EntryRecord): Promise<void> {
    await this.refresh(entryId);
    const entry = this.get(entryId);
    if (entry && entry.frame.version < version) {
      Object.assign(entry, { frame: { ...entry.frame, version, reviewStatus, steps }, mine: false, may: undefined, behind: true });
    }
  }

  /** Takes word that an entry has a new version. */
  takeChange({ docketId, version }: CardVersion, kind?: NoticeFrame['notification']['kind']): void {
    const entry = this.get(docketId);
    if (!entry) {
      this.#early.set(docketId, version);
    } else if (version === entry.frame.version + 1 && (kind === 'docket-expiring' || kind === 'docket-expired')) {
      // The notice says all that a row shows, so a thousand deadlines cost no request.
      const reviewStatus = kind === 'docket-expired' ? 'Expired' : entry.frame.reviewStatus;
      Object.assign(entry, { frame: { ...entry.frame, version, reviewStatus }, behind: true });
      redraw();
    } else if (version > entry.frame.version) {
      this.refresh(docketId);
    }
  }

  /** Takes the ids of cards that are no longer in the inbox. */
  async takeGone(ids: Set<string>): Promise<void> {
    const gone = this.waiting().filter((entry) => ids.has(entry.id));
    for (const entry of gone) Object.assign(entry, { mine: false, may: undefined, behind: true });
    redraw();
    await forSeveral(gone.slice(0, MOST_EXPLAINED), ({ id }) => this.refresh(id));
  }

  /** Reads an entry as it stands now. */
  async refresh(id: string): Promise<void> {
    try {
      this.takeCard(await this.api.card(id));
    } catch (error) {
      ignoreApiError(error);
      const entry = this.get(id);
      if (error instanceof ApiError && [400, 403, 404, 422].includes(error.status)) {
        if (entry) entry.mine = false;
        this.#byId.delete(id);
        this.#missing.add(id);
      } else if (entry) {
        entry.unreachable = true;
      }
      redraw();
    }
  }
}
