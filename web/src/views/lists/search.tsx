// The history and the audit, with their filters.

import type { ComponentProps } from 'preact';
import { useEffect, useLayoutEffect, useRef, useState } from 'preact/hooks';
import { isDay } from '../../editing/strings.js';
import { queryOf } from '../../route.js';
import type { Search } from '../../state/search.js';
import type { Workspace } from '../../state/workspace.js';
import { type Filter, FILTERS } from '../../text/filters.js';
import { Button } from '../button.js';
import { Fold } from '../card/section.js';
import { Failure } from '../failure.js';
import { Download } from './download.js';
import { note, Rows } from './rows.js';

/** An input that leaves typing alone, and takes its value from the address when that changes in another way, as by Back. */
function FilterInput({ value, ...rest }: ComponentProps<'input'> & { value: string }) {
  const input = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => {
    if (input.current!.value.trim() !== value) input.current!.value = value;
  }, [value]);
  return <input {...rest} ref={input} />;
}

export function FilterFields({ workspace, filters }: { workspace: Workspace; filters: Filter[] }) {
  return (
    <div class="filter-fields">
      {filters.map(({ name, label, type, example, options }) => {
        const change = ({ currentTarget }: Event) => workspace.filter({ [name]: (currentTarget as HTMLInputElement).value.trim() });
        // The address can hold what a menu or a date picker cannot show, such as the exact times that Insights links to.
        const value = workspace.route.filters[name] ?? '';
        const choices: Filter['options'] = options && { '': 'Any', ...options };
        return (
          <label>
            {label}
            {choices
              ? <select name={name} value={value} onChange={change}>{Object.entries({ ...choices, [value]: choices[value] ?? value }).map(([key, words]) => <option value={key}>{words}</option>)}</select>
              : <FilterInput name={name} type={type && (!value || isDay(value)) ? type : 'text'} placeholder={example && `such as ${example}`} value={value} autocapitalize="off" spellcheck={false} onChange={change} />}
          </label>
        );
      })}
    </div>
  );
}

/** How long typing must pause before a search begins. */
const PAUSE_MS = 250;

function progressOf({ total, counted, busy, examined, downloaded }: Search): string {
  const found = `${total.toLocaleString()} found`;
  if (downloaded !== undefined) return `${downloaded.toLocaleString()} read for the file`;
  if (counted) return found;
  return busy ? `${found} so far, in ${examined.toLocaleString()} searched` : `${found} in the newest ${examined.toLocaleString()}`;
}

function Progress({ workspace, search }: { workspace: Workspace; search: Search }) {
  const { counted, busy, stale } = search;
  return (
    <div class="progress">
      <span id="count" role="status" aria-busy={busy}>{progressOf(search)}</span>
      {busy ? <Button id="stop" look="link" press={() => search.stop()}>Stop</Button> : !counted && <Button id="count-all" look="link" press={() => search.count()}>Count all</Button>}
      {stale && <p class="flag">This list may be out of date. <Button id="reread" look="link" press={() => workspace.searchAfresh()}>Read it again</Button></p>}
      <Failure text={search.problem && `The list could not be read: ${search.problem}.`} />
    </div>
  );
}

export function SearchList({ workspace, search }: { workspace: Workspace; search: Search }) {
  const { rows, filters, problem, busy } = search;
  const [typed, setTyped] = useState<string>();
  useEffect(() => {
    const timer = setTimeout(() => typed !== undefined && (workspace.filter({ q: typed.trim() }), setTyped(undefined)), PAUSE_MS);
    return () => clearTimeout(timer);
  }, [typed]);
  const active = FILTERS[search.list].filter(({ name }) => filters[name]).length;
  const more = search.hasMore ? () => search.loadMore() : undefined;
  return (
    <>
      <div class="toolbar searching">
        <FilterInput id="search" type="search" aria-label="Search" placeholder="Search" value={filters.q ?? ''} onInput={({ currentTarget }) => setTyped(currentTarget.value)} />
        <Download key={queryOf(filters)} search={search} />
      </div>
      <div class="list-body">
        <Progress workspace={workspace} search={search} />
        <Fold name="filters" title={active > 0 ? `Filters (${active})` : 'Filters'}><FilterFields workspace={workspace} filters={FILTERS[search.list]} /></Fold>
        {!!filters.field !== !!filters.equals && note('Give both an argument and what it equals, to filter on it.')}
        <Rows workspace={workspace} entries={rows} more={more} />
        {rows.length === 0 && !busy && !problem && note(search.counted ? 'Nothing was found.' : 'Nothing was found so far.')}
        {more && (rows.length > 0 || !busy) && <Button id="more" press={more}>{problem ? 'Try again' : 'Show older'}</Button>}
      </div>
    </>
  );
}
