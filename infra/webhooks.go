package infra

import (
	"github.com/aws/aws-cdk-go/awscdk/v2"
	"github.com/aws/aws-cdk-go/awscdk/v2/awslambda"
	"github.com/aws/aws-cdk-go/awscdk/v2/awssecretsmanager"
	"github.com/aws/aws-cdk-go/awscdk/v2/awssqs"
	"github.com/aws/jsii-runtime-go"

	host "github.com/docket/docket/internal/host/lambdahost"
)

// addWebhooks puts a queue between notify and the receivers, so that a slow one delays no card.
func (b *builder) addWebhooks() {
	notify, sender := b.Functions["notify"], b.Functions["webhook"]
	queue := b.newQueue("Webhooks", awssqs.QueueProps{
		RetentionPeriod:   longestRetention(),
		VisibilityTimeout: minutes(3),
		DeadLetterQueue: &awssqs.DeadLetterQueue{
			Queue:           b.newDeadLetters("WebhookDeadLetters", "A webhook used up its retries."),
			MaxReceiveCount: jsii.Number(host.WebhookReceives),
		},
	})
	for _, fn := range []awslambda.Function{notify, sender} {
		fn.AddEnvironment(new(host.EnvWebhooks), &b.needs.Webhooks, nil)
		fn.AddEnvironment(new(host.EnvWebhookQueueURL), queue.QueueUrl(), nil)
	}
	b.allowSending(notify, queue)
	b.consume(sender, queue, awslambda.EventSourceMappingOptions{
		BatchSize: jsii.Number(10), ReportBatchItemFailures: new(true), MaxConcurrency: jsii.Number(b.props.WebhookConcurrency),
	})
	// The function backs off by queueing a message again. Lambda would take that for
	// a runaway loop and drop it, although the message counts its own attempts.
	b.allowSending(sender, queue)
	sender.Node().DefaultChild().(awslambda.CfnFunction).SetRecursiveLoop(new("Allow"))
	b.addWebhookSecret()
	b.shareWebhookSecret(sender)
	if b.needs.Slack {
		b.shareWebhookSecret(b.Functions["slack"])
	}
}

func (b *builder) addWebhookSecret() {
	if b.WebhookSecret = b.props.WebhookSecret; b.WebhookSecret == nil {
		// Nothing here follows the config, or a deployment would overwrite what the operator put in.
		b.WebhookSecret = awssecretsmanager.NewSecret(b.Construct, new("WebhookSecret"), &awssecretsmanager.SecretProps{
			Description:       new("A JSON object with a value for each secretEnv and urlEnv in docket.yaml"),
			SecretStringValue: awscdk.SecretValue_UnsafePlainText(new("{}")),
			EncryptionKey:     b.props.Key,
		})
		explain(b.WebhookSecret, "SMG4", "A signing secret is shared with its receiver, so it cannot rotate by itself.")
	}
}

func (b *builder) shareWebhookSecret(reader awslambda.Function) {
	id, arn := b.WebhookSecret.SecretFullArn(), b.WebhookSecret.SecretFullArn()
	if arn == nil { // imported by name, without the suffix that AWS gave it
		id, arn = b.WebhookSecret.SecretName(), new(*b.WebhookSecret.SecretArn()+"-??????")
	}
	reader.AddEnvironment(new(host.EnvWebhookSecret), id, nil)
	allow(reader.Role(), "secretsmanager", []string{"GetSecretValue"}, nil, arn)
	b.allowKey(reader.Role(), "secretsmanager", "Decrypt")
}
