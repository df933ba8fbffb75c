// Whether an error shows that a write did not happen.
import { NotRun } from "./errors.js";

/** Throw it from a gated write that may have been made. The entry stays claimed until someone settles it. */
export class OutcomeUnknown extends Error {
  override name = "OutcomeUnknown";
}

// Libraries, drivers and frameworks have their own errors for a lost answer, which share no base. Some are only text.
const lostKinds =
  /OutcomeUnknown|Abort|Cancell?edError|Time_?d?Out|ECONNRESET|EPIPE|UND_ERR_SOCKET|PREMATURE_CLOSE|CONNECTION_LOST/i;
const lostTexts = [
  /OutcomeUnknown|AbortError|TimeoutError|ECONNRESET|ETIMEDOUT|EPIPE/,
  /timed out|deadline.?exceeded|operation was aborted|socket hang up|other side closed|lost connection|closed the connection/i,
  /connection.?(was |is )?(closed|reset|lost|aborted|terminated)/i,
  // LangChain has refused what a tool returned, or its retries have hidden the first error.
  /content_and_artifact|failed after \d+ attempts? with/,
];

/** Returns the same as `wasCutShort`, for an error that a framework has already turned into text. */
export function saysCutShort(text: string): boolean {
  return lostTexts.some((sign) => sign.test(text));
}

/** Returns whether a write ended without learning what the other system did. */
export function wasCutShort(error: unknown): boolean {
  const causes = new Set<any>([error]);
  for (const cause of causes) {
    if (isInconclusive(cause)) return true;
    // An AggregateError has `errors`, and so has the error of a client that has tried several times.
    for (const next of [cause?.cause, cause?.errors].flat()) causes.add(next);
  }
  return false;
}

function isInconclusive(error: any): boolean {
  // The write made a gated call of its own, which may have run.
  if (error instanceof NotRun) return error.code === "execution-claimed";
  if (!(error instanceof Object)) return saysCutShort(String(error));
  const { name, code, message, status, statusCode, response, $metadata, is_bubble_up } = error as any;
  return (
    [name, code, error.constructor.name].some((kind) => lostKinds.test(String(kind))) ||
    saysCutShort(String(message)) ||
    // A gateway answers 502 or 504, and a server 500, whatever became of the request.
    [status, statusCode, response?.status, response?.statusCode, $metadata?.httpStatusCode].some((n) => n >= 500 && n < 600) ||
    // LangGraph stops a tool midway with such an error.
    is_bubble_up === true
  );
}
