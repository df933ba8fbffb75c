// The frame of the signed-in page.

import { listLink, type ListName } from '../route.js';
import type { Workspace } from '../state/workspace.js';
import { BatchView } from './batch.js';
import { Button } from './button.js';
import { Card } from './card/card.js';
import { Brand } from './door.js';
import { Icon } from './icon.js';
import { InsightsView } from './insights.js';
import { InboxList } from './lists/inbox.js';
import { SearchList } from './lists/search.js';
import { Line } from './text.js';

const CONNECTIONS = { connecting: 'Connecting', live: 'Live', offline: 'Offline' };
const LISTS: Record<ListName, string> = { inbox: 'Inbox', history: 'History', audit: 'Audit', insights: 'Insights' };

const placeholder = (title: string, detail = '') => <div class="placeholder"><h1>{title}</h1><p>{detail}</p></div>;

function pane(workspace: Workspace) {
  const { route: { entryId, list, batch }, openEntry, entries, sync, inbox } = workspace;
  if (list === 'insights') return workspace.mayAudit ? <InsightsView workspace={workspace} /> : placeholder('No insights', 'They take the admin role.');
  if (openEntry) return <Card key={openEntry.id} workspace={workspace} entry={openEntry} />;
  if (entryId) return entries.isMissing(entryId) ? placeholder('No such card', 'It does not exist, or it was not addressed to you.') : placeholder('Loading…');
  if (list !== 'inbox') return placeholder(LISTS[list], 'Choose a card to see its evidence and its whole story.');
  if (!workspace.hasInbox) return placeholder('No inbox', 'Deciding takes the reviewer role.');
  if (batch) return <BatchView workspace={workspace} />;
  if (!sync.loaded) return placeholder('Loading…');
  return inbox.waiting.length > 0
    ? placeholder('No card is open')
    : placeholder('All clear', 'When an agent proposes a write that needs you, its card appears here.');
}

export function Shell({ workspace, signOut }: { workspace: Workspace; signOut: () => void }) {
  const { route, sync, me, inbox, search, hasInbox, mayAudit } = workspace;
  const showingCard = !!route.entryId || route.batch || route.list === 'insights';
  const back = route.list === 'insights' ? 'audit' : route.list;
  const leave = () => (workspace.answers.typed === 0 || confirm('Sign out, and discard what you have typed and not sent?')) && signOut();
  const tab = (to: ListName) => (
    <a id={`tab-${to}`} class="tab" href={listLink(to)} aria-current={route.list === to && 'page'}>
      {LISTS[to]} {to === 'inbox' && inbox.waiting.length > 0 && <span class="count">{inbox.waiting.length}</span>}
    </a>
  );
  return (
    <div class="shell" data-showing={showingCard ? 'card' : 'list'}>
      <header class="top">
        {showingCard && <Button look="skip" press={() => document.getElementById('card-title')?.focus()}>Skip to the card</Button>}
        <Brand />
        <a class="back" href={listLink(back)}><Icon name="left" />{LISTS[back]}</a>
        {hasInbox && <span class="connection" role="status" data-status={sync.status}>{CONNECTIONS[sync.status]}</span>}
        <span class="me"><Line text={me.userId} /></span>
        <Button id="sign-out" look="quiet small" press={leave}>Sign out</Button>
      </header>
      <main class="panes">
        <nav class="list" data-list={route.list} aria-label="Cards">
          {!showingCard && <h1 class="list-title visually-hidden">{LISTS[route.list]}</h1>}
          <div class="tabs">{hasInbox && [tab('inbox'), tab('history')]}{mayAudit && [tab('audit'), tab('insights')]}</div>
          {search ? <SearchList key={route.list} workspace={workspace} search={search} /> : hasInbox && route.list === 'inbox' && <InboxList workspace={workspace} />}
        </nav>
        <div key={route.entryId} class="pane">{pane(workspace)}</div>
      </main>
    </div>
  );
}
