// Whether an error shows that a write did not happen.

/** Throw it from a gated write that may have been made. The entry stays claimed until someone settles it. */
export class OutcomeUnknown extends Error {
  override name = "OutcomeUnknown";
}

// Each HTTP library has its own classes and codes for these, and they share no base.
const lost = /OutcomeUnknown|Abort|Cancell?edError|Time_?d?Out|ECONNRESET|EPIPE|UND_ERR_SOCKET|PREMATURE_CLOSE/i;

/** Returns whether a write ended without learning what the other system did. */
export function wasCutShort(error: unknown): boolean {
  const seen = new Set<unknown>();
  for (let cause: any = error; cause instanceof Object && !seen.has(cause); cause = cause.cause) {
    if ([cause.name, cause.code, cause.constructor.name].some((sign) => lost.test(String(sign)))) return true;
    seen.add(cause);
  }
  return false;
}
