package infra_test

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/aws/aws-cdk-go/awscdk/v2"
	"github.com/aws/aws-cdk-go/awscdk/v2/awscertificatemanager"
	"github.com/aws/aws-cdk-go/awscdk/v2/awsdynamodb"
	"github.com/aws/aws-cdk-go/awscdk/v2/awskms"
	"github.com/aws/aws-cdk-go/awscdk/v2/awslogs"
	"github.com/aws/aws-cdk-go/awscdk/v2/awssecretsmanager"
	"github.com/aws/aws-cdk-go/awscdk/v2/awssns"

	"github.com/docket/docket/infra"
	"github.com/docket/docket/internal/test/e2e"
)

const ownIssuer = `
auth:
  - {issuer: "https://id.example.com", audience: docket, tenant: acme, roles: {agent: {scope: propose}}}
`

var everyProp = shared("every-prop", e2e.Config+webhooks+ownIssuer, func(stack awscdk.Stack) infra.Props {
	return infra.Props{
		Key:                awskms.NewKey(stack, new("Key"), &awskms.KeyProps{EnableKeyRotation: new(true)}),
		Domain:             &infra.Domain{Name: "docket.example.com", Certificate: awscertificatemanager.Certificate_FromCertificateArn(stack, new("Certificate"), new("arn:aws:acm:us-east-1:123456789012:certificate/1"))},
		AlarmTopic:         awssns.Topic_FromTopicArn(stack, new("Topic"), new("arn:aws:sns:us-east-1:123456789012:pager")),
		CORSOrigins:        []string{"https://app.example.com"},
		WarmThroughput:     &awsdynamodb.WarmThroughput{WriteUnitsPerSecond: new(9000.0)},
		BackupDays:         7,
		RequestsPerSecond:  50,
		ReadConcurrency:    infra.Uncapped,
		WebhookConcurrency: 40,
		ReceiptKeys:        []string{"old", "new"},
		LogRetention:       awslogs.RetentionDays_ONE_YEAR,
		SocketAccessLogs:   true,
	}
})

var restored = shared("restored", e2e.Config+webhooks+ownIssuer, func(stack awscdk.Stack) infra.Props {
	const table = "arn:aws:dynamodb:us-east-1:123456789012:table/restored"
	return infra.Props{
		Table:           awsdynamodb.Table_FromTableAttributes(stack, new("Table"), &awsdynamodb.TableAttributes{TableArn: new(table), TableStreamArn: new(table + "/stream/1")}),
		ReadConcurrency: 100,
		WebhookSecret:   awssecretsmanager.Secret_FromSecretNameV2(stack, new("Secret"), new("hooks")),
	}
})

func TestCDKNagHasNoUnexplainedFinding(t *testing.T) {
	for _, stack := range []assembly{defaultStack(t), everyProp(t), restored(t), slackStack(t)} {
		var report struct {
			Lines []struct{ RuleID, ResourceID, Compliance, ExceptionReason, RuleInfo string }
		}
		stack.read(t, "AwsSolutions--Test-NagReport.json", &report)
		compliant := 0
		for _, line := range report.Lines {
			if line.Compliance == "Compliant" {
				compliant++
			} else if line.Compliance != "Suppressed" {
				t.Errorf("%s: %s is %s with %s: %s", filepath.Base(string(stack)), line.ResourceID, line.Compliance, line.RuleID, line.RuleInfo)
			}
		}
		if compliant == 0 {
			t.Errorf("cdk-nag checked nothing in %s", stack)
		}
	}
}

