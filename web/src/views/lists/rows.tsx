// The rows of the inbox, the history and the audit.

import type { ComponentChild } from 'preact';
import { viewOf } from '../../reading/reading.js';
import { lastActAt, statusOf } from '../../reading/status.js';
import { entryLink } from '../../route.js';
import { awaitsMe, type Entry, isPending } from '../../state/entries.js';
import type { Workspace } from '../../state/workspace.js';
import { disarmed } from '../../text/deceptive.js';
import { Action, Phrases, Tally } from '../card/heading.js';
import { hasVoted, outcome, Stamp } from '../status.js';
import { Line, Words } from '../text.js';
import { Countdown, Moment } from '../time.js';

function footnote({ answers, me }: Workspace, entry: Entry): ComponentChild {
  const { frame } = entry;
  if (!isPending(entry)) return outcome(frame, me.userId);
  if (hasVoted(frame, me.userId)) return 'You approved';
  if (!awaitsMe(entry)) return entry.behind ? 'No longer in your inbox' : <Words text={viewOf(frame).review} />;
  if (answers.get(entry.id)) return <i>Your answer is not sent yet</i>;
  const view = viewOf(frame);
  if (view.flags.length > 0) return <Tally view={view} />;
  return view.concern === 'untraced' ? 'No words to check against' : 'Nothing flagged';
}

function Row({ workspace, entry }: { workspace: Workspace; entry: Entry }) {
  const { route, batch } = workspace;
  const { frame } = entry;
  const view = viewOf(frame);
  const inInbox = route.list === 'inbox';
  return (
    <li>
      {inInbox && (
        <label class="pick">
          <input type="checkbox" aria-label={`Select ${disarmed(view.action.join(' '))}`} disabled={!awaitsMe(entry)}
            checked={awaitsMe(entry) && batch.selected.has(entry)} onChange={({ currentTarget }) => batch.select([entry], currentTarget.checked)} />
        </label>
      )}
      <a class="row" href={entryLink(entry.id, route.list)} data-id={entry.id} aria-current={entry.id === route.entryId}>
        <span class="row-title"><Action view={view} /></span>
        {awaitsMe(entry) ? <Countdown deadline={entry.deadline} /> : !(entry.behind && isPending(entry)) && <Stamp status={statusOf(frame)} />}
        <span class="row-summary"><Phrases view={view} /></span>
        <span class="row-foot">
          <span class="row-footnote">{footnote(workspace, entry)}</span>
          <span class="row-aside">
            {inInbox ? <Line text={frame.userId ?? frame.filedBy} /> : <Moment at={route.list === 'audit' ? frame.card.affidavit!.createdAt : lastActAt(frame)} />}
          </span>
        </span>
      </a>
    </li>
  );
}

/** @param more is called when the down arrow runs off the end */
export function Rows({ workspace, entries, more }: { workspace: Workspace; entries: Entry[]; more?: () => void }) {
  const moveByArrow = (event: KeyboardEvent) => {
    if (event.key !== 'ArrowDown' && event.key !== 'ArrowUp') return;
    event.preventDefault();
    const target = event.target as Element;
    const neighbour = target.closest('li')?.[event.key === 'ArrowDown' ? 'nextElementSibling' : 'previousElementSibling'];
    if (neighbour) (neighbour.querySelector<HTMLElement>(`${target.localName}:not(:disabled)`) ?? neighbour.querySelector('a'))?.focus();
    else if (event.key === 'ArrowDown') more?.();
  };
  return <ul class="rows" onKeyDown={moveByArrow}>{entries.map((entry) => <Row key={entry.id} workspace={workspace} entry={entry} />)}</ul>;
}

export const note = (words: string) => <p class="list-note">{words}</p>;
