// Several cards at once: rejected with one reason, or approved after each one's values have been shown.

import type { ComponentChild } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { forSeveral } from '../net/several.js';
import { readingOf, viewOf } from '../reading/reading.js';
import { entryLink, listLink } from '../route.js';
import { awaitsMe, type Entries, type Entry, isPending } from '../state/entries.js';
import type { Workspace } from '../state/workspace.js';
import { counted } from '../text/words.js';
import { DecidingButton } from './button.js';
import { Operation, Sentence } from './card/heading.js';
import { Reason } from './card/reason.js';
import { Remarks } from './card/remarks.js';
import { Section } from './card/section.js';
import { Values } from './card/values.js';
import { hasVoted, outcome } from './status.js';
import { Line, Words } from './text.js';

function Briefs({ entries, note }: { entries: Entry[]; note: (entry: Entry) => ComponentChild }) {
  return (
    <ul class="briefs">
      {entries.map((entry) => (
        <li key={entry.id} data-id={entry.id}><a href={entryLink(entry.id)}><Sentence view={viewOf(entry.frame)} /></a> <Operation frame={entry.frame} />{note(entry)}</li>
      ))}
    </ul>
  );
}

/** Says who took a card out of the reviewer's hands, how and why. */
function fate(entry: Entry, myId: string): ComponentChild {
  const { frame, behind } = entry;
  const act = viewOf(frame).story.findLast(({ kind }) => (isPending(entry) ? ['referred', 'voted'] : ['approved', 'rejected', 'withdrawn']).includes(kind));
  const why = act?.reason && [': “', <Line text={act.reason} />, '”'];
  if (!isPending(entry)) return [outcome(frame, myId), why];
  return act && !behind ? [<Words text={act.text} />, why] : 'No longer in your inbox';
}

function Results({ workspace: { batch, acts, me } }: { workspace: Workspace }) {
  const note = (entry: Entry) => {
    const failure = acts.failure(entry);
    if (failure) return <p class="flag">{!awaitsMe(entry) && [fate(entry, me.userId), '. ']}{failure}</p>;
    const waiting = hasVoted(entry.frame, me.userId) ? 'You approved. It waits for the others.' : batch.sending ? 'Sending…' : 'Your answer was not recorded.';
    return <p class="muted">{isPending(entry) ? waiting : outcome(entry.frame, me.userId)}</p>;
  };
  const statuses = batch.act === 'approve' ? ['Approved', 'Amended'] : ['Rejected'];
  const recorded = batch.sent.filter((entry) => !acts.failure(entry) && entry.frame.steps.some(({ reviewerId, status }) => reviewerId === me.userId && statuses.includes(status)));
  return (
    <>
      <h1 id="card-title" tabIndex={-1}>{batch.sending ? 'Sending…' : `${recorded.length} of ${counted(batch.sent.length, 'answer')} recorded`}</h1>
      <Briefs entries={batch.sent} note={note} />
      <p class="controls"><a id="done" class="button" href={listLink('inbox')}>Back to the inbox</a></p>
    </>
  );
}

/** Reads each card by itself, since one from the inbox lacks the warnings about related writes. Returns whether that is done. */
function useWholeCards(entries: Entries, cards: Entry[]): boolean {
  const ids = cards.map(({ id }) => id).join();
  const [read, setRead] = useState('');
  useEffect(() => {
    let current = true;
    forSeveral(cards, async ({ id }) => current && entries.refresh(id)).then(() => current && setRead(ids));
    return () => void (current = false);
  }, [ids]);
  return read === ids;
}

function Proposal({ workspace: { batch, entries, me } }: { workspace: Workspace }) {
  const { included, needsReason, reason } = batch;
  const approving = batch.act === 'approve';
  const whole = useWholeCards(entries, approving ? included : []);
  const leftOut = batch.waiting.filter((entry) => !included.includes(entry));
  const label = `${approving ? 'Approve' : 'Reject'} ${counted(included.length, 'card')}`;
  const settled = [...batch.selected].filter((entry) => !awaitsMe(entry));
  return (
    <>
      <h1 id="card-title" tabIndex={-1}>{included.length > 0 ? label : 'No card to decide together'}</h1>
      {leftOut.length > 0 && (
        <Section name="left-out" title="Left out, to be read one by one">
          <Briefs entries={leftOut} note={(entry) => <p class="flag">{batch.whyLeftOut(entry)}</p>} />
        </Section>
      )}
      {settled.length > 0 && (
        <Section name="settled" title="No longer yours to decide">
          <Briefs entries={settled} note={(entry) => <p class="flag">{fate(entry, me.userId)}</p>} />
        </Section>
      )}
      {!approving && included.length > 0 && <Section name="rejecting" title="To be rejected"><Briefs entries={included} note={() => null} /></Section>}
      {approving && included.map((entry) => (
        <div key={entry.id} class="one-of-several" data-id={entry.id}>
          <h2><Sentence view={viewOf(entry.frame)} /></h2>
          <Operation frame={entry.frame} />
          <Remarks entry={entry} />
          <Values reading={readingOf(entry.frame)} />
        </div>
      ))}
      {/* The deciding button stands after the last card. Its key restarts its one-second wait whenever the set of cards changes. */}
      <div class="controls">
        {batch.showsReason && included.length > 0 && <Reason label="One reason for all" required={needsReason} value={reason} change={(text) => (batch.reason = text)} />}
        <a id="cancel" class="button" href={listLink('inbox')} onClick={() => batch.close()}>Cancel</a>
        {included.length > 0 && (
          <DecidingButton key={[batch.act, ...included.map(({ id }) => id)].join()} id="confirm" look={approving ? 'primary' : 'danger'}
            blocked={!whole || (needsReason && !reason.trim())} press={() => batch.send(included)}>{label}</DecidingButton>
        )}
      </div>
    </>
  );
}

export function BatchView({ workspace }: { workspace: Workspace }) {
  return <div class="sheet batch">{workspace.batch.sent.length > 0 ? <Results workspace={workspace} /> : <Proposal workspace={workspace} />}</div>;
}
