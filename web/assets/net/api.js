// The routes of the HTTP API that a reviewer uses.

/** @import { Amendments, CardFrame, CardPage, EntryRecord, Me, Problem, Provider } from '../wire.js' */
import { parseExact } from './json.js';

const TIMEOUT_MS = 30_000;

/** A refusal, or with status 0 a request that got no answer from the service. */
export class ApiError extends Error {
  /**
   * @param {number} status
   * @param {Problem} problem
   */
  constructor(status, problem) {
    super(problem.detail);
    this.status = status;
    /** Whether the request may have applied all the same. */
    this.inDoubt = status === 0 || status >= 500;
    this.code = problem.code;
    this.record = problem.record;
  }
}

/**
 * For background work, whose failures the next sync makes good.
 * @param {unknown} error
 */
export function ignoreApiError(error) {
  if (!(error instanceof ApiError)) throw error;
}

/**
 * @param {string} path
 * @param {RequestInit} [init]
 * @returns {Promise<any>}
 */
async function request(path, init) {
  let response, body;
  try {
    response = await fetch(path, { ...init, cache: 'no-store', signal: AbortSignal.timeout(TIMEOUT_MS) });
    body = parseExact(await response.text());
  } catch {
    throw new ApiError(0, { code: 'unreachable', detail: 'Docket did not answer' });
  }
  if (response.ok) return body;
  // A gateway in front of the service has errors of its own shape.
  throw new ApiError(response.status, { code: 'unavailable', detail: `Docket answered ${response.status}`, ...body });
}

/** @returns {Promise<Provider[]>} */
export async function signInProviders() {
  return (await request('/v1/sign-in')).providers;
}

/** @param {string} id */
const entryPath = (id) => `/v1/entries/${encodeURIComponent(id)}`;

export class Api {
  #token;
  #onSignedOut;

  /**
   * @param {string} token
   * @param {() => void} onSignedOut called when the service no longer takes the token
   */
  constructor(token, onSignedOut) {
    this.#token = token;
    this.#onSignedOut = onSignedOut;
  }

  /** @returns {Promise<Me>} */
  me() {
    return this.#call('GET', '/v1/me');
  }

  /** @returns {Promise<{url: string}>} */
  socketTicket() {
    return this.#call('POST', '/v1/socket-tickets');
  }

  /**
   * @param {{settled: boolean, limit: number, cursor: string | null}} query
   * @returns {Promise<CardPage>}
   */
  inbox({ settled, limit, cursor }) {
    const query = new URLSearchParams({ view: 'cards', limit: String(limit) });
    if (settled) query.set('settled', 'true');
    if (cursor) query.set('cursor', cursor);
    return this.#call('GET', `/v1/inbox?${query}`);
  }

  /**
   * @param {string} id
   * @returns {Promise<CardFrame>}
   */
  card(id) {
    return this.#call('GET', `${entryPath(id)}/card`);
  }

  /**
   * @param {string} id
   * @returns {Promise<EntryRecord>}
   */
  record(id) {
    return this.#call('GET', entryPath(id));
  }

  /**
   * @param {string} id
   * @param {{decision: 'approve' | 'reject', reason?: string, amendments?: Amendments}} review
   * @returns {Promise<EntryRecord>}
   */
  decide(id, review) {
    return this.#call('POST', `${entryPath(id)}/decide`, review);
  }

  /**
   * @param {string} id
   * @param {string} reason
   * @returns {Promise<EntryRecord>}
   */
  withdraw(id, reason) {
    return this.#call('POST', `${entryPath(id)}/withdraw`, { reason });
  }

  /**
   * @param {string} id
   * @returns {Promise<EntryRecord>} the successor
   */
  resubmit(id) {
    return this.#call('POST', `${entryPath(id)}/resubmit`);
  }

  /**
   * @param {string} method
   * @param {string} path
   * @param {object} [body]
   */
  async #call(method, path, body) {
    const headers = { Authorization: `Bearer ${this.#token}`, ...(body && { 'Content-Type': 'application/json' }) };
    try {
      return await request(path, { method, headers, body: body && JSON.stringify(body) });
    } catch (error) {
      if (error instanceof ApiError && error.status === 401) this.#onSignedOut();
      throw error;
    }
  }
}
