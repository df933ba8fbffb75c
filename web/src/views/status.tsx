// What became of an entry, in a word or a sentence.

import type { ComponentChild } from 'preact';
import { reviewStatusOf, type Status } from '../reading/status.js';
import type { CardFrame } from '../wire.js';
import { Icon, type IconName } from './icon.js';
import { Line } from './text.js';

const ICONS: Record<Status['tone'], IconName> = { waiting: 'clock', good: 'check', bad: 'cross', over: 'undo' };

export function Stamp({ status: { word, tone }, children = word }: { status: Status; children?: ComponentChild }) {
  return <span class="stamp" data-status={tone}><Icon name={ICONS[tone]} /><span>{children}</span></span>;
}

export const hasVoted = ({ steps }: CardFrame, myId: string): boolean =>
  steps.some(({ reviewerId, status }) => reviewerId === myId && status === 'Approved');

/** Such as "Rejected by bo", for a settled entry. */
export function outcome({ reviewStatus, steps, requirement }: CardFrame, myId: string): ComponentChild {
  if (reviewStatus === 'Expired') return 'Expired with no decision';
  if (reviewStatus === 'Observed') return 'Only observed';
  if (requirement.kind === 'StandingOrder') return 'Approved by a standing order';
  const verb = reviewStatus === 'Amended' ? 'Amended and approved' : reviewStatusOf(reviewStatus).word;
  const deciders = steps.filter((step) => step.status === reviewStatus);
  return [`${verb} by `, deciders.map(({ reviewerId }, i) => [
    i > 0 && (i === deciders.length - 1 ? ' and ' : ', '), reviewerId === myId ? 'you' : <Line text={reviewerId} />,
  ])];
}
