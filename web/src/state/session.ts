// One sign-in, kept alive for as long as the provider renews its token.

import { Api, ApiError, type Bearer, ignoreApiError } from '../net/api.js';
import { type Grant, refresh, SignInError } from '../net/oidc.js';
import type { Me } from '../wire.js';
import { now, setClock } from './clock.js';
import { holdGrant } from './grant.js';

const SOONEST_MS = 1_000;
/** A timer that is set for weeks fires at once. */
const LATEST_MS = 24 * 3600_000;

/** A duplicated tab starts with the same refresh token, and a provider may accept each only once. So tabs share their renewals. */
const otherTabs = new BroadcastChannel('docket.renewals');
interface Renewed { spent: string; grant: Grant }

/** This is longer than the provider is given to answer. A lock that is held for so long is that of a token which has been spent. */
const LOCK_WAIT_MS = 25_000;

/** Waits for the browser's lock of this name, and returns what releases it. Returns nothing if the signal ends the wait. */
function lock(name: string, signal: AbortSignal): Promise<(() => void) | undefined> {
  // A page on LocalStack is no secure context, and has no locks.
  if (!navigator.locks) return Promise.resolve(() => {});
  return new Promise((granted) => navigator.locks.request(name, { signal }, () => new Promise<void>(granted)).catch(() => granted(undefined)));
}

export class Session implements Bearer {
  readonly api = new Api(this);
  /** Is called after each renewal, with the person as the new token describes them. */
  onRenewed?: (me: Me) => void;

  #renewing?: Promise<boolean>;
  #waitForLock?: AbortController;
  #timer = 0;
  #expiresAt = 0;

  /** @param signal stops the renewals */
  constructor(public grant: Grant, private signal: AbortSignal, readonly end: Bearer['end']) {
    signal.addEventListener('abort', () => clearTimeout(this.#timer));
    otherTabs.addEventListener('message', ({ data }: MessageEvent<Renewed>) => {
      if (data.spent === this.grant.renewal?.refreshToken) this.#adopt(data.grant);
    }, { signal });
  }

  get token(): string {
    return this.grant.token;
  }

  /** Asks the service who this is, and plans the token's renewal on the service's clock. */
  async identify(): Promise<Me> {
    const me = await this.api.me();
    setClock(me.serverTime);
    this.#expiresAt = Date.parse(me.expiresAt);
    this.#plan();
    return me;
  }

  /** Requests that are refused together share one renewal. It throws if the provider cannot be reached. */
  async renew(refused: string): Promise<boolean> {
    if (refused !== this.token) return true;
    return this.#renewing ??= this.#refresh().finally(() => (this.#renewing = undefined));
  }

  async #refresh() {
    const { renewal } = this.grant;
    if (!renewal || this.signal.aborted) return false;
    const wait = (this.#waitForLock = new AbortController());
    AbortSignal.timeout(LOCK_WAIT_MS).addEventListener('abort', () => wait.abort());
    let release = await lock(`docket.renewal.${renewal.refreshToken}`, wait.signal);
    try {
      if (release && this.grant.renewal === renewal) {
        const grant = { ...this.grant, ...await refresh(renewal) };
        // The lock of a token that was replaced is never released, so no tab can send that token before it hears of the new one.
        if (grant.renewal?.refreshToken !== renewal.refreshToken) release = undefined;
        if (this.signal.aborted) return false;
        otherTabs.postMessage({ spent: renewal.refreshToken, grant } satisfies Renewed);
        this.#adopt(grant);
      }
    } catch (error) {
      if (!(error instanceof SignInError)) throw error;
      if (!error.refusal) throw new ApiError(0, { code: 'unavailable', detail: 'The sign-in provider did not answer' });
    } finally {
      release?.();
    }
    if (this.grant.renewal !== renewal) return true; // This tab or another has renewed it.
    // The refresh token is of no more use. The access token is still used until it expires.
    this.grant = { ...this.grant, renewal: undefined };
    return false;
  }

  #adopt(grant: Grant) {
    this.grant = grant;
    this.#waitForLock?.abort();
    holdGrant(grant);
    this.identify().then((me) => this.signal.aborted || this.onRenewed?.(me), ignoreApiError);
  }

  /** Renews after about two thirds of the time that is left, and so tries again ever sooner if that fails. */
  #plan() {
    clearTimeout(this.#timer);
    const left = this.#expiresAt - now();
    if (!this.grant.renewal || this.signal.aborted || left <= 0) return;
    const delay = Math.min(Math.max(left * (0.6 + Math.random() / 5), SOONEST_MS), LATEST_MS);
    this.#timer = setTimeout(() => this.renew(this.token).catch((error) => {
      ignoreApiError(error);
      this.#plan();
    }), delay);
  }
}
