// Sign-in by the authorization code flow with PKCE.

/** @import { Provider } from '../wire.js' */
import * as oauth from '../third_party/oauth4webapi/index.js';

const ATTEMPT_KEY = 'docket.sign-in';
const LOOPBACK = ['localhost', '127.0.0.1', '[::1]'];
const redirectUri = `${location.origin}/`;

/** @typedef {{provider: Provider, verifier: string, state: string, nonce: string, returnTo: string}} Attempt */

/** @param {Provider} provider */
function transport(provider) {
  return { [oauth.allowInsecureRequests]: LOOPBACK.includes(new URL(provider.issuer).hostname) };
}

/** @param {Provider} provider */
async function discover(provider) {
  const issuer = new URL(provider.issuer);
  return oauth.processDiscoveryResponse(issuer, await oauth.discoveryRequest(issuer, transport(provider)));
}

/**
 * Leaves the page for the provider's.
 * @param {Provider} provider
 * @param {{askAgain: boolean}} options askAgain sets aside the provider's own session
 */
export async function beginSignIn(provider, { askAgain }) {
  if (!isSecureContext) throw new Error('this page must be served over HTTPS');
  const { authorization_endpoint: endpoint } = await discover(provider);
  if (!endpoint) throw new Error('the provider has no authorization endpoint');

  /** @type {Attempt} */
  const attempt = {
    provider,
    verifier: oauth.generateRandomCodeVerifier(),
    state: oauth.generateRandomState(),
    nonce: oauth.generateRandomNonce(),
    returnTo: location.hash,
  };
  const url = new URL(endpoint);
  for (const [name, value] of Object.entries({
    response_type: 'code',
    client_id: provider.clientId,
    redirect_uri: redirectUri,
    scope: provider.scope,
    audience: provider.audience,
    state: attempt.state,
    nonce: attempt.nonce,
    code_challenge: await oauth.calculatePKCECodeChallenge(attempt.verifier),
    code_challenge_method: 'S256',
    prompt: askAgain && 'login',
  })) {
    if (value) url.searchParams.set(name, value);
  }
  sessionStorage.setItem(ATTEMPT_KEY, JSON.stringify(attempt));
  location.assign(url);
}

/**
 * Completes a sign-in if the provider has just sent the browser back.
 * @returns {Promise<string | null>} the access token
 */
export async function finishSignIn() {
  const answer = new URLSearchParams(location.search);
  if (!answer.has('state')) return null;

  /** @type {Attempt | null} */
  const attempt = JSON.parse(sessionStorage.getItem(ATTEMPT_KEY) ?? 'null');
  sessionStorage.removeItem(ATTEMPT_KEY);
  history.replaceState(null, '', `/${attempt?.returnTo ?? ''}`);
  if (!attempt) throw new Error('it was not started in this tab');
  if (answer.has('error')) throw new Error(answer.get('error_description') ?? `the provider said ${answer.get('error')}`);

  const { provider, verifier, state, nonce } = attempt;
  const server = await discover(provider);
  const client = { client_id: provider.clientId };
  const grant = oauth.validateAuthResponse(server, client, answer, state);
  const response = await oauth.authorizationCodeGrantRequest(
    server, client, oauth.None(), grant, redirectUri, verifier, transport(provider));
  // The library checks the ID token's times, which a wrong local clock would fail.
  // The page reads nothing from it, and the service checks the access token's.
  const anyClock = { ...client, [oauth.clockTolerance]: Number.MAX_SAFE_INTEGER };
  const expected = provider.scope.split(' ').includes('openid') ? { expectedNonce: nonce } : {};
  return (await oauth.processAuthorizationCodeResponse(server, anyClock, response, expected)).access_token;
}