func TestTheDefaultsAreSafe(t *testing.T) {
	template := defaultStack(t).template(t)
	expectResources(t, template, map[string]expectation{
		"DynamoDB::Table":       {1, []string{`"DeletionProtectionEnabled":true`, `"PointInTimeRecoveryEnabled":true`, `"DeletionPolicy":"Retain"`, `"AttributeName":"ttl","Enabled":true`}},
		"Lambda::Function":      {7, []string{`"Architectures":["arm64"]`, `"Runtime":"provided.al2023"`, `"LogGroup":{"Ref"`}},
		"IAM::Role":             {7, nil},
		"Logs::LogGroup":        {8, []string{`"RetentionInDays":90`}},
		"ApiGatewayV2::Stage":   {2, []string{`"ThrottlingRateLimit":1000`}},
		"SQS::Queue":            {4, []string{`"SqsManagedSseEnabled":true`}},
		"Events::Rule":          {1, []string{`"rate(1 minute)"`}},
		"Cognito::UserPool":     {1, []string{`"AllowAdminCreateUserOnly":true`, `"MfaConfiguration":"ON"`, `"DeletionProtection":"ACTIVE"`}},
		"CloudWatch::Alarm":     {9, nil},
		"CloudWatch::Dashboard": {1, nil},
	})
	for name, parts := range map[string][]string{
		"DocketnotifyFunctionStream": {`"TRIM_HORIZON"`, `"BisectBatchOnFunctionError":true`, `"ReportBatchItemFailures"`, `"MaximumRetryAttempts":8`, `"ParallelizationFactor":10`, `"OnFailure":{"Destination"`},
		"DocketWebhooks":             {`"RedrivePolicy":{"deadLetterTargetArn"`},
		"DocketwebhookFunction":      {`"RecursiveLoop":"Allow"`},
		"DocketAlarmsServerErrors":   {`"MetricName":"5xx"`, `"Namespace":"AWS/ApiGateway"`},
		"DocketAlarmsExpiredCards":   {`"MetricName":"Expired"`, `"Namespace":"Docket"`},
		"DocketAlarmsSilentSweep":    {`"TreatMissingData":"breaching"`, `"LessThanThreshold"`},
		"DocketUserPoolAgentClient":  {`"AllowedOAuthFlows":["client_credentials"]`, `"GenerateSecret":true`},
		"DocketUserPoolWebClient":    {`"AllowedOAuthFlows":["code"]`, `"AllowedOAuthScopes":["openid"]`},
	} {
		for _, part := range parts {
			if !strings.Contains(asJSON(template.Resources[logicalID(t, template, name)]), part) {
				t.Errorf("%s lacks %s", name, part)
			}
		}
	}
}

func TestNoRoleCanScanOrDeleteAnEntry(t *testing.T) {
	template := everyProp(t).template(t)
	if strings.Contains(asJSON(template), "ManagedPolicyArns") {
		t.Error("a role has a managed policy")
	}
	for id, policy := range template.OfType("IAM::Policy") {
		for _, statement := range statements(policy) {
			actions, condition := asJSON(statement["Action"]), asJSON(statement["Condition"])
			sparesEntries := strings.Contains(condition, `StringNotLike":{"dynamodb:LeadingKeys":["entry#*"]`) ||
				strings.Contains(condition, `StringLike":{"dynamodb:LeadingKeys":["pointer#*"]`) ||
				strings.Contains(condition, `Null":{"dynamodb:LeadingKeys":"true"`)
			if strings.Contains(actions, "*") || strings.Contains(actions, "Scan") || strings.Contains(actions, "DeleteItem") && !sparesEntries {
				t.Errorf("%s allows %s", id, asJSON(statement))
			}
		}
	}
}

func TestARoleMayWritePointersWhetherOrNotATransactionCarriesTheirKeys(t *testing.T) {
	writers := 0
	for id, policy := range everyProp(t).template(t).OfType("IAM::Policy") {
		actionsWhen := map[string]string{}
		for _, statement := range statements(policy) {
			actionsWhen[asJSON(statement["Condition"])] = asJSON(statement["Action"])
		}
		withKey := actionsWhen[`{"ForAnyValue:StringLike":{"dynamodb:LeadingKeys":["pointer#*"]}}`]
		if without := actionsWhen[`{"Null":{"dynamodb:LeadingKeys":"true"}}`]; withKey != without {
			t.Errorf("%s allows %q on a pointer's key, and %q with no key", id, withKey, without)
		} else if withKey != "" {
			writers++
		}
	}
	if writers == 0 {
		t.Error("no role may write a pointer")
	}
}

