// A list as a table or as items, and what is nested in one. Rows that need no reading are folded, as in a diff.

import type { ComponentChild, RefObject } from 'preact';
import { useContext, useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { Part } from '../../reading/part.js';
import { rank } from '../../reading/reading.js';
import { counted } from '../../text/words.js';
import { Line } from '../text.js';
import { type Scope, ScopeContext } from './context.js';
import { Editable, ListTools, RowTools } from './editable.js';
import { useScreenfulFirst } from './screenful.js';
import { Notes, Sources, YOUR_EDIT } from './source.js';
import { LeafValue } from './value.js';

/** A list up to this long is shown whole. A table with more columns than this is drawn as groups. */
const [SHORT_LIST, MOST_COLUMNS] = [6, 7];

export function Nested({ part }: { part: Part }): ComponentChild {
  if (part.form === 'list') return <Editable part={part}><List list={part} /></Editable>;
  if (part.form === 'group') {
    return <dl class="members">{part.parts.map((member) => <div><dt><Line text={member.title} /></dt><dd><Nested part={member} /></dd></div>)}</dl>;
  }
  return <Cell part={part} />;
}

/** A short value with no space in it, such as a date or an id. A table does not break one at its hyphens. */
const WORD = /^\S{1,24}$/;

function Cell({ part }: { part: Part }) {
  const { concern, pointer, value, old = value } = part;
  const edited = useContext(ScopeContext).editing?.amendment.changes.has(pointer);
  return (
    <div class="cell" data-pointer={pointer} data-concern={concern} data-word={[value, old].every((text) => typeof text === 'string' && WORD.test(text))}>
      <Editable part={part}><LeafValue part={part} /></Editable>
      {!edited && <Notes part={part} />}
      {edited ? <Sources sources={YOUR_EDIT} brief /> : concern !== 'unchanged' && <Sources sources={part.sources} brief />}
      {concern === 'doubt' && <span class="flag">Has a doubt</span>}
    </div>
  );
}

/** Returns the rows in order, with each run of folded ones as an array. */
function folded(list: Part, { editing }: Scope, opened: Set<Part>): (Part | Part[])[] {
  const edited = (row: Part) => [...(editing?.amendment.edits.keys() ?? [])].some((at) => `${at}/`.startsWith(`${row.pointer}/`));
  const matters = (row: Part) => (list.change === 'changed' && row.change !== 'same') || rank(row.concern) >= rank('model');
  if (list.parts.length <= SHORT_LIST || list.note || !list.parts.some(matters)) return list.parts;
  const runs: (Part | Part[])[] = [];
  for (const row of list.parts) {
    const last = runs.at(-1);
    if (matters(row) || opened.has(row) || edited(row)) runs.push(row);
    else if (Array.isArray(last)) last.push(row);
    else runs.push([row]);
  }
  return runs.map((run) => (Array.isArray(run) && run.length === 1 ? run[0] : run));
}

const ROW_CHANGES: Partial<Record<Part['change'], string>> = { added: 'Added', removed: 'Removed' };

/** Turns a table into a stack of rows whenever its values do not fit side by side. */
function useStacking(box: RefObject<HTMLDivElement>): void {
  useLayoutEffect(() => {
    const [outer, table] = [box.current!, box.current!.querySelector(':scope > table')];
    if (!table) return;
    const arrange = () => {
      outer.removeAttribute('data-stacked');
      outer.toggleAttribute('data-stacked', table.scrollWidth > outer.clientWidth || !!table.querySelector('td :is(.nested, .members, .editor .json)'));
    };
    arrange();
    // Stacking changes the table's size, so watching that size would loop. The pane's size and the table's content are watched instead.
    const [resizes, changes] = [new ResizeObserver(arrange), new MutationObserver(arrange)];
    resizes.observe(outer.closest('.pane')!);
    changes.observe(table, { subtree: true, childList: true, characterData: true });
    return () => [resizes, changes].forEach((watcher) => watcher.disconnect());
  }, []);
}

function List({ list }: { list: Part }) {
  const scope = useContext(ScopeContext);
  const [opened, setOpened] = useState(new Set<Part>());
  const runs = useScreenfulFirst(folded(list, scope, opened));
  const columns = [...new Map(list.parts.flatMap((row) => row.parts).map(({ key, title }) => [key, title]))];
  const dropped = (row: Part) => scope.editing?.amendment.edits.get(row.pointer)?.kind === 'drop';
  const changeOf = (row: Part) => (dropped(row) ? 'Removed' : list.change === 'changed' ? ROW_CHANGES[row.change] : undefined);
  const numberOf = ({ key }: Part) => Number(key) + 1;
  const keyOf = (row: Part) => row.pointer || list.parts.indexOf(row);
  const unfold = (rows: Part[]) => (
    <button type="button" class="unfold" onClick={({ currentTarget }) => {
      currentTarget.closest<HTMLElement>('.nested')?.focus({ preventScroll: true });
      setOpened(new Set([...opened, ...rows]));
    }}>Show {counted(rows.length, list.change === 'changed' ? 'unchanged row' : 'unflagged row')}</button>
  );
  const box = useRef<HTMLDivElement>(null);
  useStacking(box);
  const tabular = list.parts.every((row) => row.form === 'group') && columns.length <= MOST_COLUMNS;
  return (
    <div ref={box} class="nested" tabIndex={-1}>
      <Notes part={list} />
      {list.shared && <div class="shared"><Sources sources={list.shared} /></div>}
      {tabular ? (
        <table>
          <thead><tr><th scope="col">Row</th>{columns.map(([, title]) => <th scope="col"><Line text={title} /></th>)}</tr></thead>
          <tbody>
            {runs.map((row) => (Array.isArray(row) ? <tr key={keyOf(row[0])} class="folded"><td colSpan={columns.length + 1}>{unfold(row)}</td></tr> : (
              <tr key={keyOf(row)} data-change={changeOf(row)}>
                <th scope="row">{row.pointer && numberOf(row)} {changeOf(row)}<RowTools row={row} /></th>
                {columns.map(([key, title]) => {
                  const cell = row.parts.find((part) => part.key === key);
                  return <td>{cell && [<span class="column"><Line text={title} /></span>, <Nested part={cell} />]}</td>;
                })}
              </tr>
            )))}
          </tbody>
        </table>
      ) : (
        <ul class="items">
          {runs.map((row) => (Array.isArray(row) ? <li key={keyOf(row[0])} class="folded">{unfold(row)}</li> : (
            <li key={keyOf(row)} data-change={changeOf(row)}>
              <span class="item-number">{changeOf(row) ?? numberOf(row)}</span><Nested part={row} /><RowTools row={row} />
            </li>
          )))}
        </ul>
      )}
      <ListTools list={list} />
    </div>
  );
}
