import { createContext } from 'preact';
import type { Amendment } from '../../editing/amendment.js';
import type { Edit } from '../../editing/edit.js';
import type { Part } from '../../reading/part.js';
import type { Entry } from '../../state/entries.js';
import type { Workspace } from '../../state/workspace.js';

export interface Editing {
  amendment: Amendment;
  /** Whether the reviewer has begun to amend, and whether they asked for a control on every row. */
  begun: boolean;
  everyRow: boolean;
  /** Null undoes the edit. */
  set(part: Part, edit: Edit | null): void;
}

/** What the parts of a card are drawn against. */
export interface Scope {
  editing?: Editing;
  /** What the two sides of a change are called. */
  sides: [old: string, now: string];
  /** What it means that a field is only on the old side. */
  leftOut?: string;
}

export const ScopeContext = createContext<Scope>({ sides: ['Old', 'New'] });

/** What the bar under a card is drawn from. */
export interface BarProps { workspace: Workspace; entry: Entry }
