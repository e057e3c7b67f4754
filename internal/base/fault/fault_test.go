package fault

import (
	"context"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestWorkThatIgnoresAnInterruptIsLeftBehind(t *testing.T) {
	ctx, interrupt := context.WithCancel(t.Context())
	_, err := RunCancellable(ctx, func() (bool, error) {
		interrupt()
		<-t.Context().Done()
		return true, nil
	})
	require.ErrorIs(t, err, context.Canceled)
}
