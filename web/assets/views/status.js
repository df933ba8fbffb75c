// What became of an entry, in a word or a sentence.

/** @import { ComponentChild } from '../third_party/preact/preact.module.js' */
/** @import { IconName } from './icons.js' */
/** @import { CardFrame, ReviewStatus } from '../wire.js' */
import { h } from '../third_party/preact/preact.module.js';
import { icon } from './icons.js';
import { line } from './text.js';

/** @type {Record<ReviewStatus, {word: string, icon: IconName}>} */
const STATUSES = {
  Pending: { word: 'Waiting', icon: 'clock' },
  Deferred: { word: 'Waiting', icon: 'clock' },
  Approved: { word: 'Approved', icon: 'check' },
  Amended: { word: 'Amended', icon: 'check' },
  Rejected: { word: 'Rejected', icon: 'cross' },
  Expired: { word: 'Expired', icon: 'clock' },
  Cancelled: { word: 'Withdrawn', icon: 'undo' },
};

/**
 * @param {ReviewStatus} status
 * @param {ComponentChild} [words]
 */
export function stamp(status, words = STATUSES[status].word) {
  return h('span', { class: 'stamp', 'data-status': status }, icon(STATUSES[status].icon), words);
}

/**
 * @param {string} id
 * @param {string} myId
 */
export const person = (id, myId) => (id === myId ? 'you' : line(id));

/**
 * Such as "Rejected by bo".
 * @param {CardFrame} frame a settled one
 * @param {string} myId
 */
export function outcome({ reviewStatus, steps, requirement }, myId) {
  if (reviewStatus === 'Expired') return 'Expired with no decision';
  if (requirement.kind === 'StandingOrder') return 'Approved by a standing order';
  const verb = reviewStatus === 'Amended' ? 'Amended and approved' : STATUSES[reviewStatus].word;
  const deciders = steps.filter((step) => step.status === reviewStatus);
  return [`${verb} by `, deciders.map((step, i) => [i > 0 && (i === deciders.length - 1 ? ' and ' : ', '), person(step.reviewerId, myId)])];
}