func TestEachPropReachesItsResources(t *testing.T) {
	template := everyProp(t).template(t)
	expectResources(t, template, map[string]expectation{
		"DynamoDB::Table":          {1, []string{`"KMSMasterKeyId"`, `"RecoveryPeriodInDays":7`, `"WriteUnitsPerSecond":9000`}},
		"SQS::Queue":               {4, []string{`"KmsMasterKeyId"`}},
		"SecretsManager::Secret":   {1, []string{`"KmsKeyId"`}},
		"Logs::LogGroup":           {9, []string{`"KmsKeyId"`, `"RetentionInDays":365`}},
		"KMS::Key":                 {3, nil},
		"IAM::Policy":              {7, []string{`"kms:ViaService"`}},
		"ApiGatewayV2::Stage":      {2, []string{`"ThrottlingRateLimit":50`, `"AccessLogSettings"`}},
		"ApiGatewayV2::DomainName": {1, []string{`"docket.example.com"`, `"TLS_1_2"`}},
		"ApiGatewayV2::ApiMapping": {1, nil},
		"CloudWatch::Alarm":        {some, []string{`"AlarmActions":["arn:aws:sns:us-east-1:123456789012:pager"]`}},
		"Cognito::UserPool":        {0, nil},
	})
	expectText(t, template, map[string]bool{
		`"DOCKET_PUBLIC_URL":"https://docket.example.com"`: true, `"DisableExecuteApiEndpoint":true`: true,
		`"AllowOrigins":["https://app.example.com"]`: true, "ReservedConcurrentExecutions": false, "DOCKET_AUTH": false,
		`"MaximumConcurrency":40`: true, "kms:EncryptionContext:aws:logs:arn": true,
	})
}

func TestAnExistingTableAndSecretReplaceNewOnes(t *testing.T) {
	template := restored(t).template(t)
	if !strings.Contains(asJSON(template), ":secret:hooks-??????") {
		t.Error("no role may read the secret")
	}
	expectResources(t, template, map[string]expectation{
		"DynamoDB::Table":        {0, nil},
		"SecretsManager::Secret": {0, nil},
		"Lambda::Function":       {7, []string{`"DOCKET_TABLE":"restored"`}},
	})
}

func TestAMistakeFailsTheSynthByName(t *testing.T) {
	needNode(t)
	dir := t.TempDir()
	good, bad := e2e.WriteConfig(t, e2e.Config), e2e.WriteConfig(t, "ttl: soon\n"+e2e.Config)
	stack := awscdk.NewStack(awscdk.NewApp(&awscdk.AppProps{Outdir: &dir}), new("Test"), nil)
	for want, props := range map[string]infra.Props{
		"Props.Config":             {},
		"missing.yaml":             {Config: "missing.yaml"},
		"docket.yaml:1":            {Config: bad},
		"the file function":        {Config: good, Binaries: dir},
		"Props.BackupDays":         {Config: good, BackupDays: 36},
		"Props.Domain":             {Config: good, Domain: &infra.Domain{Name: "docket.example.com"}},
		"Props.ReadConcurrency":    {Config: good, ReadConcurrency: -2},
		"Props.ReceiptKeys":        {Config: good, ReceiptKeys: []string{"1", "2", "1"}},
		"Props.WebhookConcurrency": {Config: good, WebhookConcurrency: 1},
		`"*"`:                      {Config: good, CORSOrigins: []string{"*"}},
		`"https://a.example/"`:     {Config: good, CORSOrigins: []string{"https://a.example/"}},
	} {
		if _, err := infra.New(stack, "Docket", props); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error that names %s", err, want)
		}
	}
	if added := len(*stack.Node().Children()); added != 0 {
		t.Errorf("the failures added %d constructs", added)
	}
}
