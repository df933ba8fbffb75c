// The page's addresses: #/, #/entries/ID, #/history and #/history/ID.

/** @typedef {{list: 'inbox' | 'history', entryId: string | null}} Route */

/** @returns {Route} */
export function currentRoute() {
  const [, section, entryId = null] = /^#\/(entries|history)(?:\/([\w-]+))?/.exec(location.hash) ?? [];
  return { list: section === 'history' ? 'history' : 'inbox', entryId: entryId && entryId.toLowerCase() };
}

/** @param {Route['list']} list */
export const listLink = (list) => (list === 'history' ? '#/history' : '#/');

/**
 * @param {string} id
 * @param {Route['list']} [list] the list to show beside it
 */
export const entryLink = (id, list) => `#/${list === 'history' ? 'history' : 'entries'}/${id}`;
