package figure

import "image/color"

// Colour is 0xRRGGBB.
type Colour uint32

// The colours of all that is not data.
const (
	Ink   Colour = 0x1F2328
	Grey  Colour = 0x80868E
	Faint Colour = 0xE6E8EB
	White Colour = 0xFFFFFF
)

// RGBA implements color.Color.
func (c Colour) RGBA() (r, g, b, a uint32) { return c.withAlpha(0xFF).RGBA() }

func (c Colour) withAlpha(alpha uint8) color.NRGBA {
	return color.NRGBA{R: uint8(c >> 16), G: uint8(c >> 8), B: uint8(c), A: alpha}
}

// Towards goes a share of the way to another colour.
func (c Colour) Towards(other Colour, share float64) (mixed Colour) {
	for shift := 0; shift < 24; shift += 8 {
		from, to := float64(c>>shift&0xFF), float64(other>>shift&0xFF)
		mixed |= Colour(from+(to-from)*share+0.5) << shift
	}
	return mixed
}
