package infra

import (
	"fmt"
	"strings"

	cloudwatch "github.com/aws/aws-cdk-go/awscdk/v2/awscloudwatch"

	host "github.com/docket/docket/internal/host/lambdahost"
	"github.com/docket/docket/internal/metric"
)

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
