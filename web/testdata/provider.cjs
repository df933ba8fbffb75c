// Runs oidc-provider on loopback for the page at argv[2], with tokens that last argv[3] seconds, and prints its issuer.
// Its forms are our own, because the package's load a font from the web.
const { createServer } = require('node:http');
const { text } = require('node:stream/consumers');

const pageUrl = process.argv[2];
const html = (body) => `<!doctype html><title>Provider</title>${body}`;

const server = createServer().listen(0, '127.0.0.1', async () => {
  const { default: Provider } = await import(require.resolve('oidc-provider'));
  const issuer = `http://127.0.0.1:${server.address().port}`;
  const provider = new Provider(issuer, {
    clients: [{ client_id: 'page', token_endpoint_auth_method: 'none', grant_types: ['authorization_code', 'refresh_token'], redirect_uris: [pageUrl], post_logout_redirect_uris: [pageUrl] }],
    clientBasedCORS: () => true,
    // As Cognito does, it gives a refresh token without being asked for consent.
    issueRefreshToken: () => true,
    findAccount: (_, accountId) => ({ accountId, claims: () => ({ sub: accountId }) }),
    async loadExistingGrant({ oidc }) {
      const grant = new provider.Grant({ clientId: 'page', accountId: oidc.session.accountId });
      grant.addOIDCScope('openid');
      grant.addResourceScope('urn:docket', 'review');
      await grant.save();
      return grant;
    },
    features: {
      devInteractions: { enabled: false },
      resourceIndicators: {
        defaultResource: () => 'urn:docket',
        useGrantedResource: () => true,
        getResourceServerInfo: () => ({ scope: 'review', audience: 'docket', accessTokenFormat: 'jwt', accessTokenTTL: Number(process.argv[3]) }),
      },
      rpInitiatedLogout: {
        logoutSource(context, form) {
          context.body = html(`${form}<button id="yes" form="op.logoutForm" name="logout" value="yes">Sign out</button>
            <button id="no" form="op.logoutForm">Stay signed in</button>`);
        },
      },
    },
  });
  const handle = provider.callback();
  server.on('request', async (request, response) => {
    if (!request.url.startsWith('/interaction/')) return handle(request, response);
    if (request.method === 'GET') return response.setHeader('Content-Type', 'text/html').end(html('<form method="post"><input name="login"></form>'));
    const accountId = new URLSearchParams(await text(request)).get('login');
    return provider.interactionFinished(request, response, { login: { accountId } });
  });
  console.log(issuer);
});
