// Signs the reviewer in, and opens their workspace.

import { signInProviders } from './net/api.js';
import { beginSignIn, finishSignIn, type Grant, revoke } from './net/oidc.js';
import { show } from './screen.js';
import { dropGrant, heldGrant, holdGrant, lastSignOut, noteSignOut, onSignOutInAnotherTab, revivesEndedSession } from './state/grant.js';
import { Session } from './state/session.js';
import { Workspace } from './state/workspace.js';
import { Halt, SignIn } from './views/door.js';
import { Shell } from './views/shell.js';
import type { Provider } from './wire.js';

const RETRY_MS = 5_000;

let providers: Provider[] = [];
/** Aborted when the screen that it belongs to goes, which stops that screen's timers and listeners. */
let lifetime = new AbortController();

function nextLifetime(): AbortSignal {
  lifetime.abort();
  lifetime = new AbortController();
  return lifetime.signal;
}

/** Takes the token of a link that `docket dev` printed out of the address bar, and puts returnTo in its place. */
function takeLinkToken(returnTo: string) {
  const token = new URLSearchParams(location.hash.slice(1)).get('token');
  if (token !== null) history.replaceState(null, '', `/${returnTo}`);
  return token;
}

async function start(linkToken: string | null, { quietly = false } = {}) {
  const signal = nextLifetime();
  if (!quietly) show(() => <Halt title="Signing in…" />);
  try {
    providers = await signInProviders();
    // Where people sign in, a link must not be able to make them someone else.
    if (linkToken && providers.length === 0) holdGrant({ token: linkToken });
    await signIn();
  } catch (error) {
    show(() => <Halt title="Docket cannot be reached" detail={`${messageOf(error)}. The page keeps trying.`} retry={() => start(linkToken)} />);
    setTimeout(() => signal.aborted || start(linkToken, { quietly: true }), RETRY_MS);
  }
}

async function signIn() {
  try {
    const fresh = await finishSignIn();
    if (fresh === 'leaving') return;
    if (fresh && revivesEndedSession(fresh)) {
      return askToSignIn('The provider did not ask who you are: it still has the last person signed in. Sign out there first.', fresh.signOutUrl);
    }
    if (fresh) holdGrant(fresh);
  } catch (error) {
    return askToSignIn(`Sign-in failed: ${messageOf(error)}.`);
  }
  const grant = heldGrant();
  return grant ? openWorkspace(grant) : askToSignIn();
}

async function openWorkspace(grant: Grant) {
  const { signal } = lifetime;
  const session = new Session(grant, signal, (refusedAct) => {
    // A read may have found the token expired a moment before the act did.
    if (signal.aborted && !(refusedAct && !heldGrant())) return;
    askToSignIn(refusedAct
      ? `Your sign-in has ended, so your ${refusedAct} was not recorded. Sign in, and send it again. Anything you typed is kept.`
      : 'Your sign-in has ended, or was not accepted. Anything you typed is kept.');
  });
  const me = await session.identify().catch((error) => (signal.aborted ? null : Promise.reject(error)));
  if (!me || signal.aborted) return;

  const workspace = new Workspace(session.api, me);
  session.onRenewed = (renewed) => workspace.renewed(renewed);
  const signOut = () => {
    const { renewal, signOutUrl } = session.grant;
    workspace.forgetTyping();
    noteSignOut(session.grant);
    history.replaceState(null, '', '/');
    askToSignIn();
    if (renewal) revoke(renewal);
    if (signOutUrl) location.assign(signOutUrl);
  };
  show(() => {
    workspace.arrange();
    document.title = workspace.inbox.waiting.length > 0 ? `(${workspace.inbox.waiting.length}) Docket` : 'Docket';
    return <Shell workspace={workspace} signOut={signOut} />;
  });
  workspace.start(signal);
}

function askToSignIn(problem?: string, signOutUrl?: string) {
  nextLifetime();
  dropGrant();
  document.title = 'Sign in to Docket';
  const choose = (provider: Provider) => beginSignIn(provider, { askAgain: lastSignOut() !== null, offline: true })
    .catch((error) => askToSignIn(`Sign-in could not start: ${messageOf(error)}.`));
  show(() => <SignIn providers={providers} problem={problem} signOutUrl={signOutUrl} choose={choose} />);
}

const messageOf = (error: unknown) => (error instanceof Error ? error.message : String(error)).replace(/\.$/, '');

addEventListener('hashchange', ({ oldURL }) => {
  const token = takeLinkToken(new URL(oldURL).hash);
  if (token) start(token);
});
onSignOutInAnotherTab(() => heldGrant() && askToSignIn('Someone signed out in another tab. Anything you typed is kept.'));
start(takeLinkToken(''));
