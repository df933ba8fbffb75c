package condition

import (
	"time"

	"cel.dev/cel-go/common/overloads"
	"cel.dev/cel-go/common/types"
	"cel.dev/cel-go/common/types/ref"
	"cel.dev/cel-go/interpreter"
)

// datesAsTimestamps lets timestamp() read all that a date field holds. A day with no time starts at midnight UTC.
func datesAsTimestamps(step interpreter.InterpretableV2) (interpreter.InterpretableV2, error) {
	call, ok := step.(interpreter.InterpretableCall)
	if !ok || call.Function() != overloads.TypeConvertTimestamp {
		return step, nil
	}
	return interpreter.NewCall(call.ID(), call.Function(), call.OverloadID(), call.Args(), func(args ...ref.Val) ref.Val {
		text, _ := args[0].(types.String)
		if day, err := time.Parse(time.DateOnly, string(text)); err == nil {
			return types.Timestamp{Time: day}
		}
		return args[0].ConvertToType(types.TimestampType)
	}), nil
}
