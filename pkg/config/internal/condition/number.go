package condition

import (
	"fmt"
	"math/big"
	"strconv"

	"cel.dev/cel-go/cel"
	"cel.dev/cel-go/common/operators"
	"cel.dev/cel-go/common/types"
	"cel.dev/cel-go/common/types/ref"
	"cel.dev/cel-go/common/types/traits"
	"cel.dev/cel-go/interpreter"
)

// exactFloat refuses a number that does not survive a round trip through
// float64. Those that do are ordered as floats just as they are as decimals.
func exactFloat(digits string) (float64, error) {
	f, err := strconv.ParseFloat(digits, 64)
	if err == nil && strconv.FormatFloat(f, 'f', -1, 64) == digits {
		return f, nil
	}
	if err == nil {
		if written, ok := new(big.Rat).SetString(digits); ok && written.Cmp(decimal(f)) == 0 {
			return f, nil
		}
	}
	return 0, fmt.Errorf("the number %.60s has more digits than a condition can compare", digits)
}

// decimal returns the shortest decimal that f stands for, or nil if f is not finite.
func decimal(f float64) *big.Rat {
	r, _ := new(big.Rat).SetString(strconv.FormatFloat(f, 'g', -1, 64))
	return r
}

var arithmetic = map[string]func(result, a, b *big.Rat) *big.Rat{
	operators.Add:      (*big.Rat).Add,
	operators.Subtract: (*big.Rat).Sub,
	operators.Multiply: (*big.Rat).Mul,
	operators.Divide:   (*big.Rat).Quo,
	operators.Modulo:   remainder,
}

func remainder(result, a, b *big.Rat) *big.Rat {
	result.Quo(a, b)
	result.SetInt(new(big.Int).Quo(result.Num(), result.Denom()))
	return result.Sub(a, result.Mul(result, b))
}

func remainderOfNumbers() cel.EnvOption {
	return cel.Function(operators.Modulo, cel.Overload("modulo_double", []*cel.Type{cel.DoubleType, cel.DoubleType}, cel.DoubleType))
}

// decimalArithmetic replaces CEL's binary floating point, in which 0.1 * 3 is
// more than 0.3 and a division by zero is a number.
func decimalArithmetic(step interpreter.InterpretableV2) (interpreter.InterpretableV2, error) {
	call, ok := step.(interpreter.InterpretableCall)
	if !ok || arithmetic[call.Function()] == nil {
		return step, nil
	}
	operator := call.Function()
	return interpreter.NewCall(call.ID(), operator, call.OverloadID(), call.Args(), func(args ...ref.Val) ref.Val {
		return calculate(operator, args[0], args[1])
	}), nil
}

func calculate(operator string, left, right ref.Val) ref.Val {
	x, leftIsNumber := left.(types.Double)
	y, rightIsNumber := right.(types.Double)
	if !leftIsNumber || !rightIsNumber {
		return combine(operator, left, right)
	}
	a, b := decimal(float64(x)), decimal(float64(y))
	if a == nil || b == nil || y == 0 && (operator == operators.Divide || operator == operators.Modulo) {
		return types.NewErr("the result is not a number")
	}
	result, _ := arithmetic[operator](new(big.Rat), a, b).Float64()
	return types.Double(result)
}

// combine is CEL's own + and - for text, lists and times.
func combine(operator string, left, right ref.Val) ref.Val {
	if adder, ok := left.(traits.Adder); ok && operator == operators.Add {
		return adder.Add(right)
	}
	if subtractor, ok := left.(traits.Subtractor); ok && operator == operators.Subtract {
		return subtractor.Subtract(right)
	}
	return types.NoSuchOverloadErr()
}
