// The Evidence Card.

import { useMemo } from 'preact/hooks';
import { readingOf } from '../../reading/reading.js';
import { statusOf } from '../../reading/status.js';
import { entryLink } from '../../route.js';
import { awaitsMe, type Entry, isPending } from '../../state/entries.js';
import type { Workspace } from '../../state/workspace.js';
import { Stamp } from '../status.js';
import { Line } from '../text.js';
import { Countdown, Moment } from '../time.js';
import { AffidavitFold } from './affidavit.js';
import type { Editing } from './context.js';
import { Decision, isAmendable } from './decision.js';
import { Operation, Sentence } from './heading.js';
import { Remarks } from './remarks.js';
import { Review } from './review.js';
import { Values } from './values.js';

function useEditing({ answers, acts }: Workspace, entry: Entry): Editing | undefined {
  const answer = answers.get(entry.id);
  const begun = answer?.act === 'amend';
  // An edit stays open past the deadline, because it can still go into a resubmission.
  const open = begun ? awaitsMe(entry) || entry.frame.reviewStatus === 'Expired' : !answer && awaitsMe(entry) && isAmendable(entry);
  return useMemo(() => (!open ? undefined : {
    amendment: acts.amendment(entry), begun, everyRow: !!answer?.everyRow,
    set: (part, edit) => answers.setEdit(entry.id, part.pointer, edit),
  }), [entry.frame, open, answer?.edits, begun]);
}

export function Card({ workspace, entry }: { workspace: Workspace; entry: Entry }) {
  const reading = readingOf(entry.frame);
  const { filedBy } = entry.frame;
  return (
    <article class="card" data-id={entry.id} aria-labelledby="card-title">
      <div class="sheet">
        <header class="card-head">
          <h1 id="card-title" tabIndex={-1}><Sentence view={reading.view} /></h1>
          <p class="byline">
            <Operation frame={entry.frame} />
            <span><Line text={filedBy} /> · <a href={entryLink(entry.id)} title="The link to this card"><Moment at={reading.affidavit.createdAt} /></a></span>
            <span class="deadline">{isPending(entry) ? <Countdown deadline={entry.deadline} /> : <Stamp status={statusOf(entry.frame)} />}</span>
          </p>
        </header>
        <Remarks entry={entry} />
        <Values reading={reading} editing={useEditing(workspace, entry)} />
        <Review entry={entry} />
        <AffidavitFold reading={reading} />
      </div>
      <Decision workspace={workspace} entry={entry} />
    </article>
  );
}
