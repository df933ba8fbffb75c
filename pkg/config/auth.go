package config

import (
	"github.com/docket/docket/internal/yamlfile"
	"github.com/docket/docket/pkg/api"
)

func readIssuers(list *yamlfile.Node) []Issuer {
	return yamlfile.Each(list, readIssuer)
}

func readIssuer(n *yamlfile.Node) Issuer {
	n.Keys("issuer", "audience", "clientIds", "tenant", "tenantClaim", "userClaim", "groupsClaim", "webClientId", "roles")
	issuer := Issuer{
		Issuer:      webURL(n.Need("issuer"), "issuer"),
		Audience:    n.Get("audience").Filled().Text(),
		ClientIDs:   someOf(n, "clientIds", identifier),
		Tenant:      identifier(n.Get("tenant")),
		TenantClaim: identifier(n.Get("tenantClaim")),
		UserClaim:   identifier(n.Get("userClaim")),
		GroupsClaim: identifier(n.Get("groupsClaim")),
		WebClientID: identifier(n.Get("webClientId")),
		Roles:       readRoles(n.Need("roles")),
	}
	if issuer.Audience == "" && issuer.ClientIDs == nil {
		n.Get("audience").Failf("an issuer needs audience or clientIds")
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
	if len(roles) == 0 {
		n.Failf("roles grants no role")
	}
	return roles
}
