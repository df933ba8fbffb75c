// Sign-in by the authorization code flow with PKCE, renewal by a refresh token, and sign-out at the provider.

import { sha256 } from '@noble/hashes/sha2.js';
import * as oauth from 'oauth4webapi';
import type { Provider } from '../wire.js';

const ATTEMPT_KEY = 'docket.sign-in';
/** Hosts that may do without HTTPS. Every name under localhost.localstack.cloud leads to 127.0.0.1. */
const LOOPBACK = /^(127\.0\.0\.1|\[::1\]|(.+\.)?localhost(\.localstack\.cloud)?)$/;
const TIMEOUT_MS = 10_000;
/** Most providers give a refresh token only for this scope. Cognito gives one anyway, and does not list the scope. */
const OFFLINE = 'offline_access';
/** How providers refuse that scope to a client or a person who may not have it. */
const OFFLINE_REFUSALS = ['invalid_scope', 'not_allowed'];
const redirectUri = `${location.origin}/`;

interface Options {
  /** Sets aside the provider's own session. */
  askAgain: boolean;
  /** Asks for a refresh token, if the provider has a scope for that. */
  offline: boolean;
}

interface Attempt extends Options { provider: Provider; verifier: string; state: string; nonce: string; returnTo: string }

/** A refresh token, and where to use it. */
interface Renewal { refreshToken: string; clientId: string; server: oauth.AuthorizationServer }

/** What a sign-in leaves in the tab. */
export interface Grant {
  token: string;
  issuer?: string;
  /** When the person last proved who they are, in seconds on the provider's clock. */
  authenticatedAt?: number;
  /** The address that ends the provider's own session. */
  signOutUrl?: string;
  renewal?: Renewal;
}

/** Its message is fit to show. */
export class SignInError extends Error {
  /** @param refusal is the provider's error code, if it said no. Without one, trying again may work. */
  constructor(message: string, readonly refusal?: string) {
    super(message);
  }
}

/** Turns the library's errors, which are written for programmers, into plain words. */
function explained(error: unknown): never {
  if (error instanceof SignInError) throw error;
  if (error instanceof oauth.AuthorizationResponseError || error instanceof oauth.ResponseBodyError) {
    throw new SignInError(error.error_description ?? `the provider said ${error.error}`, error.error);
  }
  if (error instanceof oauth.WWWAuthenticateChallengeError) throw new SignInError('the provider does not know this page', 'invalid_client');
  throw new SignInError('the provider’s answer was not valid. Ask an administrator to check its settings');
}

function transport(issuer: string) {
  const ask = async (url: string, init: object) => {
    const response = await fetch(url, { ...init, signal: AbortSignal.timeout(TIMEOUT_MS) }).catch(() => null);
    if (!response) throw new SignInError('the provider did not answer');
    if (response.status >= 500 || response.status === 429) throw new SignInError(`the provider is out of service (it answered ${response.status})`);
    return response;
  };
  return { [oauth.allowInsecureRequests]: LOOPBACK.test(new URL(issuer).hostname), [oauth.customFetch]: ask };
}

/** The library checks an ID token's times, which a wrong local clock would fail. The service checks the access token's. */
const clientOf = (id: string): oauth.Client => ({ client_id: id, [oauth.clockTolerance]: Number.MAX_SAFE_INTEGER });

async function discover({ issuer }: Provider) {
  return oauth.processDiscoveryResponse(new URL(issuer), await oauth.discoveryRequest(new URL(issuer), transport(issuer)));
}

function urlWith(endpoint: string, parameters: Record<string, string | false | undefined>): string {
  const url = new URL(endpoint);
  for (const [name, value] of Object.entries(parameters)) if (value) url.searchParams.set(name, value);
  return url.href;
}

/** The browser's own SHA-256 exists only in a secure context, and a page on LocalStack is not one. */
function challengeOf(verifier: string): string {
  const digest = String.fromCharCode(...sha256(new TextEncoder().encode(verifier)));
  return btoa(digest).replaceAll('+', '-').replaceAll('/', '_').replaceAll('=', '');
}

