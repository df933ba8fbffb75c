// What stands under the values: the three confidence numbers, why the entry
// needs review, and who has decided so far.

/** @import { ComponentChild } from '../third_party/preact/preact.module.js' */
/** @import { Affidavit, CardFrame } from '../wire.js' */
import { h } from '../third_party/preact/preact.module.js';
import { percent } from './chain.js';
import { icon } from './icons.js';
import { stamp } from './status.js';
import { line, lines } from './text.js';
import { moment } from './time.js';

/** @param {Affidavit} affidavit */
function confidence({ aggregateConfidence, populatedConfidence, emptyFieldCount }) {
  /** @type {(name: string, figure: string, flagged: boolean) => ComponentChild} */
  const number = (name, figure, flagged) => h('div', null, h('dt', null, name), h('dd', { class: flagged ? 'flag' : '' }, figure));
  return h('section', null,
    h('h2', { class: 'eyebrow' }, 'Confidence'),
    h('dl', { class: 'numbers' },
      number('Lowest of all', percent(aggregateConfidence), aggregateConfidence === 0),
      number('Lowest filled', populatedConfidence === null ? 'none' : percent(populatedConfidence), !populatedConfidence),
      number('Empty fields', String(emptyFieldCount), emptyFieldCount > 0)));
}

/** @param {CardFrame} frame */
function demand({ requirement, reviewerUserId, reviewerGroup, userId }) {
  const reviewer = reviewerGroup ? ['the group ', h('b', null, line(reviewerGroup))] : h('b', null, line(reviewerUserId ?? userId ?? 'nobody'));
  switch (requirement.kind) {
    case 'StandingOrder':
      return 'A standing order, which needs no person';
    case 'MultiParty':
      return ['Needs ', h('b', null, `${requirement.required} of ${requirement.approvers?.length}`), ' approvers'];
    case 'ReferralRequired':
      return reviewerGroup || reviewerUserId ? ['Referred to ', reviewer] : 'Referred to nobody';
    default:
      return ['To be confirmed by ', reviewer];
  }
}

/** @param {CardFrame} frame */
function routing(frame) {
  const { policy } = frame;
  return h('section', { class: 'routing' },
    h('h2', { class: 'eyebrow' }, 'Review'),
    h('p', null, demand(frame)),
    h('p', { class: 'muted' }, policy ? ['Policy ', h('code', null, line(policy.id)), ', version ', line(policy.version)] : 'No policy matched'));
}

/** @param {CardFrame} frame */
function people({ requirement: { approvers = [], required }, steps }) {
  const undecided = approvers.filter((id) => !steps.some((step) => step.reviewerId === id));
  const approvals = steps.filter((step) => step.status === 'Approved').length;
  return steps.length + undecided.length > 0 && h('section', { class: 'people' },
    h('h2', { class: 'eyebrow' }, required ? `Approvals: ${approvals} of ${required}` : 'Decision'),
    h('ul', null,
      steps.map((step) => h('li', null,
        h('b', null, line(step.reviewerId)), stamp(step.status),
        step.comment && h('p', { class: 'comment' }, lines(step.comment)),
        h('p', { class: 'muted' }, moment(step.reviewedAt)))),
      undecided.map((id) => h('li', null, h('b', null, line(id)), stamp('Pending', 'Not decided')))));
}

/** @param {{frame: CardFrame}} props */
export function Facts({ frame }) {
  const { affidavit, warnings = [], priorAmendments } = frame.card;
  const remarks = priorAmendments ? ['This is a resubmission, with edits that came after the first deadline.', ...warnings] : warnings;
  return h('div', { class: 'facts' },
    remarks.length > 0 && h('ul', { class: 'remarks' }, remarks.map((remark) => h('li', null, icon('info'), lines(remark)))),
    confidence(affidavit), routing(frame), people(frame));
}
