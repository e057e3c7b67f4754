package sim

import (
	"context"
	"fmt"
	_ "math/rand" // breaks: outside
	_ "net"       // breaks: outside
	_ "os"        // breaks: outside
	"time"        // breaks: outside

	_ "example.com/bad/clocks" // breaks: imports
)

func Wait(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, time.Second) // breaks: calls
	defer cancel()
	fmt.Println("waiting") // breaks: calls
	return fmt.Errorf("waited: %w", ctx.Err())
}
