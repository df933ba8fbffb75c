// The routes of the HTTP API that the page uses.

import { parseAnswer } from '../json/answer.js';
import { stringify } from '../json/value.js';
import type {
  CardFrame, CardFramePage, CardVersionPage, DecideRequest, EntryRecord, Execution, Insights, Me, Problem, Provider, ReferRequest, SignIn,
  SocketTicket,
} from '../wire.js';

const TIMEOUT_MS = 30_000;

/** A refusal, or with status 0 a request that got no answer from the service. */
export class ApiError extends Error {
  readonly code;
  readonly record;

  constructor(readonly status: number, problem: Pick<Problem, 'code' | 'detail' | 'record'>) {
    super(problem.detail);
    this.code = problem.code;
    this.record = problem.record;
  }

  /** Whether the request may have applied all the same. */
  get inDoubt(): boolean {
    return this.status === 0 || this.status >= 500;
  }
}

/** For background work, whose failures the next sync makes good. */
export function ignoreApiError(error: unknown): undefined {
  if (!(error instanceof ApiError)) throw error;
}

async function request<T>(path: string, init?: RequestInit): Promise<T> {
  let response, body;
  try {
    response = await fetch(path, { ...init, cache: 'no-store', signal: AbortSignal.timeout(TIMEOUT_MS) });
    body = parseAnswer(await response.text());
  } catch {
    throw new ApiError(0, { code: 'unavailable', detail: 'Docket did not answer' });
  }
  if (response.ok) return body as T;
  // A gateway in front of the service has errors of its own shape.
  throw new ApiError(response.status, { code: 'unavailable', detail: `Docket answered ${response.status}`, ...(body as object) });
}

export const signInProviders = async (): Promise<Provider[]> => (await request<SignIn>('/v1/sign-in')).providers;

/** One of the service's lists, with its filters. A blank filter is left out. */
export interface Listing { path: '/v1/inbox' | '/v1/entries' | '/v1/insights'; filters?: Record<string, string> }

/** Who the requests are from. */
export interface Bearer {
  readonly token: string;
  /** Replaces a token that the service refused, and says whether it could. */
  renew(refused: string): Promise<boolean>;
  /** Is called when there is no token left to try, with the name of the act that was refused. */
  end(refusedAct?: string): void;
}

const entryPath = (id: string) => `/v1/entries/${encodeURIComponent(id)}`;

export class Api {
  constructor(private bearer: Bearer) {}

  me = () => this.#call<Me>('GET', '/v1/me');
  socketTicket = () => this.#call<SocketTicket>('POST', '/v1/socket-tickets');
  card = (id: string) => this.#call<CardFrame>('GET', `${entryPath(id)}/card`);
  cards = (listing: Listing, limit: number, cursor: string | null) => this.#list<CardFramePage>(listing, 'cards', limit, cursor);
  versions = (listing: Listing, limit: number, cursor: string | null) => this.#list<CardVersionPage>(listing, 'versions', limit, cursor);
  insights = (filters: Listing['filters'], cursor: string | null) => this.#list<Insights>({ path: '/v1/insights', filters }, '', null, cursor);

  decide = (id: string, body: DecideRequest) => this.#act(id, 'decide', body.decision === 'approve' ? 'approval' : 'rejection', body);
  refer = (id: string, body: ReferRequest) => this.#act(id, 'refer', 'hand-over', body);
  withdraw = (id: string, reason: string) => this.#act(id, 'withdraw', 'withdrawal', { reason });
  revoke = (id: string, reason: string) => this.#act(id, 'revoke', 'revocation', { reason });
  /** Records what became of a write whose outcome was unknown. */
  settle = (id: string, outcome: Execution, reason: string) => this.#act(id, 'report', 'report', { outcome, detail: { code: 'checked', reason } });
  /** Returns the successor. */
  resubmit = (id: string) => this.#act(id, 'resubmit', 'resubmission');

  #act(id: string, verb: string, name: string, body?: object) {
    return this.#call<EntryRecord>('POST', `${entryPath(id)}/${verb}`, body, name);
  }

  #list<Page>({ path, filters }: Listing, view: string, limit: number | null, cursor: string | null) {
    const query = Object.entries({ ...filters, view, limit: String(limit ?? ''), cursor: cursor ?? '' }).filter(([, value]) => value);
    return this.#call<Page>('GET', `${path}?${new URLSearchParams(query)}`);
  }

  /** A request that was refused for its token changed nothing, so it is safe to send again with a new one. */
  async #call<T>(method: string, path: string, body?: object, act?: string): Promise<T> {
    for (let renewed = false; ; renewed = true) {
      const { token } = this.bearer;
      const headers = { Authorization: `Bearer ${token}`, ...(body && { 'Content-Type': 'application/json' }) };
      try {
        return await request<T>(path, { method, headers, body: body && stringify(body) });
      } catch (error) {
        if (!(error instanceof ApiError) || error.status !== 401) throw error;
        if (!renewed && await this.bearer.renew(token)) continue;
        this.bearer.end(act);
        throw error;
      }
    }
  }
}
