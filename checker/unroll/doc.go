// Package unroll searches for witnesses by unrolling the circuits of a query's sides over symbolic
// letters. [Search] covers lassos size by size, and [WriteDIMACS] writes its questions for another solver.
// [Hunt] only looks for a witness. Each says when it applies and what it costs.
//
// A circuit may rule a lasso out, but never in: whatever the solver proposes goes to a query.Judge. A lasso
// is ruled out only where the run closes, so one that has not settled within the unrolling stays a candidate.
package unroll
