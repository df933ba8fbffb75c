package infra

import (
	"cmp"
	"errors"
	"fmt"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"github.com/aws/aws-cdk-go/awscdk/v2/awscertificatemanager"
	"github.com/aws/aws-cdk-go/awscdk/v2/awsdynamodb"
	"github.com/aws/aws-cdk-go/awscdk/v2/awskms"
	"github.com/aws/aws-cdk-go/awscdk/v2/awslogs"
	"github.com/aws/aws-cdk-go/awscdk/v2/awssecretsmanager"
	"github.com/aws/aws-cdk-go/awscdk/v2/awssns"
)

// Uncapped as Props.ReadConcurrency reserves nothing, which is also the default.
const Uncapped = -1

// Props configure a Docket. Only Config is required.
type Props struct {
	// Config is the path of docket.yaml, which is checked and then deployed with its schema files.
	Config string
	// Binaries is a folder of prebuilt linux/arm64 functions, each named as
	// under functions/. By default they are built with the Go on PATH.
	Binaries string

	// Table is used instead of a new one, such as after a restore. It needs Docket's
	// keys and indexes, and a stream of new images.
	Table awsdynamodb.ITable
	// WarmThroughput readies a new table and its indexes for a known load.
	WarmThroughput *awsdynamodb.WarmThroughput
	// BackupDays is how far back a new table can be restored. The default is 35, the most there is.
	BackupDays int
	// Key encrypts the table, queues, logs and webhook secret. By default AWS's keys do.
	Key awskms.IKey

	// Domain replaces API Gateway's own address for the API and the page.
	Domain *Domain
	// CORSOrigins may call the API from a browser. The reviewer's page needs none.
	CORSOrigins []string
	// RequestsPerSecond throttles each route of both APIs. The default is 1,000.
	// Bursts are twice as many, as far as API Gateway's quota for that rate allows.
	RequestsPerSecond int
	// ReadConcurrency is reserved for the read function and is also its cap, so that
	// long polls cannot starve decisions. By default nothing is reserved, because a
	// new account's Lambda quota may be too low to reserve any.
	ReadConcurrency int
	// WebhookConcurrency keeps receivers that hang from using up the account's Lambda
	// quota. It is from 2 to 1,000. The default is 5, half of a new account's.
	WebhookConcurrency int

	// WebhookSecret is a JSON object with a value for each secretEnv and urlEnv
	// in docket.yaml. By default the construct makes a secret for you to fill.
	WebhookSecret awssecretsmanager.ISecret

	// ReceiptKeys names the KMS keys to make if a tool asks for receipts. The last one
	// signs and all are published, so add a name to rotate. The default is "1" alone.
	ReceiptKeys []string

	// AlarmTopic is told when an alarm starts and ends.
	AlarmTopic awssns.ITopic
	// LogRetention is three months by default.
	LogRetention awslogs.RetentionDays
	// SocketAccessLogs logs each socket event. API Gateway must already have a
	// CloudWatch role in the account and region, or the deployment fails.
	SocketAccessLogs bool
}

// A Domain is a host name with its certificate, in the stack's region.
type Domain struct {
	Name        string
	Certificate awscertificatemanager.ICertificate
}

// maxBackupDays is DynamoDB's limit on point-in-time recovery.
const maxBackupDays = 35

var keyName = regexp.MustCompile(`^[A-Za-z0-9-]+$`)

func (p Props) check() error {
	switch {
	case p.Config == "":
		return errors.New("Props.Config must be the path of a docket.yaml")
	case p.BackupDays < 0 || p.BackupDays > maxBackupDays:
		return fmt.Errorf("Props.BackupDays must be from 1 to %d", maxBackupDays)
	case p.Table != nil && (p.BackupDays != 0 || p.WarmThroughput != nil):
		return errors.New("Props.BackupDays and WarmThroughput cannot change an existing Table")
	case p.Table != nil && p.Table.TableStreamArn() == nil:
		return errors.New("Props.Table needs its stream's ARN")
	case p.Domain != nil && (p.Domain.Name == "" || p.Domain.Certificate == nil):
		return errors.New("Props.Domain needs a Name and a Certificate")
	case p.RequestsPerSecond < 0:
		return errors.New("Props.RequestsPerSecond cannot be negative")
	case p.ReadConcurrency < Uncapped:
		return errors.New("Props.ReadConcurrency must be positive, or Uncapped (-1)")
	case p.WebhookConcurrency != 0 && (p.WebhookConcurrency < 2 || p.WebhookConcurrency > 1000):
		return errors.New("Props.WebhookConcurrency must be from 2 to 1,000")
	}
	for i, name := range p.ReceiptKeys {
		if !keyName.MatchString(name) || slices.Index(p.ReceiptKeys, name) != i {
			return fmt.Errorf("Props.ReceiptKeys: %q must be letters, digits and hyphens, and come once", name)
		}
	}
	for _, origin := range p.CORSOrigins {
		if u, err := url.Parse(origin); err != nil || u.Host == "" || origin != u.Scheme+"://"+u.Host || strings.Contains(origin, "*") {
			return fmt.Errorf("Props.CORSOrigins: %q is not an origin like https://app.example.com", origin)
		}
	}
	return nil
}

func (p Props) withDefaults() Props {
	p.BackupDays = cmp.Or(p.BackupDays, maxBackupDays)
	p.RequestsPerSecond = cmp.Or(p.RequestsPerSecond, 1000)
	p.ReadConcurrency = cmp.Or(p.ReadConcurrency, Uncapped)
	p.WebhookConcurrency = cmp.Or(p.WebhookConcurrency, 5)
	p.LogRetention = cmp.Or(p.LogRetention, awslogs.RetentionDays_THREE_MONTHS)
	if len(p.ReceiptKeys) == 0 {
		p.ReceiptKeys = []string{"1"}
	}
	return p
}
