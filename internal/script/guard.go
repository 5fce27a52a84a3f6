package script

import (
	"errors"
	"fmt"
	"math/big"
	"strings"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"
)

// A thread stops between steps, and one step can build a value out of all proportion to its operands. So
// the operands of whatever can do that are passed through guards, which charge an estimate of the size
// first. Other steps, such as a slice, only copy, and what they pile up is for the context to bound.
const (
	maxValue     = 16 << 20  // bytes in one value
	maxAllocated = 512 << 20 // bytes in all that one call is charged
	maxProduct   = 128 << 10 // bytes in a product of numbers, which cannot be interrupted
	maxDepth     = 1000      // of calls, and of values inside values
	itemSize     = 16

	budgetKey = "budget"
	// No script can spell these names.
	operandGuard, factorGuard, formatGuard, callGuard = "$operand", "$factor", "$format", "$call"
)

var errMemory = errors.New("it builds values larger than the limit on a script's memory")

type budget struct{ left int }

func charge(thread *starlark.Thread, size int) error {
	b := thread.Local(budgetKey).(*budget)
	b.left -= size
	if size > maxValue || b.left < 0 {
		return errMemory
	}
	return nil
}

// sizeOf estimates the bytes of a value written out in full. It stops counting past maxValue.
func sizeOf(value starlark.Value, depth int) int {
	size := itemSize
	switch value := value.(type) {
	case starlark.String:
		return len(value)
	case starlark.Bytes:
		return len(value)
	case starlark.Int:
		if _, small := value.Int64(); !small {
			return value.BigInt().BitLen() / 8
		}
		return 0
	case starlark.Iterable:
		if depth > maxDepth {
			return maxValue + 1
		}
		mapping, _ := value.(starlark.Mapping)
		for item := range starlark.Elements(value) {
			if mapping != nil {
				entry, _, _ := mapping.Get(item) // the key is the mapping's own
				size += sizeOf(entry, depth+1)
			}
			size += itemSize + sizeOf(item, depth+1)
			if size > maxValue {
				break
			}
		}
	}
	return size
}

// insertGuards rewrites a script so that each call, and each operator that can build a large value, goes through a guard.
func insertGuards(file *syntax.File) {
	guarded := map[syntax.Node]bool{}
	// A guard stands at its operator, since finding where an operand starts takes as long as it is deep.
	wrap := func(guard string, operand *syntax.Expr, at syntax.Position) {
		call := &syntax.CallExpr{Fn: &syntax.Ident{NamePos: at, Name: guard}, Lparen: at, Args: []syntax.Expr{*operand}, Rparen: at}
		*operand, guarded[call] = call, true
	}
	operate := func(operator *syntax.Token, right *syntax.Expr, at syntax.Position) {
		switch *operator {
		case syntax.PERCENT:
			*operator = syntax.STAR
			wrap(formatGuard, right, at)
		case syntax.PERCENT_EQ:
			*operator = syntax.STAR_EQ
			wrap(formatGuard, right, at)
		case syntax.STAR, syntax.STAR_EQ:
			wrap(factorGuard, right, at)
		case syntax.PLUS, syntax.PLUS_EQ, syntax.PIPE, syntax.PIPE_EQ:
			wrap(operandGuard, right, at)
		}
	}
	var visit func(syntax.Node) bool
	visit = func(node syntax.Node) bool {
		switch node := node.(type) {
		case *syntax.WhileStmt: // walked here, since not every version of syntax.Walk knows it
			syntax.Walk(node.Cond, visit)
			for _, statement := range node.Body {
				syntax.Walk(statement, visit)
			}
			return false
		case *syntax.BinaryExpr:
			operate(&node.Op, &node.Y, node.OpPos)
			if node.Op == syntax.PLUS || node.Op == syntax.PIPE || node.Op == syntax.LTLT {
				wrap(operandGuard, &node.X, node.OpPos)
			}
		case *syntax.AssignStmt:
			operate(&node.Op, &node.RHS, node.OpPos)
		case *syntax.CallExpr:
			if !guarded[node] {
				node.Fn, node.Args = &syntax.Ident{NamePos: node.Lparen, Name: callGuard}, append([]syntax.Expr{node.Fn}, node.Args...)
			}
		}
		return true
	}
	syntax.Walk(file, visit)
}

