package infra

import (
	"github.com/aws/aws-cdk-go/awscdk/v2/awsiam"
	"github.com/aws/aws-cdk-go/awscdk/v2/awslogs"
	"github.com/aws/constructs-go/constructs/v10"

	"github.com/docket/docket/pkg/docket/dynamostore"
)

// pointerKeyPrefix is part of dynamostore's stored format.
const pointerKeyPrefix = "pointer#"

func (b *builder) newRole(scope constructs.Construct, fn function, logs awslogs.LogGroup) awsiam.Role {
	role := awsiam.NewRole(scope, new("Role"), &awsiam.RoleProps{AssumedBy: awsiam.NewServicePrincipal(new("lambda.amazonaws.com"), nil)})
	allow(role, "logs", []string{"CreateLogStream", "PutLogEvents"}, nil, logs.LogGroupArn())

	allow(role, "dynamodb", fn.entries, nil, b.Table.TableArn())
	allow(role, "dynamodb", fn.documents, conditions{
		"ForAllValues:StringNotLike": conditions{"dynamodb:LeadingKeys": []string{dynamostore.EntryKeyPrefix + "*"}},
	}, b.Table.TableArn())
	// Pointers are written in a transaction with their entry. AWS does not document whether each part is
	// then judged by its own key, by all the keys or by none. The first statement covers the first two
	// cases. ForAnyValue is false when a request has no keys, so the second statement covers the last.
	allow(role, "dynamodb", fn.pointers, conditions{
		"ForAnyValue:StringLike": conditions{"dynamodb:LeadingKeys": []string{pointerKeyPrefix + "*"}},
	}, b.Table.TableArn())
	allow(role, "dynamodb", fn.pointers, conditions{"Null": conditions{"dynamodb:LeadingKeys": "true"}}, b.Table.TableArn())
	if fn.queriesIndexes {
		allow(role, "dynamodb", []string{query}, nil, b.indexARNs()...)
	}
	if len(fn.entries)+len(fn.documents) > 0 {
		b.allowKey(role, "dynamodb", "Decrypt")
	}

	for _, method := range fn.connections {
		allow(role, "execute-api", []string{"ManageConnections"}, nil, b.connectionsARN(method))
		explain(role, "IAM5", "API Gateway names each connection when it opens.", `@connections\/\*$`)
	}
	return role
}

type conditions = map[string]any

func allow(role awsiam.IRole, service string, actions []string, when conditions, resources ...*string) {
	if len(actions) == 0 {
		return
	}
	statement := awsiam.NewPolicyStatement(&awsiam.PolicyStatementProps{Resources: &resources})
	for _, action := range actions {
		statement.AddActions(new(service + ":" + action))
	}
	if when != nil {
		statement.AddConditions(&when)
	}
	role.AddToPrincipalPolicy(statement)
}

// allowKey lets a role use the customer's key, if there is one, and only through one service.
func (b *builder) allowKey(role awsiam.IRole, through string, actions ...string) {
	if b.props.Key != nil {
		via := conditions{"StringEquals": conditions{"kms:ViaService": through + "." + *b.stack.Region() + ".amazonaws.com"}}
		allow(role, "kms", actions, via, b.props.Key.KeyArn())
	}
}
