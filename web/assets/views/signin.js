// The screens before a desk opens.

/** @import { Provider } from '../wire.js' */
import { h } from '../third_party/preact/preact.module.js';
import { button } from './button.js';
import { icon } from './icons.js';
import { brand } from './shell.js';
import { lines } from './text.js';

/** @param {{providers: Provider[], problem: string | undefined, choose: (provider: Provider) => void}} props */
export function SignIn({ providers, problem, choose }) {
  return h('main', { class: 'door' },
    brand(),
    h('h1', null, 'Sign in to review'),
    h('p', { class: 'muted' }, 'See what an agent wants to write, and where each value came from, before it happens.'),
    problem && h('p', { class: 'failure', role: 'alert' }, icon('warning'), lines(problem)),
    providers.map((provider) => button({ class: 'primary', press: () => choose(provider) },
      providers.length > 1 ? `Sign in with ${provider.issuer.replace(/^\w+:\/\//, '')}` : 'Sign in')),
    providers.length === 0 && [
      h('p', null, 'This service has no identity provider. Open the link that ', h('code', null, 'docket dev'),
        ' printed, or make a token and put it after ', h('code', null, '/#token='), ' in the address:'),
      h('pre', null, 'docket token --role reviewer \\\n  --tenant TENANT --sub YOU'),
    ]);
}

/** @param {{title: string, detail: string, retry?: () => void}} props */
export function Halt({ title, detail, retry }) {
  return h('main', { class: 'door' },
    brand(), h('h1', null, title), h('p', { class: 'muted' }, lines(detail)),
    retry && button({ class: 'primary', press: retry }, 'Try again'));
}
