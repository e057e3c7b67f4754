// Package analysis provides statistics as plain functions over slices. It knows
// nothing of markets or agents.
//
// Input that breaks a function's preconditions is an error; that includes NaN
// and infinities. A result that is undefined for valid input, such as a t
// statistic without variance, is a nil pointer, never 0 or NaN.
//
// Every t test is two-sided, standard deviations divide by n−1, and no function
// changes its arguments.
package analysis