/** Leaves the page for the provider's. */
export async function beginSignIn(provider: Provider, options: Options): Promise<void> {
  if (!isSecureContext && !LOOPBACK.test(location.hostname)) throw new SignInError('this page must be served over HTTPS');
  const { authorization_endpoint: endpoint, scopes_supported: scopes } = await discover(provider).catch(explained);
  if (!endpoint) throw new SignInError('the provider has no authorization endpoint');

  const attempt: Attempt = {
    provider,
    askAgain: options.askAgain,
    offline: options.offline && !!scopes?.includes(OFFLINE),
    verifier: oauth.generateRandomCodeVerifier(),
    state: oauth.generateRandomState(),
    nonce: oauth.generateRandomNonce(),
    returnTo: location.hash,
  };
  sessionStorage.setItem(ATTEMPT_KEY, JSON.stringify(attempt));
  location.assign(urlWith(endpoint, {
    response_type: 'code',
    client_id: provider.clientId,
    redirect_uri: redirectUri,
    scope: attempt.offline ? `${provider.scope} ${OFFLINE}` : provider.scope,
    audience: provider.audience,
    state: attempt.state,
    nonce: attempt.nonce,
    code_challenge: challengeOf(attempt.verifier),
    code_challenge_method: 'S256',
    prompt: attempt.askAgain && 'login',
  }));
}

/** Completes a sign-in if the provider has just sent the browser back. 'leaving' means that it is sent there once more. */
export async function finishSignIn(): Promise<Grant | 'leaving' | null> {
  const answer = new URLSearchParams(location.search);
  if (!answer.has('state')) return null;

  const attempt: Attempt | null = JSON.parse(sessionStorage.getItem(ATTEMPT_KEY) ?? 'null');
  sessionStorage.removeItem(ATTEMPT_KEY);
  history.replaceState(null, '', `/${attempt?.returnTo ?? ''}`);
  if (!attempt) throw new SignInError('it was not started in this tab');

  return redeem(attempt, answer).catch(explained).catch(async (error: SignInError) => {
    if (!attempt.offline || !OFFLINE_REFUSALS.includes(error.refusal ?? '')) throw error;
    // A sign-in that cannot be renewed is better than none.
    await beginSignIn(attempt.provider, { askAgain: attempt.askAgain, offline: false });
    return 'leaving' as const;
  });
}

async function redeem({ provider, verifier, state, nonce }: Attempt, answer: URLSearchParams): Promise<Grant> {
  const refusal = answer.get('error');
  if (refusal) throw new SignInError(answer.get('error_description') ?? `the provider said ${refusal}`, refusal);

  const { issuer, clientId } = provider;
  const [server, client] = [await discover(provider), clientOf(clientId)];
  const code = oauth.validateAuthResponse(server, client, answer, state);
  const response = await oauth.authorizationCodeGrantRequest(server, client, oauth.None(), code, redirectUri, verifier, transport(issuer));
  const expected = provider.scope.split(' ').includes('openid') ? { expectedNonce: nonce } : {};
  const tokens = await oauth.processAuthorizationCodeResponse(server, client, response, expected);
  return {
    token: tokens.access_token,
    issuer,
    authenticatedAt: oauth.getValidatedIdTokenClaims(tokens)?.auth_time,
    renewal: tokens.refresh_token ? { refreshToken: tokens.refresh_token, clientId, server } : undefined,
    signOutUrl: server.end_session_endpoint && urlWith(server.end_session_endpoint, {
      client_id: clientId,
      id_token_hint: tokens.id_token,
      post_logout_redirect_uri: redirectUri,
      logout_uri: redirectUri, // This is Cognito's name for the same thing.
    }),
  };
}

/** Trades a refresh token for a new access token. A provider may replace the refresh token as it does so. */
export async function refresh({ refreshToken, clientId, server }: Renewal): Promise<Pick<Grant, 'token' | 'renewal'>> {
  const client = clientOf(clientId);
  const tokens = await oauth.refreshTokenGrantRequest(server, client, oauth.None(), refreshToken, transport(server.issuer))
    .then((response) => oauth.processRefreshTokenResponse(server, client, response))
    .catch(explained);
  return { token: tokens.access_token, renewal: { refreshToken: tokens.refresh_token ?? refreshToken, clientId, server } };
}

/** Asks the provider to cancel a refresh token. The request outlives the page, and the tab forgets the token whatever the answer. */
export async function revoke({ refreshToken, clientId, server }: Renewal): Promise<void> {
  const outliving = { ...transport(server.issuer), [oauth.customFetch]: (url: string, init: object) => fetch(url, { ...init, keepalive: true }) };
  if (server.revocation_endpoint) await oauth.revocationRequest(server, clientOf(clientId), oauth.None(), refreshToken, outliving).catch(() => null);
}
