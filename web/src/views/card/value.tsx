// One value, with nothing rounded or left out, and beside its old self where it has changed.

import type { ComponentChild } from 'preact';
import { useContext } from 'preact/hooks';
import { isEmpty, isMoney, isNumber, type Json } from '../../json/value.js';
import { type Part, plainPart } from '../../reading/part.js';
import { Line, type Mark, marksOf, Paragraphs } from '../text.js';
import { ScopeContext } from './context.js';

/** How much of a long text that is written whole is shown without a press. */
const KEPT = 1200;

export const absent = (words: string) => <span class="absent">{words}</span>;

/** 1e6 is too easily taken for a small number. These limits on its digits let the format spell it out with no rounding. */
const WITH_EXPONENT = /^-?\d+(\.\d{1,20})?e\+?\d{1,2}$/i;
const inFull = (number: string) => new Intl.NumberFormat('en', { useGrouping: false, maximumFractionDigits: 20 }).format(number as `${number}`);

/** Sets thousands apart with gaps, which add no character that could be misread or copied. */
function digits(number: string) {
  const [, sign, whole, rest] = /^(-?)(\d{5,})(.*)$/.exec(number) ?? [];
  return <span class="digits" dir="ltr">{whole ? [sign, whole.split(/(?=(?:\d{3})+$)/).map((group) => <span>{group}</span>), rest] : number}</span>;
}

export function bare(value: Json, marks?: Mark[], keep = KEPT): ComponentChild {
  if (isEmpty(value)) return absent(value === null ? 'no value' : value === '' ? 'empty text' : Array.isArray(value) ? 'empty list' : 'nothing');
  if (typeof value === 'string') return <Paragraphs text={value} marks={marks} keep={keep} exact />;
  if (typeof value === 'boolean') return value ? 'Yes' : 'No';
  if (isNumber(value)) return digits(WITH_EXPONENT.test(String(value)) ? inFull(String(value)) : String(value));
  if (isMoney(value)) return <span dir="ltr">{digits(value.amount)} <Line text={value.currency} /></span>;
  return <dl class="members">{plainPart(value).parts.map((part) => <div><dt><Line text={part.title} /></dt><dd>{bare(part.value)}</dd></div>)}</dl>;
}

export function Sides({ labels, old, now, look = '' }: { labels: [ComponentChild, ComponentChild]; old: ComponentChild; now: ComponentChild; look?: string }) {
  return (
    <div class={`sides ${look}`}>
      <span class="side">{labels[0]}</span><div class="old">{old}</div>
      <span class="side">{labels[1]}</span><div class="value">{now}</div>
    </div>
  );
}

/** Returns the largest part that was added or removed along with this one, such as its row or its group. */
const changedWith = (part: Part): Part => (part.parent?.change === part.change ? changedWith(part.parent) : part);

export function LeafValue({ part }: { part: Part }) {
  const { sides, leftOut } = useContext(ScopeContext);
  const { value, old, change } = part;
  if (part.sensitive) return <div class="value">{absent('sensitive, so not shown')}</div>;
  const marks = marksOf(part.marked);
  // A whole row of a list that is added or removed says so once, for all its cells.
  const whole = changedWith(part);
  const labelled = typeof whole.key === 'number';
  if (change === 'removed' && !labelled) return <Sides labels={sides} old={bare(value)} now={absent((!whole.parent?.parent && leftOut) || 'left out')} />;
  if (change === 'added' && !labelled && whole === part) return <Sides labels={sides} old={absent('not there')} now={bare(value, marks)} />;
  if (change !== 'removed' && part.clears) {
    return <Sides labels={sides} old={old === undefined ? absent('not known') : bare(old)} now={absent('cleared')} />;
  }
  if (change === 'changed') {
    const keep = part.oldMarked ? 0 : KEPT;
    return <Sides labels={sides} look="by-word" old={bare(old!, marksOf(part.oldMarked), keep)} now={bare(value, marks, keep)} />;
  }
  return <div class={change === 'removed' ? 'old' : 'value'}>{bare(value, marks)}</div>;
}
