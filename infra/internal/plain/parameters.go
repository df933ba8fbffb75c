package plain

// noTopic is not empty, because validators would warn of an empty action.
const noTopic = "none"

func parameters() object {
	return object{
		"AssetBucket": object{"Type": "String", "MinLength": 3, "Description": "The S3 bucket that holds the zips, in the stack's region"},
		"AssetPrefix": object{
			"Type": "String", "Default": "", "Description": "The folder of the zips in that bucket",
			"AllowedPattern": "([^/].*/)?", "ConstraintDescription": "must be empty, or a folder such as docket/",
		},
		"AlarmTopic": object{"Type": "String", "Default": noTopic, "Description": "The ARN of an SNS topic to tell when an alarm starts and ends"},
	}
}

// configParameter has CloudFormation refuse a config that needs other resources than this template's.
func configParameter(prefix, packaged string) object {
	return object{
		"Type": "String", "Default": packaged, "Description": "The name of the zip that docket pack wrote",
		"AllowedPattern":        prefix + `[0-9a-f]+\.zip`,
		"ConstraintDescription": "must be a file name that begins with " + prefix + ". A config with other webhooks, Slack, receipts or user pool needs a new template",
	}
}

func inBucket(name string) object {
	return object{"S3Bucket": object{"Ref": "AssetBucket"}, "S3Key": object{"Fn::Sub": "${AssetPrefix}" + name}}
}

func conditions() object {
	return object{"NoAlarmTopic": object{"Fn::Equals": []any{object{"Ref": "AlarmTopic"}, noTopic}}}
}

// offerTopic lets the parameter replace the topic that the alarm was synthesized with, if any.
func offerTopic(alarm object) {
	for _, actions := range []string{"AlarmActions", "OKActions"} {
		synthesized, ok := alarm[actions]
		if !ok {
			synthesized = object{"Ref": "AWS::NoValue"}
		}
		alarm[actions] = object{"Fn::If": []any{"NoAlarmTopic", synthesized, []any{object{"Ref": "AlarmTopic"}}}}
	}
}
