package ingest

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

// BenchmarkImport reads an uncompressed file of each format, in which each line gives a row.
func BenchmarkImport(b *testing.B) {
	const rows = 200_000
	minute := func(i int64) time.Time { return candleDay.Add(time.Duration(i) * time.Minute) }
	swap := func(i int64) event { return event{27_000_000 + i, i % 90, 1_234_567 + i, 800 + i%97} }
	for _, format := range []struct {
		name, header string
		line         func(i int64) string
	}{
		{"binance", "", func(i int64) string {
			price := 2500.25 + float64(i%997)
			return binanceLine(1000)(candle{minute(i), price + 1.5, price - 2, price, 205.125})
		}},
		{"minutes", sampleHeader, func(i int64) string {
			tick := 198_000 + i%997
			return fmt.Sprintf("%s,-%d,%d123456789,%d.0,%[4]d.0,%d.0,%d.0,%d,%[3]d123456789,%d987654321",
				minute(i).Format(time.DateTime), 183_527_820_832+i, 100_777_701_298+i, tick, tick-3, tick+2, 6_002_555_708+i, 10_174_270_122+i)
		}},
		{"dune", duneHeader, func(i int64) string { return duneLine(swap(i)) }},
		{"raw", rawHeader, func(i int64) string { return rawLine(swap(i)) }},
		{"json", "", func(i int64) string { return logObject(swap(i)) }},
	} {
		b.Run(format.name, func(b *testing.B) {
			var content strings.Builder
			content.WriteString(format.header)
			for i := range int64(rows) {
				content.WriteString(format.line(i) + "\n")
			}
			paths := []string{write(b, file{"data", content.String()})}
			for b.Loop() {
				tape, err := Import(b.Context(), paths, Options{})
				require.NoError(b, err)
				require.Equal(b, rows, len(tape.Rows))
			}
			b.ReportMetric(rows*float64(b.N)/b.Elapsed().Seconds(), "rows/s")
		})
	}
}
