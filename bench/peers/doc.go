// Package peers measures the kernel beside other event queues, on the hold
// model. It is a module of its own so that Bardo does not depend on them, nor
// on the newer Go that Akita needs. Run it with make bench-peers.
package peers
