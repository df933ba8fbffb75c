// The page's addresses: #/, #/entries/ID, #/selected, #/insights, and #/history and #/audit, each with or without /ID.
// A list's filters follow as a query, so that a reload, Back and a copied link all keep them.

import { FILTERS } from './text/filters.js';

export type ListName = 'inbox' | 'history' | 'audit' | 'insights';

/** Values by name. A blank one is no filter. */
export type Filters = Record<string, string>;

export interface Route { list: ListName; entryId: string | null; batch: boolean; filters: Filters }

export function currentRoute(): Route {
  const [, section, entryId] = /^#\/(entries|selected|history|audit|insights)(?:\/([\w-]+))?/.exec(location.hash) ?? [];
  const list = section === 'history' || section === 'audit' || section === 'insights' ? section : 'inbox';
  // A filter that has no control in this list would narrow it unseen, and so is ignored.
  const hasControl = (name: string) => list !== 'inbox' && ((name === 'q' && list !== 'insights') || FILTERS[list].some((filter) => filter.name === name));
  const filters = [...new URLSearchParams(/\?(.*)/.exec(location.hash)?.[1])].filter(([name]) => hasControl(name));
  return { list, entryId: entryId?.toLowerCase() ?? null, batch: section === 'selected', filters: Object.fromEntries(filters) };
}

/** Equal filters give equal text. */
export function queryOf(filters: Filters): string {
  const query = new URLSearchParams(Object.entries(filters).filter(([, value]) => value));
  query.sort();
  return query.size > 0 ? `?${query}` : '';
}

/** A link within the open list keeps its filters. */
function filtersOf(list: ListName): Filters {
  const current = currentRoute();
  return current.list === list ? current.filters : {};
}

export const BATCH_LINK = '#/selected';

export const listLink = (list: ListName, filters = filtersOf(list)): string => (list === 'inbox' ? '#/' : `#/${list}${queryOf(filters)}`);

/** @param list the list to show beside it */
export const entryLink = (id: string, list: ListName = 'inbox', filters = filtersOf(list)): string =>
  list === 'inbox' ? `#/entries/${id}` : `#/${list}/${id}${queryOf(filters)}`;
