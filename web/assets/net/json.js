// JSON whose numbers keep every digit. JSON.stringify writes them back unchanged.

/** Whether this browser can read a number without rounding it. */
export const keepsDigits = 'rawJSON' in JSON;

/**
 * @param {string} text
 * @returns {any}
 */
export function parseExact(text) {
  return JSON.parse(text, (_, value, { source }) =>
    typeof value === 'number' && String(value) !== source ? JSON.rawJSON(source) : value);
}
