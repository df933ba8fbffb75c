// Names and counts as a reviewer would say them.

import { disarmed } from './deceptive.js';

const INITIALS = /^(ach|api|bcc|bic|cc|crm|csv|dns|dob|eta|html|http|iban|id|ip|isbn|json|mcp|pdf|po|sku|sms|sql|ssn|uri|url|utc|uuid|vat)(s?)$/;

/** Turns issue_refund into "Issue refund", and payeeIban into "Payee IBAN". */
export function inWords(name: string): string {
  const words = name.replace(/(\p{Ll})(\p{Lu})/gu, '$1 $2').split(/[_\-. ]+/).filter(Boolean).map((word) => {
    const [, initials, plural] = INITIALS.exec(word.toLowerCase()) ?? [];
    if (initials) return initials.toUpperCase() + plural;
    return /^\p{Lu}{2,4}$/u.test(word) ? word : word.toLowerCase();
  }).join(' ');
  return words ? words.charAt(0).toUpperCase() + words.slice(1) : JSON.stringify(name);
}

/** Turns "mcp.files.write_file" into "Write file (files)". */
export function toolInWords(name: string): string {
  const path = name.replace(/^mcp\./, '').split('.');
  const action = inWords(path.pop()!);
  return disarmed(path.length > 0 ? `${action} (${path.join('.')})` : action);
}

export const counted = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? '' : 's'}`;

