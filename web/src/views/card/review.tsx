// Who reviews an entry, and its whole story.

import { viewOf } from '../../reading/reading.js';
import { reviewStatusOf } from '../../reading/status.js';
import { type Entry, isPending } from '../../state/entries.js';
import type { CardFrame } from '../../wire.js';
import { Stamp } from '../status.js';
import { Line, Paragraphs, Words } from '../text.js';
import { Moment } from '../time.js';
import { Section } from './section.js';

function Quorum({ frame: { requirement: { approvers: named = [], required }, steps, reviewerGroup } }: { frame: CardFrame }) {
  // A group's quorum has seats in place of people, so only those who have voted can be named.
  const approvers = reviewerGroup ? steps.filter(({ status }) => status !== 'Cancelled').map(({ reviewerId }) => reviewerId) : named;
  const voteOf = (id: string) => steps.find(({ reviewerId, status }) => reviewerId === id && status !== 'Cancelled')?.status;
  return (
    <div class="people">
      <p>Approvals: {steps.filter(({ status }) => status === 'Approved').length} of {required}</p>
      <ul>
        {approvers.map((id) => (
          <li><b><Line text={id} /></b><Stamp status={reviewStatusOf(voteOf(id) ?? 'Pending')}>{voteOf(id) ?? 'Not decided'}</Stamp></li>
        ))}
      </ul>
    </div>
  );
}

export function Review({ entry }: { entry: Entry }) {
  const { frame } = entry;
  const { story, review } = viewOf(frame);
  const coming = isPending(entry) ? (frame.escalations ?? []).slice(story.filter(({ kind }) => kind === 'escalated').length) : [];
  return (
    <Section name="review" title="Review">
      <p class="routing"><Words text={review} /></p>
      {frame.requirement.kind === 'MultiParty' && <Quorum frame={frame} />}
      <ol class="story">
        {story.map(({ kind, at, text, reason }) => (
          <li data-kind={kind}><p><Words text={text} /></p>{at && <Moment at={at} />}{reason && <p class="comment"><Paragraphs text={reason} /></p>}</li>
        ))}
        {coming.map(({ at, to }) => <li class="coming"><p>If nobody decides, it also goes to {to.group && 'the group '}<Line text={to.group ?? to.userId ?? ''} /></p><Moment at={at} /></li>)}
      </ol>
    </Section>
  );
}
