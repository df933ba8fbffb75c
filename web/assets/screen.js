// Drawing, focus and announcements: all that the state knows of the document.

/** @import { ComponentChild } from './third_party/preact/preact.module.js' */
import { render } from './third_party/preact/preact.module.js';

/** A burst of frames is drawn once. A timer, unlike an animation frame, also runs in a hidden tab. */
const BATCH_MS = 16;

const root = /** @type {HTMLElement} */ (document.getElementById('app'));
const announcer = /** @type {HTMLElement} */ (document.getElementById('announcer'));

/** @type {() => ComponentChild} */
let view = () => null;
let timer = 0;
let focusTarget = '';

/** @param {() => ComponentChild} next */
export function show(next) {
  view = next;
  redraw();
}

/** @param {{atOnce?: boolean}} [options] atOnce is for typing, where the next key must find the last one drawn */
export function redraw({ atOnce = false } = {}) {
  if (atOnce) draw();
  else timer ||= setTimeout(draw, BATCH_MS);
}

function draw() {
  clearTimeout(timer);
  timer = 0;
  const focused = document.activeElement;
  render(view(), root);
  if (focusTarget) {
    find(focusTarget)?.focus();
  } else if (!focused?.isConnected) {
    // What had the focus has gone, and a keyboard should not have to start again from the top.
    (find('.decision-state[tabindex]') ?? find('#card-title'))?.focus({ preventScroll: true });
  }
  focusTarget = '';
}

/** @param {string} selector */
const find = (selector) => /** @type {HTMLElement | null} */ (root.querySelector(selector));

/** @param {string} selector what gets the focus after the next drawing */
export function focusNext(selector) {
  focusTarget = selector;
}

/** @param {string} text for a screen reader */
export function announce(text) {
  announcer.textContent = text;
}

/** The width is that of the layout in shell.css. */
export const showsTwoPanes = () => matchMedia('(width >= 52rem)').matches;

/** A finger gives no warning, so on a touch screen the list counts as aimed at whenever it shows. */
export function someoneAimsAtList() {
  const list = find('.list[data-list="inbox"]');
  if (!list?.checkVisibility()) return false;
  return matchMedia('(pointer: coarse)').matches || list.matches(':hover, :has(.row:focus-visible)');
}
