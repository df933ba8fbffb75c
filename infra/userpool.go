package infra

import (
	"github.com/aws/aws-cdk-go/awscdk/v2"
	cognito "github.com/aws/aws-cdk-go/awscdk/v2/awscognito"
	"github.com/aws/jsii-runtime-go"

	"github.com/docket/docket/internal/host/pack"
	"github.com/docket/docket/internal/text/wire"
	"github.com/docket/docket/pkg/api"
	"github.com/docket/docket/pkg/config"
)

const resourceServer = "docket"

// SignIn is the Cognito user pool of a Docket whose config names no issuer for people.
type SignIn struct {
	UserPool cognito.UserPool
	// AgentClient gets tokens from TokenURL, by client credentials.
	AgentClient cognito.UserPoolClient
	TokenURL    *string
	// WebClient signs reviewers in to the page.
	WebClient cognito.UserPoolClient
}

func (b *builder) addUserPool() {
	pool := b.newUserPool()
	if b.needs.PoolTenant != pack.DefaultTenant {
		// The tenant is part of every stored key.
		awscdk.Annotations_Of(pool).AddWarningV2(new("docket:poolTenant"), new("The reviewers are in the tenant "+b.needs.PoolTenant+
			", with the issuer's subjects. If this stack has run without that issuer, its entries are in the tenant "+pack.DefaultTenant+": name that one."), nil)
	}
	domain := pool.AddDomain(new("Domain"), &cognito.UserPoolDomainOptions{CognitoDomain: &cognito.CognitoDomainOptions{
		DomainPrefix: new(b.uniqueName()),
	}})
	origin := *domain.BaseUrl(nil)

	// Machines get their role from a scope, and people theirs from groups.
	grants := map[api.Role]config.Grant{api.RoleAgent: {Scope: resourceServer + "/" + string(api.RoleAgent)}}
	for _, role := range []api.Role{api.RoleReviewer, api.RoleAdmin} {
		group := "docket-" + string(role) + "s"
		pool.AddGroup(&group, &cognito.UserPoolGroupOptions{GroupName: &group})
		grants[role] = config.Grant{Group: group}
	}
	b.SignIn = &SignIn{UserPool: pool, TokenURL: new(origin + "/oauth2/token"), AgentClient: newAgentClient(pool), WebClient: b.newWebClient(pool)}

	issuers, err := wire.Marshal([]config.Issuer{{
		Issuer:      b.issuerOf(pool),
		ClientIDs:   []string{*b.SignIn.AgentClient.UserPoolClientId(), *b.SignIn.WebClient.UserPoolClientId()},
		Tenant:      b.needs.PoolTenant,
		UserClaim:   "username",
		GroupsClaim: "cognito:groups",
		WebClientID: *b.SignIn.WebClient.UserPoolClientId(),
		TokenOrigin: origin,
		Roles:       grants,
	}})
	if err != nil {
		panic(err) // an Issuer is only strings
	}
	b.poolIssuer = new(string(issuers))
}

func (b *builder) issuerOf(pool cognito.UserPool) string {
	if b.localStack != "" {
		return b.localStack + "/" + *pool.UserPoolId()
	}
	return *pool.UserPoolProviderUrl()
}

func (b *builder) newUserPool() cognito.UserPool {
	pool := cognito.NewUserPool(b.Construct, new("UserPool"), &cognito.UserPoolProps{
		SelfSignUpEnabled: new(false),
		// The user name is the userId, so it must be one that its owner cannot change.
		SignInAliases:       &cognito.SignInAliases{Username: new(true)},
		SignInCaseSensitive: new(false),
		AccountRecovery:     cognito.AccountRecovery_NONE,
		Mfa:                 cognito.Mfa_REQUIRED,
		MfaSecondFactor:     &cognito.MfaSecondFactor{Otp: new(true), Sms: new(false)},
		PasswordPolicy: &cognito.PasswordPolicy{
			MinLength: jsii.Number(12), RequireLowercase: new(true), RequireUppercase: new(true), RequireDigits: new(true), RequireSymbols: new(true),
		},
		DeletionProtection: new(true),
		RemovalPolicy:      awscdk.RemovalPolicy_RETAIN,
	})
	b.createAfterStages(pool)
	explain(pool, "COG8", "Cognito's Plus plan is billed for each user. Only an administrator adds users, and each must use a second factor.")
	return pool
}

func newAgentClient(pool cognito.UserPool) cognito.UserPoolClient {
	agent := cognito.NewResourceServerScope(&cognito.ResourceServerScopeProps{ScopeName: new(string(api.RoleAgent)), ScopeDescription: new("Propose writes and execute approved ones")})
	server := pool.AddResourceServer(new("Api"), &cognito.UserPoolResourceServerOptions{
		Identifier: new(resourceServer), Scopes: &[]cognito.ResourceServerScope{agent},
	})
	return pool.AddClient(new("AgentClient"), &cognito.UserPoolClientOptions{
		GenerateSecret: new(true),
		AuthFlows:      &cognito.AuthFlow{UserSrp: new(false)},
		OAuth: &cognito.OAuthSettings{
			Flows:  &cognito.OAuthFlows{ClientCredentials: new(true)},
			Scopes: &[]cognito.OAuthScope{cognito.OAuthScope_ResourceServer(server, agent)},
		},
	})
}

func (b *builder) newWebClient(pool cognito.UserPool) cognito.UserPoolClient {
	page := jsii.Strings(*b.URL + "/")
	return pool.AddClient(new("WebClient"), &cognito.UserPoolClientOptions{
		AuthFlows:                  &cognito.AuthFlow{UserSrp: new(true)},
		PreventUserExistenceErrors: new(true),
		RefreshTokenValidity:       awscdk.Duration_Hours(jsii.Number(12)),
		OAuth: &cognito.OAuthSettings{
			Flows:        &cognito.OAuthFlows{AuthorizationCodeGrant: new(true)},
			Scopes:       &[]cognito.OAuthScope{cognito.OAuthScope_OPENID()},
			CallbackUrls: page,
			LogoutUrls:   page,
		},
	})
}
