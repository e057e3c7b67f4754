package clocks

func Direct(a, b, c float64) float64 {
	return a*b + c // breaks: fusion
}

func Single(a, b, c float32) float32 {
	return c - a*b // breaks: fusion
}

func Negated(a, b, c float64) float64 {
	return a*b - c // breaks: fusion
}

func AcrossStatements(a, b, c float64) float64 {
	product := a * b
	return product + c // breaks: fusion
}

func AcrossCalls(a, b, c float64) float64 { return add(a*b, c) }

func add(x, y float64) float64 {
	return x + y // breaks: fusion
}

func Rounded(a, b, c float64) float64 { return float64(a*b) + c }
