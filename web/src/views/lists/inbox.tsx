// The cards that wait for the reviewer.

import { redraw } from '../../screen.js';
import { awaitsMe } from '../../state/entries.js';
import { type Inbox, ORDERS } from '../../state/inbox.js';
import type { Workspace } from '../../state/workspace.js';
import { disarmed } from '../../text/deceptive.js';
import { toolInWords } from '../../text/words.js';
import { Button } from '../button.js';
import { note, Rows } from './rows.js';

function Picker({ workspace: { inbox, batch }, name, label, options }: { workspace: Workspace; name: keyof Inbox['view']; label: string; options: string[][] }) {
  const choose = (value: string) => {
    inbox.change({ [name]: value });
    batch.keepInSight();
  };
  return (
    <select id={`inbox-${name}`} aria-label={label} value={inbox.view[name]} onChange={({ currentTarget }) => choose(currentTarget.value)}>
      {options.map(([value, words]) => <option key={value} value={value}>{words}</option>)}
    </select>
  );
}

function Toolbar({ workspace }: { workspace: Workspace }) {
  const { inbox, batch } = workspace;
  const { waiting, view } = inbox;
  const optionsOf = (all: string, chosen: string, names: string[], say: (name: string) => string) =>
    [['', all], ...[...new Set([chosen, ...names])].filter(Boolean).sort().map((name) => [name, say(name)])];
  const shown = inbox.rows.slice(0, inbox.limit).filter(awaitsMe);
  const sort = () => {
    inbox.sort();
    redraw();
  };
  return (
    <div class="toolbar">
      <label class="pick">
        <input id="select-all" type="checkbox" aria-label="Select every card shown" checked={shown.length > 0 && shown.every((entry) => batch.selected.has(entry))}
          onChange={({ currentTarget: { checked } }) => batch.select(checked ? shown : [...batch.selected], checked)} />
      </label>
      <Picker workspace={workspace} name="tool" label="Tool" options={optionsOf('All tools', view.tool, waiting.map(({ frame }) => frame.toolName), toolInWords)} />
      <Picker workspace={workspace} name="agent" label="Agent" options={optionsOf('All agents', view.agent, waiting.map(({ frame }) => frame.filedBy), disarmed)} />
      <Picker workspace={workspace} name="order" label="Sort by" options={Object.entries(ORDERS).map(([order, [words]]) => [order, words])} />
      {inbox.outOfOrder && <Button id="sort" look="small primary" press={sort}>Re-sort</Button>}
    </div>
  );
}

function body(workspace: Workspace) {
  const { inbox, sync } = workspace;
  if (!sync.loaded) return note('Loading…');
  if (inbox.rows.length === 0) return note(inbox.waiting.length > 0 ? 'No waiting card fits these filters.' : 'Nothing is waiting for you.');
  const hidden = inbox.rows.length - inbox.limit;
  const more = hidden > 0 ? () => inbox.showMore() : undefined;
  return (
    <>
      <Rows workspace={workspace} entries={inbox.rows.slice(0, inbox.limit)} more={more} />
      {more && <Button id="more" press={more}>Show more ({hidden} left)</Button>}
    </>
  );
}

export function InboxList({ workspace }: { workspace: Workspace }) {
  const { batch } = workspace;
  const count = batch.waiting.length;
  return (
    <>
      <Toolbar workspace={workspace} />
      <div class="list-body">{body(workspace)}</div>
      {count > 0 && (
        <div class="selection">
          <span>{count} selected</span>
          <Button id="reject-selected" look="small" press={() => batch.open('reject')}>Reject…</Button>
          <Button id="approve-selected" look="small" press={() => batch.open('approve')}>Approve…</Button>
        </div>
      )}
    </>
  );
}
