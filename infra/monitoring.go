package infra

import (
	"fmt"
	"strings"

	cloudwatch "github.com/aws/aws-cdk-go/awscdk/v2/awscloudwatch"
	"github.com/aws/aws-cdk-go/awscdk/v2/awscloudwatchactions"
	refs "github.com/aws/aws-cdk-go/awscdk/v2/interfaces/interfacesawscloudwatch"
	"github.com/aws/jsii-runtime-go"

	host "github.com/docket/docket/internal/host/lambdahost"
	"github.com/docket/docket/internal/metric"
)

// An alarm goes off when its metric reaches the threshold in that many minutes of five.
type alarm struct {
	name, meaning      string
	metric             cloudwatch.IMetric
	threshold, minutes int
	// silence turns it round: it goes off below the threshold, or with no data.
	silence bool
}

func (b *builder) addMonitoring() {
	perMinute := &cloudwatch.MetricOptions{Period: minutes(1)}
	var errors, throttles, durations []cloudwatch.IMetric
	for _, fn := range b.functions() {
		labelled := &cloudwatch.MetricOptions{Period: minutes(1), Label: &fn.name}
		errors = append(errors, b.Functions[fn.name].MetricErrors(labelled))
		throttles = append(throttles, b.Functions[fn.name].MetricThrottles(labelled))
		durations = append(durations, b.Functions[fn.name].MetricDuration(labelled).With(&cloudwatch.MetricOptions{Statistic: new("p99")}))
	}
	streamAge := b.Functions["notify"].Metric(new("IteratorAge"), &cloudwatch.MetricOptions{Period: minutes(1), Statistic: new("Maximum")})

	alarms := []alarm{
		{name: "Errors", meaning: "A function crashed, timed out or could not start.", metric: sum(errors), threshold: 1, minutes: 1},
		{name: "Throttles", meaning: "Lambda is refusing invocations.", metric: sum(throttles), threshold: 1, minutes: 3},
		{name: "Unavailable", meaning: "Callers are getting 503s: the table or an issuer is failing.", metric: b.count(metric.Unavailable), threshold: 1, minutes: 3},
		{name: "ServerErrors", meaning: "The HTTP API answered with a 5xx status.", metric: b.httpAPI.MetricServerError(perMinute), threshold: 1, minutes: 1},
		{name: "ExpiredCards", meaning: "A card expired before anyone decided it.", metric: b.count(metric.Expired), threshold: 1, minutes: 1},
		{name: "StreamAge", meaning: "Cards and webhooks are over a minute late.", metric: streamAge, threshold: 60_000, minutes: 3},
		{name: "SilentSweep", meaning: "No sweep has finished for five minutes.", metric: b.count(metric.Sweeps), threshold: 1, minutes: 5, silence: true},
	}
	deliveries := []cloudwatch.IMetric{b.count(metric.FramesPosted), b.count(metric.FramesDropped), b.count(metric.WebhooksSent), b.count(metric.WebhookFailures)}
	if b.needs.Slack {
		alarms = append(alarms, alarm{name: "SlackFailures", meaning: "Cards are not reaching Slack. The webhook function logs why.", metric: b.count(metric.SlackFailures), threshold: 1, minutes: 3})
		deliveries = append(deliveries, b.count(metric.SlackUpdates), b.count(metric.SlackFailures))
	}
	for _, dead := range b.deadLetters {
		alarms = append(alarms, alarm{name: dead.name, meaning: dead.meaning, metric: dead.queue.MetricApproximateNumberOfMessagesVisible(perMinute), threshold: 1, minutes: 1})
	}

	cloudwatch.NewDashboard(b.Construct, new("Dashboard"), &cloudwatch.DashboardProps{Widgets: &[]*[]cloudwatch.IWidget{
		{cloudwatch.NewAlarmStatusWidget(&cloudwatch.AlarmStatusWidgetProps{Title: new("Alarms"), Alarms: b.addAlarms(alarms), Width: jsii.Number(24)})},
		{
			graph("Entries", b.count(metric.Filed), b.count(metric.Approved), b.count(metric.Rejected), b.count(metric.Expired), b.count(metric.Denied), b.count(metric.Referred), b.count(metric.Escalated)),
			graph("Requests", b.httpAPI.MetricCount(perMinute), b.httpAPI.MetricClientError(perMinute), b.httpAPI.MetricServerError(perMinute), b.count(metric.Unavailable)),
			graph("Deliveries", deliveries...),
			graph("Sweeps", b.count(metric.Sweeps), b.count(metric.SweepFailures)),
		},
		{graph("Duration, p99", durations...), graph("Errors", errors...), graph("Throttles", throttles...), graph("Stream age", streamAge)},
	}})
}

func (b *builder) addAlarms(alarms []alarm) *[]refs.IAlarmRef {
	scope := b.newScope("Alarms")
	var made []refs.IAlarmRef
	for _, a := range alarms {
		props := &cloudwatch.AlarmProps{
			AlarmDescription:   new(a.name + ": " + a.meaning),
			Metric:             a.metric,
			Threshold:          jsii.Number(a.threshold),
			DatapointsToAlarm:  jsii.Number(a.minutes),
			EvaluationPeriods:  jsii.Number(5),
			ComparisonOperator: cloudwatch.ComparisonOperator_GREATER_THAN_OR_EQUAL_TO_THRESHOLD,
			TreatMissingData:   cloudwatch.TreatMissingData_NOT_BREACHING,
		}
		if a.silence {
			props.ComparisonOperator, props.TreatMissingData = cloudwatch.ComparisonOperator_LESS_THAN_THRESHOLD, cloudwatch.TreatMissingData_BREACHING
		}
		watcher := cloudwatch.NewAlarm(scope, &a.name, props)
		if b.props.AlarmTopic != nil {
			tell := awscloudwatchactions.NewSnsAction(b.props.AlarmTopic)
			watcher.AddAlarmAction(tell)
			watcher.AddOkAction(tell)
		}
		made = append(made, watcher)
	}
	return &made
}

// count is one of the metrics that the functions log.
func (b *builder) count(name metric.Name) cloudwatch.IMetric {
	return cloudwatch.NewMetric(&cloudwatch.MetricProps{
		Namespace:     new(host.MetricNamespace),
		MetricName:    new(string(name)),
		DimensionsMap: &map[string]*string{host.MetricDimension: b.Table.TableName()},
		Statistic:     new("Sum"),
		Period:        minutes(1),
	})
}

func sum(metrics []cloudwatch.IMetric) cloudwatch.IMetric {
	terms, ids := map[string]cloudwatch.IMetric{}, []string{}
	for i, metric := range metrics {
		ids = append(ids, fmt.Sprint("m", i))
		terms[ids[i]] = metric
	}
	return cloudwatch.NewMathExpression(&cloudwatch.MathExpressionProps{
		Expression: new(strings.Join(ids, " + ")), UsingMetrics: &terms, Period: minutes(1),
	})
}

func graph(title string, metrics ...cloudwatch.IMetric) cloudwatch.IWidget {
	return cloudwatch.NewGraphWidget(&cloudwatch.GraphWidgetProps{Title: &title, Left: &metrics})
}
