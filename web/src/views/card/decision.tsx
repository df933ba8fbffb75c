// The bar under a card: what the reviewer can do now. It never moves, and each
// of its states is drawn afresh, which restarts its deciding button's one-second wait.

import { readingOf, viewOf } from '../../reading/reading.js';
import type { Answer } from '../../state/answers.js';
import { awaitsMe, type Entry, isPending } from '../../state/entries.js';
import { counted } from '../../text/words.js';
import { Button, DecidingButton } from '../button.js';
import { Failure } from '../failure.js';
import { Icon } from '../icon.js';
import type { BarProps } from './context.js';
import { Reason } from './reason.js';
import { Recipient } from './recipient.js';
import { OtherActs, Standing } from './standing.js';

export function isAmendable({ frame }: Entry): boolean {
  const reading = readingOf(frame);
  return frame.requirement.kind !== 'MultiParty' && reading.leaves.some((leaf) => !leaf.locked && leaf.pointer);
}

function Choices({ workspace, entry }: BarProps) {
  const { acts } = workspace;
  const blocked = acts.isBusy(entry);
  const deleting = viewOf(entry.frame).operation === 'delete';
  const approve = () => (entry.frame.requireReason ? acts.begin(entry, 'approve') : acts.approve(entry));
  return (
    <>
      <OtherActs workspace={workspace} entry={entry} />
      <Button id="reject" blocked={blocked} press={() => acts.begin(entry, 'reject')}>Reject</Button>
      {isAmendable(entry) && <Button id="amend" blocked={blocked} press={() => acts.begin(entry, 'amend')}>Amend</Button>}
      <DecidingButton id="approve" look={deleting ? 'danger' : 'primary'} blocked={blocked} press={approve}>
        <Icon name="check" />{deleting ? 'Approve deletion' : 'Approve'}{entry.frame.requireReason && '…'}
      </DecidingButton>
    </>
  );
}

const FORMS = {
  approve: { asks: 'Say why you approve it', confirms: 'Approve', look: 'primary' },
  amend: { asks: 'Say why you approve it', confirms: 'Approve unchanged', look: 'primary' },
  reject: { asks: 'Tell the agent why', confirms: 'Reject', look: 'danger' },
  withdraw: { asks: 'Say why you withdraw it', confirms: 'Withdraw', look: 'danger' },
  revoke: { asks: 'Say why you revoke the approval', confirms: 'Revoke', look: 'danger' },
  written: { asks: 'Say how you know that it was written', confirms: 'Record as written', look: 'primary' },
  unwritten: { asks: 'Say how you know that it was not written', confirms: 'Record as not written', look: 'danger' },
  refer: { asks: 'Say why you hand it over', confirms: 'Hand over', look: 'primary' },
};

function Form({ workspace, entry, answer }: BarProps & { answer: Answer }) {
  const { acts, answers } = workspace;
  const { act, reason, to = '' } = answer;
  const { asks, confirms, look } = FORMS[act];
  const change = (changes: Partial<Answer>) => answers.change(entry.id, changes);
  const required = !['approve', 'amend', 'reject'].includes(act) || !!entry.frame.requireReason || !!answer.reasonAsked;
  const edits = act === 'amend' ? acts.amendment(entry).size : 0;
  const incomplete = (required && !reason.trim()) || (act === 'refer' && !to.trim());
  return (
    <>
      {act === 'refer' && <Recipient workspace={workspace} answer={answer} change={change} />}
      {(act !== 'amend' || required) && <Reason label={asks} required={required} value={reason} change={(text) => change({ reason: text })} />}
      <Button id="cancel" blocked={acts.isBusy(entry)} press={() => acts.cancel(entry)}>{edits > 0 ? 'Discard edits' : 'Cancel'}</Button>
      <DecidingButton id="confirm" look={look} blocked={acts.isBusy(entry) || incomplete} press={() => acts[act === 'amend' ? 'approve' : act](entry)}>
        {edits > 0 ? `Approve with ${counted(edits, 'edit')}` : confirms}
      </DecidingButton>
    </>
  );
}

function Controls({ workspace, entry }: BarProps) {
  const answer = workspace.answers.get(entry.id);
  const { may } = entry;
  const possible = answer && {
    approve: awaitsMe(entry), amend: awaitsMe(entry), reject: awaitsMe(entry), withdraw: isPending(entry), refer: isPending(entry),
    revoke: may?.revoke, written: may?.settle, unwritten: may?.settle,
  }[answer.act];
  if (answer && possible) return <Form key={answer.act} workspace={workspace} entry={entry} answer={answer} />;
  return awaitsMe(entry) ? <Choices workspace={workspace} entry={entry} /> : <Standing workspace={workspace} entry={entry} />;
}

export function Decision({ workspace, entry }: BarProps) {
  return (
    <div class="decision">
      <Failure text={workspace.acts.failure(entry)} />
      <div class="controls"><Controls workspace={workspace} entry={entry} /></div>
    </div>
  );
}
