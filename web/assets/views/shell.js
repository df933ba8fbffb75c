// The frame of the signed-in page.

/** @import { Desk } from '../state/desk.js' */
import { listLink } from '../route.js';
import { h } from '../third_party/preact/preact.module.js';
import { button } from './button.js';
import { Card } from './card.js';
import { icon } from './icons.js';
import { List } from './list.js';
import { line } from './text.js';

const CONNECTIONS = { connecting: 'Connecting', live: 'Live', offline: 'Offline' };

export function brand() {
  return h('span', { class: 'brand' }, h('img', { src: new URL('../icon.svg', import.meta.url).href, alt: '' }), 'Docket');
}

/**
 * @param {string} title
 * @param {string} detail
 */
const placeholder = (title, detail) => h('div', { class: 'placeholder' }, h('h1', null, title), h('p', null, detail));

/** @param {Desk} desk */
function pane(desk) {
  const { entryId, list } = desk.route;
  const entry = entryId && desk.entries.get(entryId);
  if (entry) return h(Card, { key: entry.id, desk, entry });
  if (entryId && desk.entries.isMissing(entryId)) return placeholder('No such card', 'It does not exist, or it was not addressed to you.');
  if (list === 'history' && !entryId) return placeholder('History', 'Choose a card to see its evidence and who settled it.');
  if (!desk.hasInbox && !entryId) return placeholder('No inbox', 'Deciding takes the reviewer role.');
  if (entryId || !desk.sync.loaded) return placeholder('Loading…', '');
  return placeholder('All clear', 'When an agent proposes a write that needs you, its card appears here.');
}

/** @param {{desk: Desk, signOut: () => void}} props */
export function Shell({ desk, signOut }) {
  const { route, sync, me } = desk;
  return h('div', { class: 'shell', 'data-showing': route.entryId ? 'card' : 'list' },
    h('header', { class: 'top' },
      route.entryId && button({ class: 'skip', press: () => document.getElementById('card-title')?.focus() }, 'Skip to the card'),
      brand(),
      h('a', { class: 'back', href: listLink(route.list) }, icon('left'), route.list === 'inbox' ? 'Inbox' : 'History'),
      desk.hasInbox && h('span', { class: 'connection', role: 'status', 'data-status': sync.status }, CONNECTIONS[sync.status]),
      h('span', { class: 'me' }, line(me.userId)),
      button({ id: 'sign-out', class: 'quiet small', press: signOut }, 'Sign out')),
    h(List, { desk }),
    h('main', { key: route.entryId, class: 'pane' }, pane(desk)));
}
