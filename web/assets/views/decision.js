// The bar under a card: what the reviewer can do now, or what was done.

/** @import { ComponentChild } from '../third_party/preact/preact.module.js' */
/** @import { Desk } from '../state/desk.js' */
/** @import { Draft } from '../state/drafts.js' */
/** @import { Entry } from '../state/entries.js' */
import { entryLink } from '../route.js';
import { readEdits } from '../state/amendments.js';
import { isPending } from '../state/entries.js';
import { h } from '../third_party/preact/preact.module.js';
import { button } from './button.js';
import { icon } from './icons.js';
import { outcome, stamp } from './status.js';
import { counted, line, lines } from './text.js';

const EXECUTIONS = { unexecuted: 'Not yet carried out', executed: 'Carried out', failed: 'The write failed' };

/**
 * @param {Desk} desk
 * @param {Entry} entry
 */
const proposedByMe = ({ me }, { frame }) => frame.userId === me.userId;

/**
 * An edit stays open past the deadline, because it can still go into a resubmission.
 * @param {Desk} desk
 * @param {Entry} entry
 */
export function isAmending(desk, entry) {
  const canKeepEdits = entry.frame.reviewStatus === 'Expired' && !entry.record?.entry.lineage.supersededBy;
  return desk.drafts.get(entry.id)?.act === 'amend' && (isPending(entry) || canKeepEdits);
}

/**
 * Returns a maker of buttons that do nothing while a request is on its way.
 * @param {Desk} desk
 * @param {Entry} entry
 * @returns {(id: string, look: string, press: () => void, ...label: ComponentChild[]) => ComponentChild}
 */
function controlsFor({ acts }, entry) {
  return (id, look, press, ...label) => button({ id, class: look, blocked: acts.isBusy(entry), press }, ...label);
}

/**
 * @param {Desk} desk
 * @param {Entry} entry
 */
function choices(desk, entry) {
  const { acts } = desk;
  const control = controlsFor(desk, entry);
  const { requirement, card, fields } = entry.frame;
  const deleting = card.hostOperation === 'Delete';
  const amendable = requirement.kind !== 'MultiParty' && fields.some((spec) => !spec.fixed);
  return [
    proposedByMe(desk, entry) && control('withdraw', 'quiet aside', () => acts.begin(entry, 'withdraw'), 'Withdraw'),
    control('reject', '', () => acts.begin(entry, 'reject'), 'Reject'),
    amendable && control('amend', '', () => acts.begin(entry, 'amend'), 'Amend'),
    control('approve', deleting ? 'danger' : 'primary', () => acts.approve(entry), icon('check'), deleting ? 'Approve deletion' : 'Approve'),
  ];
}

/**
 * @param {Desk} desk
 * @param {Entry} entry
 * @param {Draft} draft
 */
function amending(desk, entry, draft) {
  const control = controlsFor(desk, entry);
  const { changed, misfits } = readEdits(entry.frame, draft);
  const count = changed.size + misfits.size;
  return [
    h('p', { class: 'decision-state muted' }, 'A blank input clears its field.'),
    control('cancel', '', () => desk.acts.cancel(entry), count > 0 ? 'Discard edits' : 'Cancel'),
    control('confirm', 'primary', () => desk.acts.approve(entry), icon('check'), count > 0 ? `Approve with ${counted(count, 'edit')}` : 'Approve unchanged'),
  ];
}

/**
 * @param {Desk} desk
 * @param {Entry} entry
 * @param {Draft} draft
 */
function givingReason(desk, entry, { act, reason }) {
  const { acts, drafts } = desk;
  const rejecting = act === 'reject';
  return [
    h('label', { class: 'reason' },
      rejecting ? 'Tell the agent why (optional)' : 'Say why you withdraw it (required)',
      h('textarea', {
        id: 'reason', rows: 2, value: reason, required: !rejecting,
        onInput: (/** @type {Event} */ event) => drafts.setReason(entry.id, /** @type {HTMLTextAreaElement} */ (event.currentTarget).value),
      })),
    controlsFor(desk, entry)('cancel', '', () => acts.cancel(entry), 'Cancel'),
    button({
      id: 'confirm', class: 'danger',
      blocked: acts.isBusy(entry) || (!rejecting && !reason.trim()),
      press: () => (rejecting ? acts.reject(entry) : acts.withdraw(entry)),
    }, rejecting ? 'Reject' : 'Withdraw'),
  ];
}

