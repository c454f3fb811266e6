package detect

import (
	"longform/internal/text"
)

const (
	maxShortBytes = 32
	maxChunkAtoms = 8
	// definedAbove is the confidence from which a long form counts.
	definedAbove = 0.6
)

// A short is a proposal: a stretch of text that may be an abbreviation.
type short struct {
	text.Span
	long       text.Span
	confidence float32
	score      float32
	shape      shape
	// usual is set for the way that a chunk is most often cut: the "HIV" of "HIV-positive".
	usual bool
	// bracketed is set for all that a bracket opens with.
	bracketed bool
}

func (c *short) isDefined() bool { return c.confidence > definedAbove }

// isSymbol is true for a quantity with a subscript, such as Tm or K(d). Its letters come in no order, or from another word.
func (c *short) isSymbol(spelled string) bool {
	return c.shape.upper+c.shape.lower > 1 && (c.shape.startsUpper && c.shape.lower <= 1 || len(spelled) > 3 && spelled[1] == '(')
}

// A shape counts the characters of a proposal.
type shape struct {
	upper, lower, digits, others uint8
	uncased                      uint8 // counted among others too
	startsUpper                  bool
	pattern                      uint32 // a hash of its runs, such as capitals, hyphen, digits
}

func shapeOf(s string) (sh shape) {
	var last uint32
	for i, r := range s {
		class := uint32(classify(r))
		switch class {
		case upperByte:
			sh.upper++
			sh.startsUpper = sh.startsUpper || i == 0
		case lowerByte:
			sh.lower++
		case digitByte:
			sh.digits++
		default:
			sh.others++
			sh.uncased += uint8(flag(class == uncased))
			class = uint32(r) << 8
		}
		if class != last {
			sh.pattern, last = sh.pattern*31+class, class
		}
	}
	return sh
}

// isSeed reports whether scan stops at such a word by its shape alone.
func (sh shape) isSeed() bool {
	return sh.upper > 1 || sh.upper == 1 && (!sh.startsUpper || sh.digits > 0)
}

// isCapitals is true for NATO, mRNA, KPIs and IoT, and false for McDonald.
func (sh shape) isCapitals() bool { return sh.upper > 1 && sh.lower <= sh.upper+sh.upper/3 }

func (x *search) add(span text.Span, usual bool) {
	if span.End-span.Start <= maxShortBytes {
		if sh := shapeOf(x.at(span)); sh.upper+sh.lower > 0 {
			x.shorts = append(x.shorts, short{Span: span, shape: sh, usual: usual})
		}
	}
}
