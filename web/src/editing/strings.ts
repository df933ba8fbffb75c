// Text and dates as people type them.

import { diffArrays } from 'diff';
import { meaning, Misfit, type Typed } from './edit.js';

/** A browser's text box holds every line end as \n. */
export const asInTextBox = (text: string): string => text.replace(/\r\n?/g, '\n');

/** Returns what was typed, without stray space at its ends, and with the line ends that the proposed text had. */
export function readText(typed: Typed, proposed: string): string {
  let { text } = typed;
  if (proposed === proposed.trimStart()) text = text.trimStart();
  if (proposed === proposed.trimEnd()) text = text.trimEnd();
  const lines = text.split('\n');
  if (lines.length > 1 && !/[\r\n]/.test(proposed) && !typed.sure) {
    throw new Misfit(`This was one line, and is now ${lines.length}.`, [
      meaning(`Keep ${lines.length} lines`, typed), meaning('Join them', typed, lines.filter(Boolean).join(' ')),
    ]);
  }
  return proposed.includes('\r') ? withLineEnds(text, proposed) : text;
}

const linesOf = (text: string): string[] => text.match(/[^\r\n]*(?:\r\n?|\n)|[^\r\n]+/g) ?? [];

/** An untouched line keeps its own end, and a new one takes that of the line that it replaces or follows. */
function withLineEnds(text: string, proposed: string): string {
  const old = linesOf(proposed);
  const endOf = (line = '') => /\r\n?|\n/.exec(line)?.[0];
  let [at, end] = [0, endOf(old[0])!];
  return diffArrays(old.map(asInTextBox), linesOf(text)).flatMap(({ value, count, added, removed }) => {
    if (added) return value.map((line) => line.replace('\n', end));
    const lines = old.slice(at, (at += count));
    end = endOf(lines.at(-1)) ?? end;
    return removed ? [] : lines;
  }).join('');
}

export const DAY = /^\d{4}-\d\d-\d\d$/;
/** Whether a text is a day that exists. A browser's date picker shows any other as blank. */
export const isDay = (text: string): boolean => DAY.test(text) && text >= '0001' && !!new Date(text).toJSON()?.startsWith(text);
export const DAY_AND_TIME = /^\d{4}-\d\d-\d\d[T ]\d\d:\d\d(:\d\d(\.\d+)?)?(Z|[+-]\d\d:\d\d)?$/;
const ZONE = /(Z|[+-]\d\d:\d\d)$/;

/** @param strict means that the service takes a time only with its seconds and its zone */
export function readDate(typed: Typed, proposed: string, strict: boolean): string {
  const text = strict ? typed.text.trim().replace(/^(.{10})[T ](\d\d:\d\d)(?!:)/, '$1T$2:00').replace(' ', 'T') : typed.text.trim();
  const day = text.slice(0, 10);
  const exists = new Date(day).toJSON()?.startsWith(day) && !Number.isNaN(Date.parse(text.replace(' ', 'T')));
  if (!(DAY.test(text) || DAY_AND_TIME.test(text)) || !exists) {
    throw new Misfit(`Write a date that exists, in the form ${DAY_AND_TIME.test(proposed) ? proposed : '2027-03-31'}.`);
  }
  const zone = ZONE.exec(proposed)?.[0] ?? (strict && 'Z');
  if (zone && DAY_AND_TIME.test(text) && !ZONE.test(text)) {
    throw new Misfit('The time zone is missing.', [meaning(`Keep ${zone === 'Z' ? 'UTC' : zone}`, typed, text + zone)]);
  }
  const year = Number(text.slice(0, 4));
  if (typed.sure || (year >= 1900 && year < 2200) || proposed.startsWith(text.slice(0, 4))) return text;
  const likely = year < 100 ? [meaning(`Use ${2000 + year}`, typed, 2000 + year + text.slice(4))] : [];
  throw new Misfit(`Do you mean the year ${year}?`, [...likely, meaning(`Keep the year ${year}`, typed)]);
}
