// Package guard holds the tests that concern the whole repository: which
// package may import which, what the simulation's core may not do, and that one
// seed gives one result on any machine.
//
// Each check of the source also runs on the module in testdata/bad, where it
// must find exactly the lines whose comments name it.
package guard
