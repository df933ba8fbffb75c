// Deadlines and moments.

import { now } from '../state/clock.js';
import { h } from '../third_party/preact/preact.module.js';

const URGENT_SECONDS = 120;
const dateAndTime = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeStyle: 'short' });

/** @param {string} instant */
export const moment = (instant) => h('time', { dateTime: instant, title: instant }, dateAndTime.format(new Date(instant)));

/** @param {number} seconds */
function duration(seconds) {
  const minutes = Math.floor(seconds / 60);
  const hours = Math.floor(minutes / 60);
  if (hours >= 24) return `${Math.floor(hours / 24)}d ${hours % 24}h`;
  if (hours >= 1) return `${hours}h ${minutes % 60}m`;
  return `${minutes}:${String(seconds % 60).padStart(2, '0')}`;
}

/** @param {number} deadline */
export function countdown(deadline) {
  const seconds = Math.max(0, Math.floor((deadline - now()) / 1000));
  return h('span', { class: 'countdown', role: 'timer', 'data-urgent': seconds < URGENT_SECONDS },
    h('b', null, duration(seconds)), ' left');
}
