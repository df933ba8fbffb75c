package config

import (
	"strings"

	"github.com/docket/docket/internal/value/yamlfile"
)

// maxSubjectBytes is the length of the longest ARN.
const maxSubjectBytes = 2048

// readIssuerOfAgents reads an issuer such as AWS STS, whose callers choose every claim but the subject.
func readIssuerOfAgents(n *yamlfile.Node) Issuer {
	for _, key := range [...]string{"roles", "clientIds", "tenantClaim", "userClaim", "groupsClaim", "webClientId", "webScope", "tokenOrigin"} {
		if n.Get(key).Written() {
			n.Get(key).Failf("an issuer with subjects admits only those agents, so it takes no %s", key)
		}
	}
	issuer := Issuer{
		Issuer:   webURL(n.Need("issuer"), "issuer"),
		Audience: n.Need("audience").Text(),
		Tenant:   identifier(n.Need("tenant")),
		Subjects: map[string]string{},
	}
	subjects := n.Need("subjects")
	for subject, agent := range subjects.Members() {
		if text := subject.Filled().Text(); strings.Contains(text, "*") || len(text) > maxSubjectBytes {
			subject.Failf("a subject is matched exactly, so it has no *, and at most %d bytes", maxSubjectBytes)
		}
		issuer.Subjects[subject.Text()] = identifier(agent)
	}
	if len(issuer.Subjects) == 0 {
		subjects.Failf("subjects lists nobody")
	}
	return issuer
}
