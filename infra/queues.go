package infra

import (
	"github.com/aws/aws-cdk-go/awscdk/v2"
	"github.com/aws/aws-cdk-go/awscdk/v2/awslambda"
	"github.com/aws/aws-cdk-go/awscdk/v2/awssqs"
	"github.com/aws/jsii-runtime-go"
)

// deadLetters is a queue that should stay empty.
type deadLetters struct {
	name, meaning string
	queue         awssqs.Queue
}

func longestRetention() awscdk.Duration { return awscdk.Duration_Days(jsii.Number(14)) }

func (b *builder) newQueue(id string, props awssqs.QueueProps) awssqs.Queue {
	props.EnforceSSL, props.Encryption = new(true), awssqs.QueueEncryption_SQS_MANAGED
	if b.props.Key != nil {
		props.Encryption, props.EncryptionMasterKey = awssqs.QueueEncryption_KMS, b.props.Key
	}
	return awssqs.NewQueue(b.Construct, &id, &props)
}

// newDeadLetters makes a queue that gets an alarm of the same name.
func (b *builder) newDeadLetters(name, meaning string) awssqs.Queue {
	queue := b.newQueue(name, awssqs.QueueProps{RetentionPeriod: longestRetention()})
	explain(queue, "SQS3", "This is itself a dead-letter queue.")
	b.deadLetters = append(b.deadLetters, deadLetters{name, meaning, queue})
	return queue
}

func (b *builder) allowSending(fn awslambda.Function, queue awssqs.Queue) {
	allow(fn.Role(), "sqs", []string{"SendMessage"}, nil, queue.QueueArn())
	b.allowKey(fn.Role(), "sqs", "Decrypt", "GenerateDataKey")
}

// consume has a queue invoke fn. CDK's own event sources grant more than Lambda needs.
func (b *builder) consume(fn awslambda.Function, queue awssqs.Queue, options awslambda.EventSourceMappingOptions) {
	allow(fn.Role(), "sqs", []string{"ReceiveMessage", "DeleteMessage", "GetQueueAttributes"}, nil, queue.QueueArn())
	b.allowKey(fn.Role(), "sqs", "Decrypt")
	options.EventSourceArn = queue.QueueArn()
	fn.AddEventSourceMapping(new("Queue"), &options)
}
