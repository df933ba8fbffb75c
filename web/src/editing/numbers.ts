// Numbers as people type them. Where there are two readings, the reviewer is asked.

import { meaning, Misfit, type Typed } from './edit.js';

const CANONICAL = /^-?(0|[1-9]\d*)(\.\d+)?(e[+-]?\d+)?$/i;
const WRITTEN = /^(-?)(\p{Sc}|[A-Za-z]{3})? ?(-?)([\d.,][\d.,' ’]*?) ?(\p{Sc}|[A-Za-z]{3})?$/u;
const GROUPED = /^[1-9]\d{0,2}([.,' ’])(\d{2,3}\1)*\d{3}$/;

const writesDecimalComma = () => (1.5).toLocaleString().includes(',');

/** Returns the plain digits of what was typed. */
export function readDigits(typed: Typed, currency?: string): string {
  const digits = typed.sure && CANONICAL.test(typed.text) ? typed.text : plainDigits(typed, currency);
  if (currency && !typed.sure) checkMinorUnits(digits, typed, currency);
  return digits;
}

function plainDigits(typed: Typed, currency?: string): string {
  const text = typed.text.normalize('NFKC').trim().replace('−', '-');
  if (/e/i.test(text) && CANONICAL.test(text)) return text;
  const [, minus, prefix, laterMinus, body, suffix] = WRITTEN.exec(text) ?? [];
  const readings = body && !(minus && laterMinus) ? readingsOf(body).map((digits) => minus + laterMinus + digits) : [];
  if (readings.length === 0) throw new Misfit('Write a number, such as 1250.50.');
  for (const sign of [prefix, suffix]) checkSign(sign?.toUpperCase(), currency);

  // "1,200" is taken as a whole number and "1.200" as a fraction, unless the reviewer's language
  // or the currency makes the other reading likely. Euros have no third decimal place, and dinars do.
  const [mark, comma] = [/[.,](?=\d*$)/.exec(body)?.[0], writesDecimalComma()];
  if (readings.length === 2 && !comma && (!currency || mark === (placesOf(currency) < 3 ? ',' : '.'))) return readings[mark === ',' ? 0 : 1];
  if (readings.length === 1 && (comma || !/^\d*,\d+$/.test(body))) return readings[0];
  throw new Misfit('Which number do you mean?', readings.map((digits) => meaning(inPlainWords(digits), typed, digits)));
}

/** Returns the reading as a whole number, then the one with a fraction, of those that are possible. */
function readingsOf(body: string): string[] {
  const whole = (text: string) => (/^\d+$/.test(text) || GROUPED.test(text) ? BigInt(text.replace(/\D/g, '')).toString() : undefined);
  const [, before, mark, fraction] = /^(.*)([.,])(\d+)$/.exec(body) ?? [];
  const units = mark && !before.includes(mark) && whole(before || '0');
  return [whole(body), units && `${units}.${fraction}`].filter((digits): digits is string => !!digits);
}

const inPlainWords = (digits: string) => (digits.includes('.') ? digits.replace(/\.?0+$/, '') : digits);

const format = (currency: string) => new Intl.NumberFormat('en', { style: 'currency', currency, currencyDisplay: 'narrowSymbol' });

const placesOf = (currency: string) => format(currency).resolvedOptions().maximumFractionDigits ?? 2;

function checkSign(sign: string | undefined, currency?: string) {
  if (!currency) {
    if (sign) throw new Misfit('Nothing here says which currency this is in. Write only the number.');
    return;
  }
  if (sign && sign !== currency && !format(currency).format(0).includes(sign)) {
    throw new Misfit(`This amount is in ${currency}, not ${sign}.`);
  }
}

function checkMinorUnits(digits: string, typed: Typed, currency: string) {
  const places = placesOf(currency);
  if ((digits.split('.')[1] ?? '').replace(/0+$/, '').length <= places) return;
  throw new Misfit(`${currency} has ${places || 'no'} decimal places. Do you mean this?`, [meaning(`Yes, ${digits} ${currency}`, typed, digits)]);
}
