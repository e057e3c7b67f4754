package ingest

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"
)

const maxJSONDepth = 64

var errLongValue = fmt.Errorf("a value is over the limit of %d MiB; save the replies again", maxLineBytes>>20)

// jsonReader finds logs, swaps and blocks at any depth of any number of JSON
// documents, so it reads bare results, replies, batches and receipts alike.
type jsonReader struct {
	*record
	im      *importer
	events  eventReader
	decoder *json.Decoder
	// found counts the objects of a known format.
	found int

	content   io.Reader
	bytesRead int64
	// lineEnds are the offsets of the line ends that were read and not yet passed.
	lineEnds    []int64
	linesPassed int
}

func (im *importer) readJSON(s stream) error {
	r := &jsonReader{record: im.newRecord(s, "line"), im: im, content: s.content}
	if admitted, err := im.admit(s, r.record); !admitted {
		return err
	}
	r.events = eventReader{record: r.record, im: im}
	r.decoder = json.NewDecoder(r)
	r.decoder.UseNumber()
	for {
		token, err := r.decoder.Token()
		if errors.Is(err, io.EOF) {
			break
		}
		if err != nil {
			err = r.malformed(err)
		} else {
			_, err = r.value(token, 0)
		}
		if err != nil {
			return err
		}
	}
	if r.found == 0 {
		return im.ignore(s, errors.New("found no log or block in this JSON"))
	}
	return r.events.checkFile()
}

// Read feeds the decoder, which asks for more only while a token is incomplete.
func (r *jsonReader) Read(p []byte) (int, error) {
	if r.bytesRead-r.decoder.InputOffset() > maxLineBytes {
		return 0, errLongValue
	}
	r.currentLine()
	n, err := r.content.Read(p)
	for i, c := range p[:n] {
		if c == '\n' {
			r.lineEnds = append(r.lineEnds, r.bytesRead+int64(i))
		}
	}
	r.bytesRead += int64(n)
	return n, err
}

func (r *jsonReader) currentLine() int {
	for len(r.lineEnds) > 0 && r.lineEnds[0] < r.decoder.InputOffset() {
		r.lineEnds, r.linesPassed = r.lineEnds[1:], r.linesPassed+1
	}
	return r.linesPassed + 1
}

func (r *jsonReader) malformed(err error) error {
	r.line = r.currentLine()
	if _, isSyntax := errors.AsType[*json.SyntaxError](err); isSyntax {
		return r.errorf("the JSON is malformed (%w); correct it, or save the replies again", err)
	}
	if errors.Is(err, errLongValue) {
		return r.errorf("%w", err)
	}
	return unreadable(r.at(r.line), err)
}

func (r *jsonReader) token() (json.Token, error) {
	token, err := r.decoder.Token()
	if err != nil {
		return nil, r.malformed(err)
	}
	return token, nil
}

// value reads the value that a token begins. It returns a scalar's text, or that
// of an array's first element, which is all that matters of a log's topics.
func (r *jsonReader) value(token json.Token, depth int) (string, error) {
	switch token := token.(type) {
	case string:
		return token, nil
	case json.Number:
		return token.String(), nil
	case bool:
		return strconv.FormatBool(token), nil
	case json.Delim:
		if depth == maxJSONDepth {
			r.line = r.currentLine()
			return "", r.errorf("the JSON is nested over %d deep; save the node's replies as they came", maxJSONDepth)
		}
		if token == '{' {
			return "", r.object(depth + 1)
		}
		return r.array(depth + 1)
	}
	return "", nil
}

func (r *jsonReader) array(depth int) (first string, err error) {
	for i := 0; ; i++ {
		token, err := r.token()
		if err != nil || token == json.Delim(']') {
			return first, err
		}
		text, err := r.value(token, depth)
		if err != nil {
			return "", err
		}
		if i == 0 {
			first = text
		}
	}
}

func (r *jsonReader) object(depth int) error {
	line, swapsBefore := r.currentLine(), len(r.im.swaps)
	var keys, cells []string
	var isReply, failed bool
	for {
		token, err := r.token()
		if err != nil {
			return err
		}
		key, isKey := token.(string)
		if !isKey {
			break
		}
		if token, err = r.token(); err != nil {
			return err
		}
		text, err := r.value(token, depth)
		if err != nil {
			return err
		}
		isReply, failed = isReply || key == "jsonrpc", failed || key == "error" && token != nil
		// An object is no cell, and a log's data has a namesake in many an envelope.
		if _, known := meanings[keyOf(key)]; token != json.Delim('{') && (known || r.im.columns.named([]string{key})) {
			keys, cells = append(keys, key), append(cells, strings.TrimSpace(text))
		}
	}
	r.line, r.cells = line, cells
	if isReply && failed {
		return r.errorf("the node answered with an error, so swaps may be missing; make that request again, or delete the reply")
	}
	r.layout, _ = layoutOf(keys)
	r.im.columns.apply(&r.layout, keys)
	for f, position := range r.layout {
		if position > len(cells) {
			r.layout[f] = 0
		}
	}
	return r.take(len(r.im.swaps) > swapsBefore)
}

// take reads an object that has ended, if it is of a format that a node or an indexer writes.
func (r *jsonReader) take(holdsSwap bool) error {
	if !holdsSwap {
		// Only the receipt of one of the pool's swaps tells what a swap pays.
		r.layout[fieldL1Fee] = 0
	}
	switch format := r.format(); {
	case format == logFormat, format == swapFormat && len(r.missing()) == 0:
		r.found++
		return r.events.read(format)
	case format == blockFormat, r.has(fieldBlock) && r.has(fieldL1Fee):
		r.found++
		return r.im.readBlock(r.record)
	}
	return nil
}
