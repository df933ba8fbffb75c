// The inbox and the history, beside the open card.

/** @import { ComponentChild } from '../third_party/preact/preact.module.js' */
/** @import { Route } from '../route.js' */
/** @import { Desk } from '../state/desk.js' */
/** @import { Entry } from '../state/entries.js' */
import { entryLink, listLink } from '../route.js';
import { redraw } from '../screen.js';
import { isPending } from '../state/entries.js';
import { h } from '../third_party/preact/preact.module.js';
import { button } from './button.js';
import { originBar } from './sources.js';
import { outcome, stamp } from './status.js';
import { inWords, line } from './text.js';
import { countdown } from './time.js';
import { valueInBrief } from './value.js';

/** More of a value than a row has room for. */
const BRIEF_LENGTH = 80;

/** @param {Entry} entry */
function summary({ frame: { card: { affidavit }, fields } }) {
  const values = affidavit.fields
    .filter(({ name, value }) => value !== null && value !== '' && !fields.some((spec) => spec.name === name && spec.fixed))
    .slice(0, 3).map(({ value }) => valueInBrief(value).slice(0, BRIEF_LENGTH));
  return (affidavit.entityId ? [affidavit.entityId, ...values] : values).map((text, i) => [i > 0 && ' · ', line(text)]);
}

/**
 * @param {Desk} desk
 * @param {Entry} entry
 */
function footnote({ entries, drafts, me }, entry) {
  const { frame } = entry;
  if (!isPending(entry)) return outcome(frame, me.userId);
  if (entries.hasMyVote(entry)) return 'You approved';
  if (!entries.awaitsMe(entry)) return 'No longer in your inbox';
  if (drafts.get(entry.id)) return h('i', null, 'Your answer is not sent yet');
  return frame.userId ? ['For ', line(frame.userId)] : ['From ', line(frame.filedBy)];
}

/**
 * @param {Desk} desk
 * @param {Entry} entry
 */
function row(desk, entry) {
  const { route, entries } = desk;
  const { frame } = entry;
  return h('li', { key: entry.id },
    h('a', { class: 'row', href: entryLink(entry.id, route.list), 'data-id': entry.id, 'aria-current': entry.id === route.entryId },
      h('span', { class: 'row-title' }, inWords(frame.toolName)),
      entries.awaitsMe(entry) ? countdown(entry.deadline) : !entry.outdated && stamp(frame.reviewStatus),
      h('span', { class: 'row-summary' }, summary(entry)),
      h('span', { class: 'row-footnote' }, footnote(desk, entry)),
      originBar(frame.card.affidavit.fields)));
}

/** @param {KeyboardEvent} event */
function moveByArrow(event) {
  const item = /** @type {Element} */ (event.target).closest('li');
  const neighbour = { ArrowDown: item?.nextElementSibling, ArrowUp: item?.previousElementSibling }[event.key];
  if (!neighbour) return;
  event.preventDefault();
  neighbour.querySelector('a')?.focus();
}

/**
 * @param {Desk} desk
 * @param {Entry[]} entries
 */
const rows = (desk, entries) => h('ul', { class: 'rows', onKeyDown: moveByArrow }, entries.map((entry) => row(desk, entry)));

/** @param {string} words */
const note = (words) => h('p', { class: 'list-note' }, words);

/** @param {Desk} desk */
function inbox(desk) {
  const { queue, rowLimit, sync } = desk;
  if (!desk.hasInbox) return note('You are not signed in as a reviewer, so you have no inbox.');
  if (!sync.loaded) return note('Loading…');
  if (queue.rows.length === 0) return note('Nothing is waiting for you.');
  const hidden = queue.rows.length - rowLimit;
  return [
    rows(desk, queue.rows.slice(0, rowLimit)),
    hidden > 0 && button({ id: 'more', press: () => desk.showMoreRows() }, `Show more (${hidden} left)`),
  ];
}

/** @param {Desk} desk */
function settled(desk) {
  const { history } = desk;
  const more = () => history.loadMore();
  return [rows(desk, history.rows), {
    loading: note('Loading…'),
    failed: [note('The history could not be read.'), button({ id: 'more', press: more }, 'Try again')],
    partial: button({ id: 'more', press: more }, 'Show older'),
    whole: history.rows.length === 0 && note('Nothing has been settled yet.'),
  }[history.status]];
}

/** @param {{desk: Desk}} props */
export function List({ desk }) {
  const { route: { list }, queue, waiting } = desk;
  /** @type {(to: Route['list'], ...label: ComponentChild[]) => ComponentChild} */
  const tab = (to, ...label) => h('a', { id: `tab-${to}`, class: 'tab', href: listLink(to), 'aria-current': list === to && 'page' }, ...label);
  const sort = () => {
    queue.sort();
    redraw();
  };
  return h('nav', { class: 'list', 'data-list': list, 'aria-label': 'Cards' },
    h('div', { class: 'tabs' },
      tab('inbox', 'Inbox ', waiting.length > 0 && h('span', { class: 'count' }, waiting.length)),
      tab('history', 'History'),
      list === 'inbox' && queue.outOfOrder && button({ id: 'sort', class: 'small primary', press: sort }, 'Re-sort')),
    h('div', { key: list, class: 'list-body' }, list === 'inbox' ? inbox(desk) : settled(desk)));
}
