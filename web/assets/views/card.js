// The Evidence Card.

/** @import { Desk } from '../state/desk.js' */
/** @import { Entry } from '../state/entries.js' */
import { entryLink } from '../route.js';
import { isPending } from '../state/entries.js';
import { h } from '../third_party/preact/preact.module.js';
import { Decision, isAmending } from './decision.js';
import { Facts } from './facts.js';
import { Fields } from './fields.js';
import { stamp } from './status.js';
import { inWords, line } from './text.js';
import { countdown, moment } from './time.js';
import { Utterance } from './utterance.js';

/** @param {{entry: Entry}} props */
function Heading({ entry }) {
  const { card: { affidavit, hostOperation = inWords(affidavit.operationType) }, toolName, userId, filedBy, reviewStatus } = entry.frame;
  return h('header', { class: 'card-head' },
    h('p', { class: 'target' },
      h('span', { class: 'operation', 'data-operation': hostOperation }, line(hostOperation)), ' ',
      line(affidavit.entityType), ' ', affidavit.entityId && h('code', null, line(affidavit.entityId))),
    h('h1', { id: 'card-title', tabIndex: -1, title: toolName }, inWords(toolName)),
    h('p', { class: 'byline' },
      'Proposed by ', line(filedBy), userId && [' for ', line(userId)], ' on ',
      h('a', { href: entryLink(entry.id), title: 'The link to this card' }, moment(affidavit.createdAt))),
    h('p', { class: 'deadline' }, isPending(entry) ? countdown(entry.deadline) : stamp(reviewStatus)));
}

/** @param {{desk: Desk, entry: Entry}} props */
export function Card({ desk, entry }) {
  return h('article', { class: 'card', 'data-id': entry.id, 'aria-labelledby': 'card-title' },
    h(Heading, { entry }),
    h(Utterance, { frame: entry.frame }),
    h(Fields, { desk, entry, amending: isAmending(desk, entry) }),
    h(Facts, { frame: entry.frame }),
    h(Decision, { desk, entry }));
}
