package ingest

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"
)

const (
	maxJSONDepth = 64
	// maxJSONWidth bounds the cells of a row, and the fields of an object that are kept.
	maxJSONWidth = 64
)

var errLongValue = fmt.Errorf("a value is over the limit of %d MiB; save the replies again", maxLineBytes>>20)

// jsonReader finds rows at any depth of any number of JSON documents, so it reads
// bare results, replies, batches, receipts and every wrapper of candles alike.
type jsonReader struct {
	*record
	jsonTables
	decoder *json.Decoder

	content   io.Reader
	bytesRead int64
	// lineEnds are the offsets of the line ends that were read and not yet passed.
	lineEnds    []int64
	linesPassed int
}

func (im *importer) readJSON(s stream) error {
	r := &jsonReader{record: im.newRecord(s, "line"), content: s.content}
	if !im.admit(s, r.record) {
		return nil
	}
	r.jsonTables = jsonTables{im: im, blank: *r.record, objects: map[string]*table{}, lists: map[string]*listTable{}}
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
			_, err = r.value(token, jsonPlace{isElement: true})
		}
		if err != nil {
			return err
		}
	}
	return r.finish(s)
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

// jsonPlace is where a value stands.
type jsonPlace struct {
	depth int
	// key is that of the nearest object, and isElement is true in a list and at the top.
	key       string
	isElement bool
}

// jsonValue is as much of a value as the list or object around it may need.
type jsonValue struct {
	text     string
	isScalar bool
	// list holds the scalars of a list, or of an object that is keyed by index.
	list, index []string
	// keys and cells are an object's fields.
	keys, cells []string
	// columns are the lists under fields' names that make no table by themselves.
	columns []jsonColumn
}

// value reads the value that a token begins.
func (r *jsonReader) value(token json.Token, at jsonPlace) (jsonValue, error) {
	switch token := token.(type) {
	case string:
		return jsonValue{text: strings.TrimSpace(token), isScalar: true}, nil
	case json.Number:
		return jsonValue{text: token.String(), isScalar: true}, nil
	case bool:
		return jsonValue{text: strconv.FormatBool(token), isScalar: true}, nil
	case json.Delim:
		if at.depth++; at.depth > maxJSONDepth {
			r.line = r.currentLine()
			return jsonValue{}, r.errorf("the JSON is nested over %d deep; save the replies as they came", maxJSONDepth)
		}
		if token == '{' {
			return r.object(at)
		}
		return r.array(at)
	}
	return jsonValue{isScalar: true}, nil
}

// array takes a list of scalars within a list for a row, and returns any other.
func (r *jsonReader) array(at jsonPlace) (v jsonValue, err error) {
	line, limit := r.currentLine(), maxJSONWidth
	if !at.isElement && r.isField(at.key) {
		limit = maxRows
	}
	for n := 0; ; n++ {
		token, err := r.token()
		if err != nil {
			return v, err
		}
		if token == json.Delim(']') {
			if at.isElement && n > 1 && n == len(v.list) {
				return jsonValue{}, r.addList(at, line, v.list)
			}
			return v, nil
		}
		element, err := r.value(token, jsonPlace{at.depth, at.key, true})
		if err != nil {
			return v, err
		}
		if n == 0 {
			v.columns = element.columns
		}
		if element.isScalar && len(v.list) < limit {
			v.list = append(v.list, element.text)
		}
	}
}

func (r *jsonReader) object(at jsonPlace) (v jsonValue, err error) {
	line, swapsBefore := r.currentLine(), r.im.swapsRead
	var isReply, failed, hasOthers bool
	isColumn := !at.isElement && r.isField(at.key)
	for {
		token, err := r.token()
		if err != nil {
			return v, err
		}
		key, isKey := token.(string)
		if !isKey {
			break
		}
		if token, err = r.token(); err != nil {
			return v, err
		}
		child, err := r.value(token, jsonPlace{depth: at.depth, key: key})
		if err != nil {
			return v, err
		}
		isReply, failed = isReply || key == "jsonrpc", failed || key == "error" && token != nil
		switch {
		case isColumn && child.isScalar && isNumeric(key):
			v.index, v.list = append(v.index, key), append(v.list, child.text)
		case len(v.keys)+len(v.columns) >= maxJSONWidth:
		case child.columns != nil:
			v.columns = append(v.columns, child.columns...)
		case child.keys != nil:
			for i, inner := range child.keys {
				if name := key + "." + inner; r.isField(name) {
					v.keys, v.cells = append(v.keys, name), append(v.cells, child.cells[i])
				}
			}
		case !r.isField(key):
			hasOthers = true
		case child.isScalar:
			v.keys, v.cells = append(v.keys, key), append(v.cells, child.text)
		case key == "topics":
			v.keys, v.cells = append(v.keys, key), append(v.cells, strings.Join(child.list, ","))
		case child.list != nil:
			v.columns = append(v.columns, jsonColumn{key, child.list, child.index})
		}
	}
	if r.line = line; isReply && failed {
		return v, r.errorf("the node answered with an error, so swaps may be missing; make that request again, or delete the reply")
	}
	if v.columns, err = r.addColumns(line, v.columns); err != nil || v.keys == nil {
		return v, err
	}
	if !at.isElement && isNumeric(at.key) {
		v.keys, v.cells = append(v.keys, indexName), append(v.cells, at.key)
	}
	if hasOthers {
		v.keys, v.cells = append(v.keys, otherKeys), append(v.cells, "")
	}
	return v, r.addObject(at, line, v, r.im.swapsRead > swapsBefore)
}
