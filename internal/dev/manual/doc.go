// Package manual holds the tests of README.md and the pages under docs: that
// their links lead somewhere, and that the commands which they teach work.
package manual
