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
  /timed out|deadline.?exceeded|operation was aborted|socket hang up|other side closed|(lost|closed( the)?) connection/i,
  /connection.?(was |is )?(closed|reset|lost|aborted|terminated)/i,
  /\bEOF\b/,
  /broken pipe|server disconnected|network error|context canceled|IncompleteRead|premature close/i,
  // Node.js says only "terminated" of a reply that breaks off. An MCP server in Python gives no cause for a timeout.
  /(^|Error: )terminated$|Error (executing|calling) tool \S+: ?$/m,
  /timeout (of \d|exceeded|expired|reached|after|while|awaiting|waiting)|(due to|i\/o|request|read|write|socket|gateway) time-?out/i,
  // A 5xx, in words.
  /(status|status.?code|http(\/[\d.]+)?|error|error.code|returned|responded with)\W{1,4}5\d\d\b|\b5\d\d (status|server error)/i,
  /internal server error|bad gateway|service unavailable/i,
  // LangChain has refused what a tool returned, or its retries have hidden the first error.
  /content_and_artifact|failed after \d+ attempts? with/,
];
// Node.js gives these words to every fault of the network. Only their cause can show that nothing was sent.
const fetchFailed = /fetch failed/i;
const neverSent = /ECONNREFUSED|ENOTFOUND|EAI_AGAIN|ERR_INVALID_URL|CERT_|_CERT/;

/** Returns the same as `wasCutShort`, for an error that a framework has already turned into text. */
export function saysCutShort(text: string): boolean {
  return saysLost(text) || mayHaveFetched(text);
}

function saysLost(text: string): boolean {
  return lostTexts.some((sign) => sign.test(text));
}

function mayHaveFetched(text: string): boolean {
  return fetchFailed.test(text) && !neverSent.test(text);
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
  const { name, code, message, cause, status, statusCode, response, $metadata, is_bubble_up } = error as any;
  return (
    [name, code, error.constructor.name].some((kind) => lostKinds.test(String(kind))) ||
    saysLost(String(message)) ||
    mayHaveFetched(`${message} ${cause?.code} ${cause?.cause?.code}`) ||
    // A gateway answers 502 or 504, and a server 500, whatever became of the request.
    [code, status, statusCode, response?.status, response?.statusCode, $metadata?.httpStatusCode].some((n) => n >= 500 && n < 600) ||
    // LangGraph stops a tool midway with such an error.
    is_bubble_up === true
  );
}
