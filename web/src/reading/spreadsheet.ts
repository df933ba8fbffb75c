// The audit as a CSV file.

import { unparse } from 'papaparse';
import { isNumber, type Json, stringify } from '../json/value.js';
import type { CardFrame } from '../wire.js';
import { headingOf, readingOf, valuesOf } from './reading.js';
import { statusOf } from './status.js';

/** Excel's cells hold 32,767 characters, and a longer one spills into the next rows. */
const CELL_LENGTH = 32_000;

/** What a spreadsheet could take for a formula, a number, a truth value or a date. */
const NOT_TEXT = /^(?:[^\p{L}{]|(?:true|false)$|(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*[\d ,./-]+(?::[\d:.]+ ?)?(?:[ap]m)?$)/iu;

/** An apostrophe at the start of a cell keeps it text. */
function asText(text: string | null | undefined): string {
  const cell = !text ? '' : text.length > CELL_LENGTH ? `${text.slice(0, CELL_LENGTH)}… (cut short)` : text;
  return NOT_TEXT.test(cell) ? `'${cell}` : cell;
}

/** This is the one form of a time that every spreadsheet reads as one. */
const asTime = (instant?: string | null) => instant?.slice(0, 19).replace('T', ' ') ?? '';

/** A number stays one only if a spreadsheet would keep every digit of it. */
const asCell = (value: Json) =>
  isNumber(value) && /^-?(0|[1-9]\d{0,10})(\.\d{1,4})?$/.test(String(value)) ? String(value) : asText(typeof value === 'string' ? value : stringify(value));

export function rowOf(frame: CardFrame): Record<string, string> {
  const reading = readingOf(frame);
  const { view, fields } = reading;
  const decision = frame.history.find(({ kind }) => ['approved', 'rejected', 'withdrawn', 'expired', 'filed-approved'].includes(kind));
  const actors = (...kinds: string[]) => asText(frame.history.filter(({ kind }) => kinds.includes(kind)).map(({ by }) => by).join(', '));
  return {
    'Filed (UTC)': asTime(reading.affidavit.createdAt),
    'Status': statusOf(frame).word,
    'Tool': asText(frame.toolName),
    'Entity': asText(reading.affidavit.entityId),
    'Summary': asText(headingOf(view)),
    'Agent': asText(frame.filedBy),
    'For': asText(frame.userId),
    'Policy': asText(frame.policy && `${frame.policy.id}, version ${frame.policy.version}`),
    'Decided (UTC)': asTime(decision?.at),
    'Decided by': decision?.kind === 'filed-approved' ? 'A standing order' : asText(decision?.by),
    'Votes': asText(frame.steps.filter(({ status }) => frame.requirement.kind === 'MultiParty' && status !== 'Cancelled')
      .map(({ reviewerId, status }) => `${reviewerId}: ${status}`).join(', ')),
    'Reason': asText(decision?.reason),
    'Claimed by': actors('claimed'),
    'Reported by': actors('executed', 'failed'),
    'Flags': view.flags.map(({ words }) => words).join(', '),
    'Values': asText(stringify(Object.fromEntries(fields.map(({ key, value }) => [key, value])))),
    'Before amendment': asText(frame.beforeAmendment && stringify(valuesOf(frame.beforeAmendment))),
    'Their words': asText(frame.utterance),
    'Story': asText(view.story.map(({ at, text, reason }) => `${text}${reason ? `: ${reason}` : ''}${at ? ` (${asTime(at)})` : ''}`).join('\n')),
    'Conversation': asText(frame.conversationId),
    'Link': `${location.origin}/#/entries/${frame.docketId}`,
    ...Object.fromEntries(fields.map(({ key, value }) => [`Argument: ${key}`, asCell(value)])),
  };
}

/** The byte-order mark is how Excel knows UTF-8. */
export function spreadsheetOf(rows: Record<string, string>[]): string {
  const columns = [...new Set(rows.flatMap(Object.keys))];
  return `\ufeff${unparse(rows, { quotes: true, columns })}\r\n`;
}
