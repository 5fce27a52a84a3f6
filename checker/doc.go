// Package checker gives every verdict on models.
//
// [Network], [Analog], [Machine], [Automaton], [LTL] and [Language] each make a [Model]. [Accepts] and
// [FiringPattern] ask about one lasso. [Equivalent], [Implies] and [Check] ask about all streams: each poses a
// query.Query, and runs the engines of portfolio.go on it, in a race or, under a bound, in a steady order.
// [NewDiff] compares outputs and not languages, and [Classify] places a language in the hierarchies.
//
// These questions are undecidable in general, so the package tries sound methods and else says Unknown.
// Throughout:
//   - A verdict is a proof, and a witness is decided on each model before it is returned.
//   - An engine that gives up, or whose context ends, establishes nothing by that. Functions then return
//     what had been established before.
//   - A run that halts rejects.
package checker
