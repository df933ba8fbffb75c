package config

import (
	"fmt"
	"regexp"

	"github.com/docket/docket/internal/value/yamlfile"
	"github.com/docket/docket/pkg/api"
)

func readIssuers(list *yamlfile.Node) []Issuer {
	seen := firstLines{}
	return yamlfile.Each(list, func(n *yamlfile.Node) Issuer {
		issuer := readIssuer(n)
		seen.declare(n.Get("issuer"), "issuer and audience", fmt.Sprint(issuer.Issuer, " ", issuer.Audience, issuer.ClientIDs))
		return issuer
	})
}

func readIssuer(n *yamlfile.Node) Issuer {
	n.Keys("issuer", "audience", "clientIds", "tenant", "tenantClaim", "userClaim", "groupsClaim", "webClientId", "webScope", "tokenOrigin", "roles", "subjects")
	if n.Get("subjects").Written() {
		return readIssuerOfAgents(n)
	}
	issuer := Issuer{
		Issuer:      webURL(n.Need("issuer"), "issuer"),
		Audience:    n.Get("audience").Filled().Text(),
		ClientIDs:   distinct(someOf(n, "clientIds"), "client id", identifier),
		Tenant:      identifier(n.Get("tenant")),
		TenantClaim: identifier(n.Get("tenantClaim")),
		UserClaim:   identifier(n.Get("userClaim")),
		GroupsClaim: identifier(n.Get("groupsClaim")),
		WebClientID: identifier(n.Get("webClientId")),
		WebScope:    identifier(n.Get("webScope")),
		TokenOrigin: secureOrigin(n.Get("tokenOrigin")),
		Roles:       readRoles(n.Need("roles")),
	}
	if issuer.Audience == "" && issuer.ClientIDs == nil {
		n.Get("audience").Failf("an issuer needs audience or clientIds")
	}
	if issuer.WebScope != "" && issuer.WebClientID == "" {
		n.Get("webScope").Failf("webScope is what the page asks for, so it needs webClientId")
	}
	exactlyOne(n, "an issuer", "tenant", "tenantClaim")
	return issuer
}

func readRoles(n *yamlfile.Node) map[api.Role]Grant {
	roles := map[api.Role]Grant{}
	for key, value := range n.Members() {
		role := yamlfile.OneOf(key, "role", api.Roles()...)
		value.Keys("scope", "group")
		roles[role] = Grant{Scope: identifier(value.Get("scope")), Group: identifier(value.Get("group"))}
		if roles[role] == (Grant{}) {
			value.Failf("the role %.60q needs a scope or a group", role)
		}
	}
	for _, decider := range [...]api.Role{api.RoleReviewer, api.RoleRelay} {
		if grant, granted := roles[decider]; granted && grant == roles[api.RoleAgent] {
			n.Get(string(decider)).Failf("agent and %s have the same grant, and a token with both roles is refused", decider)
		}
	}
	if len(roles) == 0 {
		n.Failf("roles grants no role")
	}
	return roles
}

// originPattern is strict because the origin goes into the page's content security policy.
var originPattern = regexp.MustCompile(`^(https://[A-Za-z0-9.-]+|http://(localhost|127\.0\.0\.1|\[::1\]))(:[0-9]+)?$`)

func secureOrigin(n *yamlfile.Node) string {
	if n.Filled().Given() && !originPattern.MatchString(n.Text()) {
		n.Failf("tokenOrigin must be an origin with no path, such as https://login.example.com; http is for loopback only")
	}
	return n.Text()
}
