// The service's time. It runs on the browser's monotonic timer, so a local
// clock that is wrong, or is changed, has no effect.

let offset = 0;

/** @param {string} serverTime */
export function setClock(serverTime) {
  offset = Date.parse(serverTime) - performance.now();
}

/** @returns {number} milliseconds since the epoch */
export function now() {
  return performance.now() + offset;
}
