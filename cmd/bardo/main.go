// Bardo tests whether mortal trading agents beat immortal ones.
package main

import "github.com/bardo-sim/bardo/cli"

func main() { cli.Main() }