func guards() starlark.StringDict {
	return starlark.StringDict{
		operandGuard: starlark.NewBuiltin(operandGuard, func(thread *starlark.Thread, _ *starlark.Builtin, args starlark.Tuple, _ []starlark.Tuple) (starlark.Value, error) {
			return args[0], charge(thread, sizeOf(args[0], 0))
		}),
		factorGuard: starlark.NewBuiltin(factorGuard, func(thread *starlark.Thread, _ *starlark.Builtin, args starlark.Tuple, _ []starlark.Tuple) (starlark.Value, error) {
			return factor{args[0], thread}, nil
		}),
		formatGuard: starlark.NewBuiltin(formatGuard, func(thread *starlark.Thread, _ *starlark.Builtin, args starlark.Tuple, _ []starlark.Tuple) (starlark.Value, error) {
			return formatted{args[0], thread}, nil
		}),
		callGuard: starlark.NewBuiltin(callGuard, guardCall),
	}
}

// factor is the right operand of a product. Starlark hands it the left one.
type factor struct {
	starlark.Value
	thread *starlark.Thread
}

func (f factor) Binary(operator syntax.Token, left starlark.Value, _ starlark.Side) (starlark.Value, error) {
	repeated, times := left, f.Value
	if repeated.Type() == "int" {
		repeated, times = times, repeated
	}
	size := sizeOf(repeated, 0)
	if count, ok := times.(starlark.Int); ok && repeated.Type() == "int" {
		size += sizeOf(count, 0)
		if size > maxProduct {
			return nil, errMemory
		}
	} else if ok && count.Sign() > 0 && repeated.Type() != "float" {
		total := new(big.Int).Mul(count.BigInt(), big.NewInt(int64(size)))
		if total.Cmp(big.NewInt(maxValue)) > 0 {
			return nil, errMemory
		}
		size = int(total.Int64())
	}
	if err := charge(f.thread, size); err != nil {
		return nil, err
	}
	return starlark.Binary(operator, left, f.Value)
}

// formatted is the right operand of %. A string on the left would not hand itself over to that operator,
// so the guarded script has * in its place.
type formatted factor

func (f formatted) Binary(_ syntax.Token, left starlark.Value, _ starlark.Side) (starlark.Value, error) {
	size := sizeOf(f.Value, 0)
	if text, ok := left.(starlark.String); ok && size <= maxValue {
		size = len(text) + size*max(1, strings.Count(string(text), "%("))
	}
	if err := charge(f.thread, size); err != nil {
		return nil, err
	}
	return starlark.Binary(syntax.PERCENT, left, f.Value)
}

// guardCall calls its first argument on the rest. It bounds the depth of calls, and charges for a built-in function.
func guardCall(thread *starlark.Thread, _ *starlark.Builtin, args starlark.Tuple, keywords []starlark.Tuple) (starlark.Value, error) {
	if thread.CallStackDepth() > 2*maxDepth {
		return nil, fmt.Errorf("calls are nested deeper than the limit of %d; does it recurse forever?", maxDepth)
	}
	callee, args := args[0], args[1:]
	builtin, ok := callee.(*starlark.Builtin)
	if !ok || builtin.Name() == "len" {
		return starlark.Call(thread, callee, args, keywords)
	}
	if builtin.Name() == "print" {
		return nil, errors.New("a script cannot print")
	}
	size := sizeOf(args, 0)
	for _, keyword := range keywords {
		size += sizeOf(keyword, 0)
	}
	if text, ok := builtin.Receiver().(starlark.String); ok && size <= maxValue {
		size = textSize(builtin.Name(), string(text), args, size)
	}
	if builtin.Name() == "int" && size > 2*maxProduct { // reading digits takes quadratic time
		return nil, errMemory
	}
	if err := charge(thread, size); err != nil {
		return nil, err
	}
	result, err := starlark.Call(thread, callee, args, keywords)
	if err == nil && builtin.Name() == "range" && starlark.Len(result) > maxSteps {
		return nil, fmt.Errorf("a range is longer than the limit of %d steps", maxSteps)
	}
	return result, err
}

// textSize bounds the result of a method of a string, given the size of its arguments.
func textSize(method, text string, args starlark.Tuple, size int) int {
	switch {
	case method == "join" && len(args) == 1:
		items := starlark.Len(args[0])
		if items < 0 {
			items = size / itemSize
		}
		return size + items*len(text)
	case method == "replace" && len(args) >= 2:
		old, _ := starlark.AsString(args[0])
		return len(text) + strings.Count(text, old)*sizeOf(args[1], 0)
	case method == "format":
		return len(text) + strings.Count(text, "{")*size
	}
	return size
}
