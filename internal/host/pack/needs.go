package pack

import (
	"fmt"
	"slices"

	"github.com/docket/docket/internal/channel/webhook/hookconfig"
	"github.com/docket/docket/pkg/config"
)

// DefaultTenant is the user pool's tenant, unless an issuer of agents names another.
const DefaultTenant = "default"

// Needs are all that the stack takes from a config. The functions read the rest when they start.
type Needs struct {
	// Webhooks is the value of lambdahost.EnvWebhooks, or empty if there are neither webhooks nor Slack.
	Webhooks string
	// Slack also shows in Webhooks, so it needs no part of its own in the name of a layer.
	Slack      bool
	ReceiptKey bool
	// PoolTenant is empty if the config has an issuer for people, and the stack makes no user pool.
	PoolTenant string
}

func needsOf(cfg *config.Config) (needs Needs, err error) {
	needs.ReceiptKey = cfg.SignsReceipts()
	if needs.Slack = cfg.Slack != nil; needs.Slack || len(cfg.Webhooks) > 0 {
		if needs.Webhooks, err = hookconfig.Environment(cfg.Webhooks, cfg.Slack); err != nil {
			return needs, err
		}
	}
	needs.PoolTenant, err = poolTenant(cfg.Auth)
	return needs, err
}

// poolTenant puts the reviewers in the tenant of the agents, or they would see no card.
func poolTenant(issuers []config.Issuer) (string, error) {
	var tenants []string
	for _, issuer := range issuers {
		if issuer.Subjects == nil {
			return "", nil
		}
		tenants = append(tenants, issuer.Tenant)
	}
	slices.Sort(tenants)
	switch tenants = slices.Compact(tenants); len(tenants) {
	case 0:
		return DefaultTenant, nil
	case 1:
		return tenants[0], nil
	default:
		return "", fmt.Errorf("the issuers with subjects name the tenants %q, and the reviewers' user pool serves only one; give them the same tenant, or add an issuer for reviewers", tenants)
	}
}
