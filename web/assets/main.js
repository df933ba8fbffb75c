// Signs the reviewer in, and opens their desk.

/** @import { Provider } from './wire.js' */
import { Api, signInProviders } from './net/api.js';
import { keepsDigits } from './net/json.js';
import { beginSignIn, finishSignIn } from './net/oidc.js';
import { show } from './screen.js';
import { setClock } from './state/clock.js';
import { Desk } from './state/desk.js';
import { h } from './third_party/preact/preact.module.js';
import { Shell } from './views/shell.js';
import { Halt, SignIn } from './views/signin.js';

/** The token is kept for this tab alone, and goes when it closes. */
const TOKEN_KEY = 'docket.token';

let session = new AbortController();

function endSession() {
  session.abort();
  session = new AbortController();
}

/**
 * Takes the token of a link that `docket dev` printed out of the address bar.
 * @param {string} returnTo the hash to put in its place
 */
function takeLinkToken(returnTo) {
  const token = new URLSearchParams(location.hash.slice(1)).get('token');
  if (token !== null) history.replaceState(null, '', `/${returnTo}`);
  return token;
}

/** @param {string | null} linkToken */
async function start(linkToken) {
  endSession();
  try {
    const providers = await signInProviders();
    // Where people sign in, a link must not be able to make them someone else.
    if (linkToken && providers.length === 0) sessionStorage.setItem(TOKEN_KEY, linkToken);
    await signIn(providers);
  } catch (error) {
    show(() => h(Halt, { title: 'Docket cannot be reached', detail: `${messageOf(error)}.`, retry: () => start(linkToken) }));
  }
}

/** @param {Provider[]} providers */
async function signIn(providers) {
  let token;
  try {
    token = (await finishSignIn()) ?? sessionStorage.getItem(TOKEN_KEY);
  } catch (error) {
    return askToSignIn(providers, { problem: `Sign-in failed: ${messageOf(error)}.` });
  }
  if (!token) return askToSignIn(providers, {});
  sessionStorage.setItem(TOKEN_KEY, token);
  await openDesk(providers, token);
}

/**
 * @param {Provider[]} providers
 * @param {string} token
 */
async function openDesk(providers, token) {
  const { signal } = session;
  const api = new Api(token, () => {
    if (!signal.aborted) askToSignIn(providers, { problem: 'Your sign-in has ended, or was not accepted. Anything you typed is kept.' });
  });
  const me = await api.me().catch((error) => (signal.aborted ? null : Promise.reject(error)));
  if (!me || signal.aborted) return;

  setClock(me.serverTime);
  const desk = new Desk(api, me);
  const signOut = () => {
    sessionStorage.clear();
    history.replaceState(null, '', '/');
    askToSignIn(providers, { askAgain: true });
  };
  show(() => {
    desk.arrange();
    document.title = desk.waiting.length > 0 ? `(${desk.waiting.length}) Docket` : 'Docket';
    return h(Shell, { desk, signOut });
  });
  desk.start(signal);
}

/**
 * @param {Provider[]} providers
 * @param {{problem?: string, askAgain?: boolean}} why
 */
function askToSignIn(providers, { problem, askAgain = false }) {
  endSession();
  sessionStorage.removeItem(TOKEN_KEY);
  document.title = 'Sign in to Docket';
  /** @param {Provider} provider */
  const choose = (provider) => beginSignIn(provider, { askAgain }).catch((error) =>
    askToSignIn(providers, { problem: `Sign-in could not start: ${messageOf(error)}.`, askAgain }));
  show(() => h(SignIn, { providers, problem, choose }));
}

/** @param {unknown} error */
const messageOf = (error) => (error instanceof Error ? error.message : String(error));

if (keepsDigits) {
  addEventListener('hashchange', ({ oldURL }) => {
    const token = takeLinkToken(new URL(oldURL).hash);
    if (token) start(token);
  });
  start(takeLinkToken(''));
} else {
  takeLinkToken('');
  show(() => h(Halt, {
    title: 'This browser is too old',
    detail: 'It would round long numbers, so you could approve something other than what you see. Please update it.',
  }));
}
