// Between a value and the control that edits it.

import { parse } from '../json/parse.js';
import { isMoney, type Json, numberFrom, stringify } from '../json/value.js';
import type { Part } from '../reading/part.js';
import { typeOf } from '../reading/shape.js';
import { meaning, Misfit, type Typed } from './edit.js';
import { readDigits } from './numbers.js';
import { asInTextBox, DAY, DAY_AND_TIME, isDay, readDate, readText } from './strings.js';

export type Control = 'choice' | 'number' | 'money' | 'day' | 'time' | 'text' | 'json';

/** The control depends on the proposed value and not on the typed one, so it never changes in mid-word. */
export function controlFor({ shape, value, currency }: Part): Control {
  if (shape.choices || typeof value === 'boolean') return 'choice';
  const format = shape.text('x-docket-kind') ?? shape.text('format');
  if (format === 'money') return 'money';
  // An amount that is written as a string is still a number. Digits that start with a zero are a code.
  if (currency && typeof value === 'string' && /^-?(0|[1-9]\d*)(\.\d+)?$/.test(value)) return 'number';
  const type = value === null ? shape.types.find((declared) => declared !== 'null') : typeOf(value);
  if (type === 'number' || type === 'integer') return 'number';
  if (type !== 'string') return 'json';
  // Real schemas seldom name a format, so a date is also known by its shape. A picker would drop a time's zone.
  const text = String(value ?? '');
  if (DAY_AND_TIME.test(text) || (DAY.test(text) && !isDay(text)) || (!text && format === 'date-time')) return 'time';
  return DAY.test(text) || (!text && format?.startsWith('date')) ? 'day' : 'text';
}

export const choicesFor = ({ shape }: Part): Json[] => shape.choices ?? [true, false];

/** Returns what the control of part holds when it shows value. */
export function typedFrom(part: Part, value: Json = part.value): Typed {
  const control = controlFor(part);
  if (value === null) return { kind: 'typed', text: '' };
  if (control === 'money' && isMoney(value)) return { kind: 'typed', text: value.amount, currency: value.currency };
  if (control === 'choice') return { kind: 'typed', text: stringify(value) };
  return { kind: 'typed', text: typeof value === 'string' && control !== 'json' ? asInTextBox(value) : stringify(value, { indent: '  ' }) };
}

/** Returns the value that a control holds, which is not blank. */
export function valueFrom(part: Part, typed: Typed, currency?: string): Json {
  const proposed = typeof part.value === 'string' ? part.value : '';
  switch (controlFor(part)) {
    case 'number':
      return typeof part.value === 'string' ? readDigits(typed, currency) : numberFrom(readDigits(typed, currency));
    case 'money': {
      const code = readCurrency(typed.currency ?? '', typed, isMoney(part.value) ? part.value.currency : '');
      return { amount: readDigits(typed, code), currency: code };
    }
    case 'day':
    case 'time':
      return readDate(typed, proposed, part.shape.text('x-docket-kind') === 'date' || part.shape.text('format') === 'date-time');
    case 'text':
      if (part.key === 'currency' && /^[a-z]{3}$/i.test(proposed)) {
        const code = readCurrency(typed.text, typed, proposed);
        return proposed === proposed.toUpperCase() ? code : code.toLowerCase();
      }
      return readText(typed, proposed);
    default:
      try {
        return parse(typed.text);
      } catch (error) {
        throw new Misfit((error as SyntaxError).message);
      }
  }
}

function readCurrency(text: string, typed: Typed, proposed: string): string {
  const code = text.trim().toUpperCase();
  if (!/^[A-Z]{3}$/.test(code)) throw new Misfit('Write the currency as three letters, such as USD.');
  if (typed.sure || code === proposed.toUpperCase() || Intl.supportedValuesOf('currency').includes(code)) return code;
  throw new Misfit(`${code} is not the code of a currency. Do you mean this?`, [meaning(`Yes, ${code}`, typed)]);
}
