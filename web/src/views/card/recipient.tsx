// Whom a card is handed over to.

import { useEffect } from 'preact/hooks';
import type { Answer } from '../../state/answers.js';
import { knownReviewers, learnReviewers } from '../../state/reviewers.js';
import type { Workspace } from '../../state/workspace.js';
import { Words } from '../text.js';

export function Recipient({ workspace, answer, change }: { workspace: Workspace; answer: Answer; change: (changes: Partial<Answer>) => void }) {
  const { api, entries, me, hasInbox } = workspace;
  useEffect(() => void (hasInbox && learnReviewers(api, entries)), []);
  const { people, groups } = knownReviewers(entries, me);
  const [known, others] = answer.toGroup ? [groups, people] : [people, groups];
  const to = answer.to?.trim() ?? '';
  const near = known.find((name) => name.toLowerCase() === to.toLowerCase());
  const hint = near ? `Do you mean ${near}? Names are exact.`
    : others.includes(to) ? `${to} is a ${answer.toGroup ? 'person' : 'group'}, and not a ${answer.toGroup ? 'group' : 'person'}.`
      : 'No card here has gone to this name. If it reaches nobody, you can hand it over again.';
  return (
    <div class="recipient">
      <label>
        Hand it over to
        <input id="to" list="known" aria-describedby="to-hint" value={answer.to ?? ''} autocapitalize="off" spellcheck={false} required onInput={({ currentTarget }) => change({ to: currentTarget.value })} />
      </label>
      <label>
        Who is
        <select id="to-kind" value={answer.toGroup ? 'group' : 'user'} onInput={({ currentTarget }) => change({ toGroup: currentTarget.value === 'group' })}>
          <option value="user">a person</option>
          <option value="group">a group</option>
        </select>
      </label>
      <datalist id="known">{known.map((name) => <option value={name} />)}</datalist>
      <p id="to-hint" class="hint" aria-live="polite">{to && !known.includes(to) && <Words text={hint} />}</p>
    </div>
  );
}
