/** @import { ComponentChild } from '../third_party/preact/preact.module.js' */
import { h } from '../third_party/preact/preact.module.js';

/**
 * A button that ignores the second half of a double click, which would
 * otherwise land on whatever the first half put in its place.
 * @param {{id?: string, class?: string, label?: string, blocked?: boolean, press: () => void}} props
 *   blocked disables it and leaves it the focus
 * @param {ComponentChild[]} children
 */
export function button({ id, class: look = '', label, blocked = false, press }, ...children) {
  return h('button', {
    id,
    key: id,
    type: 'button',
    class: `button ${look}`,
    'aria-label': label,
    'aria-disabled': blocked,
    onClick: (/** @type {MouseEvent} */ event) => blocked || event.detail > 1 || press(),
  }, ...children);
}
