// The bar under a card that is not, or is no longer, the reviewer's to decide.

import type { ComponentChild } from 'preact';
import { reviewStatusOf, statusOf } from '../../reading/status.js';
import { entryLink } from '../../route.js';
import { isPending } from '../../state/entries.js';
import { Button, DecidingButton } from '../button.js';
import { Icon } from '../icon.js';
import { hasVoted, outcome, Stamp } from '../status.js';
import { Line } from '../text.js';
import type { BarProps } from './context.js';

const EXECUTIONS: Record<string, string> = { 'Approved': 'Not yet written', 'Amended': 'Not yet written', 'Write failed': 'The write failed' };

export function OtherActs({ workspace: { acts }, entry }: BarProps) {
  const { refer, withdraw, revoke, settle } = entry.may ?? {};
  const offers = ([
    ['refer', 'Hand over', refer && isPending(entry)], ['withdraw', 'Withdraw', withdraw && isPending(entry)], ['revoke', 'Revoke', revoke],
    ['written', 'It was written', settle], ['unwritten', 'It was not written', settle],
  ] as const).filter(([, , offered]) => offered);
  return offers.length === 0 ? null : (
    <div class="other-acts">
      {offers.map(([act, words]) => <Button key={act} id={act} look="quiet" blocked={acts.isBusy(entry)} press={() => acts.begin(entry, act)}>{words}</Button>)}
    </div>
  );
}

function state({ workspace: { me }, entry }: BarProps): ComponentChild {
  const { frame, may } = entry;
  const status = reviewStatusOf(frame.reviewStatus);
  if (isPending(entry)) {
    if (frame.card.blocked) return <Stamp status={status}>Blocked: nobody can decide this</Stamp>;
    if (hasVoted(frame, me.userId)) return <Stamp status={reviewStatusOf('Approved')}>You approved. It waits for the others.</Stamp>;
    return <Stamp status={status}>{entry.behind ? 'Checking…' : 'Waiting for someone else to decide'}</Stamp>;
  }
  const askProposer = frame.reviewStatus === 'Expired' && may && !may.resubmit && !frame.lineage.supersededBy;
  return (
    <>
      <Stamp status={status}>{outcome(frame, me.userId)}</Stamp>
      {frame.execution && <span class={frame.execution === 'failed' ? 'flag' : 'muted'}>{EXECUTIONS[statusOf(frame).word] ?? statusOf(frame).word}</span>}
      {askProposer && <span class="muted">The agent{frame.userId && <> or <Line text={frame.userId} /></>} can resubmit it</span>}
    </>
  );
}

function Expired({ workspace: { acts, answers }, entry }: BarProps) {
  const { lineage: { supersededBy }, preserved } = entry.frame;
  const [blocked, unsent] = [acts.isBusy(entry), acts.amendment(entry).size > 0];
  return (
    <>
      {answers.get(entry.id)?.act === 'amend' && <Button id="cancel" blocked={blocked} press={() => acts.cancel(entry)}>Discard edits</Button>}
      {supersededBy && <a id="successor" class="button" href={entryLink(supersededBy)}>Open the resubmission</a>}
      {entry.may?.resubmit && (
        <DecidingButton id="resubmit" look="primary" blocked={blocked} press={() => acts.resubmit(entry)}>
          {unsent || preserved ? 'Resubmit with edits' : 'Resubmit'}
        </DecidingButton>
      )}
      {entry.may && !entry.may.resubmit && unsent && (
        <DecidingButton id="keep" look="primary" blocked={blocked} press={() => acts.approve(entry)}>
          {supersededBy ? 'Offer edits on the resubmission' : 'Keep edits for a resubmission'}
        </DecidingButton>
      )}
    </>
  );
}

export function Standing({ workspace, entry }: BarProps) {
  const { route, inbox, answers } = workspace;
  const editing = entry.frame.reviewStatus === 'Expired' && answers.get(entry.id)?.act === 'amend';
  const next = route.list === 'inbox' && !editing && inbox.after(entry);
  return (
    <>
      <p class="decision-state" role="status" tabIndex={-1}>{state({ workspace, entry })}</p>
      <OtherActs workspace={workspace} entry={entry} />
      {isPending(entry) && answers.get(entry.id)?.act === 'amend' && <Button id="cancel" press={() => workspace.acts.cancel(entry)}>Discard edits</Button>}
      {entry.frame.reviewStatus === 'Expired' && <Expired workspace={workspace} entry={entry} />}
      {next && (
        <Button id="next" press={() => (location.hash = entryLink(next.entry.id))}>
          {next.passedOver ? 'Back to one you passed over' : 'Next card'}<Icon name="right" />
        </Button>
      )}
    </>
  );
}
