// The service's counts, read to their end and added up.

import type { Api } from '../net/api.js';
import type { Filters } from '../route.js';
import type { Insight } from '../wire.js';

export type Counts = Record<string, number>;

export interface Tally { outcomes: Counts; holds: Counts; decisions: number[] }

export interface Summary {
  from: string;
  to: string;
  decisionSeconds: number[];
  all: Tally;
  byDay: Map<string, Tally>;
  byTool: Map<string, Tally>;
}

const empty = (): Tally => ({ outcomes: {}, holds: {}, decisions: [] });

export const sum = (counts: Counts | number[]): number => Object.values(counts).reduce((a, b) => a + b, 0);

function add(tally: Tally, row: Insight) {
  for (const kind of ['outcomes', 'holds'] as const) {
    for (const [name, count] of Object.entries(row[kind] ?? {})) tally[kind][name] = (tally[kind][name] ?? 0) + Number(count);
  }
  row.decisions.forEach((count, i) => (tally.decisions[i] = (tally.decisions[i] ?? 0) + count));
}

/** @param progress is told how many entries have been counted so far */
export async function readInsights(api: Api, filters: Filters, signal: AbortSignal, progress: (count: number) => void): Promise<Summary> {
  let page = await api.insights(filters, null);
  const summary: Summary = { ...page, all: empty(), byDay: new Map(), byTool: new Map() };
  for (;;) {
    for (const row of page.items) {
      for (const [tallies, key] of [[summary.byDay, row.day], [summary.byTool, row.tool]] as const) {
        if (!tallies.has(key)) tallies.set(key, empty());
        add(tallies.get(key)!, row);
      }
      add(summary.all, row);
    }
    if (!page.nextCursor || signal.aborted) return summary;
    progress(sum(summary.all.outcomes));
    page = await api.insights({ from: summary.from, to: summary.to }, page.nextCursor);
  }
}
