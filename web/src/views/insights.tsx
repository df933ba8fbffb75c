// What became of the writes, for an admin. Each figure leads to its entries in the audit.

import { useEffect, useState } from 'preact/hooks';
import { ApiError } from '../net/api.js';
import { type Filters, listLink, queryOf } from '../route.js';
import { type Counts, readInsights, sum, type Summary, type Tally } from '../state/insights.js';
import type { Workspace } from '../state/workspace.js';
import { FILTERS, HOLDS, OUTCOMES } from '../text/filters.js';
import { counted, toolInWords } from '../text/words.js';
import { Section } from './card/section.js';
import { Failure } from './failure.js';
import { FilterFields } from './lists/search.js';
import { Line } from './text.js';

const DAY_MS = 24 * 3600_000;
const RETRY_MS = 5_000;
/** A tool is pointed out once people have approved this many of its calls unchanged, nearly all within this many seconds. */
const [ENOUGH, HASTY_SECONDS, NEARLY_ALL] = [20, 15, 0.9];

interface Slice { name: string; words: string; count: number; filters: Filters }

/** One line of a chart. Its slices are as long as their share of `whole`, and each count is a link. */
function Bar({ label, slices, whole, shares = false }: { label: string; slices: Slice[]; whole: number; shares?: boolean }) {
  const shown = slices.filter(({ count }) => count > 0);
  return (
    <li class="bar">
      <span class="bar-label"><Line text={label} /></span>
      <span class="bar-track" aria-hidden="true">{shown.map(({ name, count }) => <span data-outcome={name} style={{ width: `${(100 * count) / whole}%` }} />)}</span>
      <span class="bar-figures">
        {shown.map(({ name, words, count, filters }) => (
          <a href={listLink('audit', filters)} data-outcome={name}>{count} {words}{shares && ` (${Math.round((100 * count) / whole)}%)`}</a>
        ))}
      </span>
    </li>
  );
}

const outcomesOf = (counts: Counts, filters: Filters): Slice[] =>
  Object.entries(OUTCOMES).map(([name, words]) => ({ name, words: words.toLowerCase(), count: counts[name] ?? 0, filters: { ...filters, outcome: name } }));

const inWords = (seconds: number) => (seconds < 60 ? `${seconds} s` : seconds < 3600 ? `${seconds / 60} min` : `${seconds / 3600} h`);

function isHasty({ outcomes: { approved = 0, amended, rejected }, decisions }: Tally, limits: number[]): boolean {
  return approved >= ENOUGH && !amended && !rejected && sum(decisions.filter((_, i) => limits[i] <= HASTY_SECONDS)) >= NEARLY_ALL * approved;
}

function Charts({ summary: { from, to, all, byDay, byTool, decisionSeconds: limits } }: { summary: Summary }) {
  const period = { from, to };
  const largest = (counts: number[]) => Math.max(1, ...counts);
  const tools = [...byTool].sort(([, a], [, b]) => sum(b.outcomes) - sum(a.outcomes));
  const busiest = largest([...byDay.values()].map(({ outcomes }) => sum(outcomes)));
  // The period may begin or end in the middle of a day.
  const inPeriod = (time: number) => new Date(Math.min(Math.max(time, Date.parse(from)), Date.parse(to))).toJSON();
  const dayOf = (day: string) => ({ from: inPeriod(Date.parse(day)), to: inPeriod(Date.parse(day) + DAY_MS) });
  return (
    <>
      {tools.filter(([, tally]) => isHasty(tally, limits)).map(([tool, { outcomes }]) => (
        <p class="hasty">
          People approved all <a href={listLink('audit', { ...period, tool, outcome: 'approved' })}>{counted(outcomes.approved, 'call')}</a> of <b><Line text={toolInWords(tool)} /></b> that
          they decided, nearly always within seconds. Run <code>docket suggest</code> to see whether a standing order could.
        </p>
      ))}
      <Section name="by-tool" title="Outcomes by tool">
        <ul class="bars">{tools.map(([tool, { outcomes }]) => <Bar label={toolInWords(tool)} slices={outcomesOf(outcomes, { ...period, tool })} whole={sum(outcomes)} shares />)}</ul>
      </Section>
      <Section name="by-day" title="Outcomes by day, in UTC">
        <ul class="bars">{[...byDay].sort(([a], [b]) => b.localeCompare(a)).map(([day, { outcomes }]) => <Bar label={day} slices={outcomesOf(outcomes, dayOf(day))} whole={busiest} />)}</ul>
      </Section>
      <Section name="by-time" title="Time to a decision">
        <ul class="bars">
          {all.decisions.map((count, i) => (
            <Bar label={i < limits.length ? `Up to ${inWords(limits[i])}` : `Over ${inWords(limits[i - 1])}`} whole={largest(all.decisions)}
              slices={[{ name: 'approved', words: 'decided', count, filters: { ...period, took: `${limits[i - 1] ?? 0}-${limits[i] ?? ''}` } }]} />
          ))}
        </ul>
      </Section>
      <Section name="by-hold" title="Why standing orders left a call to a person">
        {sum(all.holds) === 0 && <p class="muted">No standing order held anything back.</p>}
        <ul class="bars">
          {Object.entries(all.holds).sort(([, a], [, b]) => b - a).map(([hold, count]) => (
            <Bar label={HOLDS[hold] ?? hold} whole={largest(Object.values(all.holds))} slices={[{ name: 'amended', words: 'held', count, filters: { ...period, hold } }]} />
          ))}
        </ul>
      </Section>
    </>
  );
}

export function InsightsView({ workspace }: { workspace: Workspace }) {
  const { filters } = workspace.route;
  const [{ summary, problem, count }, setState] = useState<{ summary?: Summary; problem?: ApiError; count?: number }>({});
  const [attempt, setAttempt] = useState(0);
  useEffect(() => {
    // An outage ends by itself, and so must its error.
    if (!problem?.inDoubt) return;
    const timer = setTimeout(() => setAttempt(attempt + 1), RETRY_MS);
    return () => clearTimeout(timer);
  }, [problem, attempt]);
  useEffect(() => {
    const stop = new AbortController();
    setState({});
    readInsights(workspace.api, filters, stop.signal, (count) => setState({ count })).then(
      (summary) => stop.signal.aborted || setState({ summary }),
      (error) => (error instanceof ApiError ? stop.signal.aborted || setState({ problem: error }) : Promise.reject(error)));
    return () => stop.abort();
  }, [queryOf(filters), attempt]);
  return (
    <div class="sheet insights">
      <h1 id="card-title" tabIndex={-1}>Insights</h1>
      <FilterFields workspace={workspace} filters={FILTERS.insights} />
      <Failure text={problem && `The counts could not be read: ${problem.message}.`} />
      <p class="muted" role="status">
        {summary ? `${counted(sum(summary.all.outcomes), 'write')} ${filters.from ? 'in these days' : 'in 30 days'}` : !problem && `Counting… ${count ?? ''}`}
      </p>
      {summary && summary.byDay.size > 0 && <Charts summary={summary} />}
    </div>
  );
}
