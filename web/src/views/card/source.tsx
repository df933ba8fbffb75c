// What the view says beside a value: where it came from, the doubts about it, and the record behind it.

import { useState } from 'preact/hooks';
import type { Part } from '../../reading/part.js';
import type { Quote, ViewSource } from '../../wire.js';
import { Icon, type IconName } from '../icon.js';
import { Line, marksOf, Paragraphs, Words } from '../text.js';
import { bare } from './value.js';

const ICONS: Record<string, IconName> = { person: 'speech', system: 'database', reviewer: 'pencil', untrusted: 'globe', model: 'spark', quiet: 'dash' };

/** What an edited value shows in place of its sources. Neither they nor its record are true of the new value. */
export const YOUR_EDIT: ViewSource[] = [{ tone: 'reviewer', words: 'Your edit' }];

function Excerpt({ quote: { path, before = '', mention, after = '' } = {} }: { quote?: Quote }) {
  return (
    <>
      {path && <span class="path">{path.map((key, i) => [i > 0 && ' › ', <Line text={key} />])}</span>}
      {mention && <q class="excerpt"><Paragraphs text={before + mention + after} marks={[{ start: before.length, end: before.length + mention.length, as: 'mark' }]} /></q>}
    </>
  );
}

export function Sources({ sources = [], brief = false }: { sources?: ViewSource[]; brief?: boolean }) {
  return sources.map(({ tone, words, quote, aside }) => (
    <div class="source" data-tone={tone}>
      <span class="origin">{!brief && <Icon name={ICONS[tone] ?? 'dash'} />}<Words text={words} /></span>
      <Excerpt quote={quote} />
      {aside && <span class="aside"><Words text={aside} /></span>}
    </div>
  ));
}

export function Doubts({ part: { doubts = [] } }: { part: Part }) {
  return doubts.map(({ kind, words, quote, sides }) => (
    <div class="doubt" data-kind={kind} data-tone="untrusted">
      <div class="doubt-words"><Icon name="warning" /><div><Words text={words} /></div></div>
      {sides && (
        <div class={kind === 'lookalike' ? 'sides by-character' : 'sides'}>
          {sides.map(({ label, pieces }, i) => [
            <span class="side">{label}</span>,
            <div class={i === sides.length - 1 ? 'value' : 'old'}><Paragraphs text={pieces.map(({ text }) => text).join('')} marks={marksOf(pieces)} keep={400} exact /></div>,
          ])}
        </div>
      )}
      <Excerpt quote={quote} />
    </div>
  ));
}

/** What the value alone would not show: a change of its type or order, and the record that it names. */
export function Notes({ part: { note, record } }: { part: Part }) {
  const [open, setOpen] = useState(false);
  return (
    <>
      {note && <p class="hint note">{note}</p>}
      {record && (
        <details class="record" onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
          <summary><Words text={record.summary} /></summary>
          {open && <>{bare(record.values)}{record.parent && <><p class="hint">It is part of:</p>{bare(record.parent)}</>}<p class="hint"><Words text={record.note} /></p></>}
        </details>
      )}
    </>
  );
}