/**
 * @param {Desk} desk
 * @param {Entry} entry
 */
function expired(desk, entry) {
  const { acts } = desk;
  const control = controlsFor(desk, entry);
  const successor = entry.record?.entry.lineage.supersededBy;
  if (successor) return h('a', { id: 'successor', class: 'button', href: entryLink(successor) }, 'Open the resubmission');

  const unsent = acts.hasUnsentEdits(entry);
  const withEdits = unsent || entry.record?.entry.preservedAmendments;
  return [
    isAmending(desk, entry) && control('cancel', '', () => acts.cancel(entry), 'Discard edits'),
    proposedByMe(desk, entry)
      ? control('resubmit', 'primary', () => acts.resubmit(entry), withEdits ? 'Resubmit with edits' : 'Resubmit')
      : unsent && control('keep', 'primary', () => acts.approve(entry), 'Keep edits for a resubmission'),
  ];
}

/**
 * @param {Desk} desk
 * @param {Entry} entry
 */
function state(desk, entry) {
  const { frame, record } = entry;
  if (isPending(entry)) {
    if (frame.card.blocked) return stamp('Pending', 'Blocked: nobody can decide this');
    if (desk.entries.hasMyVote(entry)) return stamp('Approved', 'You approved. It waits for the others.');
    const unsure = entry.outdated || (desk.hasInbox && !desk.sync.loaded);
    return stamp('Pending', unsure ? 'Checking…' : 'Waiting for someone else to decide');
  }
  const execution = record?.entry.execution;
  const askProposer = frame.reviewStatus === 'Expired' && !proposedByMe(desk, entry) && record && !record.entry.lineage.supersededBy;
  return [
    stamp(frame.reviewStatus, h('span', null, outcome(frame, desk.me.userId))),
    execution && h('span', { class: execution === 'failed' ? 'flag' : 'muted' }, EXECUTIONS[execution]),
    askProposer && h('span', { class: 'muted' }, 'The agent', frame.userId && [' or ', line(frame.userId)], ' can resubmit it'),
  ];
}

/**
 * For a card that is not, or is no longer, the reviewer's to decide.
 * @param {Desk} desk
 * @param {Entry} entry
 */
function standing(desk, entry) {
  const control = controlsFor(desk, entry);
  const next = desk.route.list === 'inbox' && desk.waiting.find((other) => other !== entry);
  return [
    h('p', { key: 'state', class: 'decision-state', role: 'status', tabIndex: -1 }, state(desk, entry)),
    isPending(entry) && proposedByMe(desk, entry) && control('withdraw', '', () => desk.acts.begin(entry, 'withdraw'), 'Withdraw'),
    entry.frame.reviewStatus === 'Expired' && expired(desk, entry),
    next && !isAmending(desk, entry) && button({ id: 'next', press: () => (location.hash = entryLink(next.id)) }, 'Next card', icon('right')),
  ];
}

/**
 * @param {Desk} desk
 * @param {Entry} entry
 */
function controls(desk, entry) {
  const draft = desk.drafts.get(entry.id);
  if (draft?.act === 'withdraw' && isPending(entry)) return givingReason(desk, entry, draft);
  if (!desk.entries.awaitsMe(entry)) return standing(desk, entry);
  if (!draft) return choices(desk, entry);
  return draft.act === 'amend' ? amending(desk, entry, draft) : givingReason(desk, entry, draft);
}

/** @param {{desk: Desk, entry: Entry}} props */
export function Decision({ desk, entry }) {
  const failure = desk.acts.failure(entry);
  return h('div', { class: 'decision' },
    failure && h('p', { class: 'failure', role: 'alert' }, icon('warning'), lines(failure)),
    h('div', { class: 'controls' }, controls(desk, entry)));
}
