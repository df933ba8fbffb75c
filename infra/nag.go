package infra

import (
	"github.com/aws/constructs-go/constructs/v10"
	"github.com/cdklabs/cdk-nag-go/cdknag/v2"
)

// explain records, for cdk-nag and for whoever reviews the template, why a rule
// of the AwsSolutions pack does not apply to scope. Findings narrow it, as regular expressions.
func explain(scope constructs.IConstruct, rule, reason string, findings ...string) {
	suppression := &cdknag.NagPackSuppression{Id: new("AwsSolutions-" + rule), Reason: &reason}
	if len(findings) > 0 {
		var patterns []any
		for _, finding := range findings {
			patterns = append(patterns, &cdknag.RegexAppliesTo{Regex: new("/" + finding + "/")})
		}
		suppression.AppliesTo = &patterns
	}
	cdknag.NagSuppressions_AddResourceSuppressions(scope, &[]*cdknag.NagPackSuppression{suppression}, new(true))
}
