package schema

import (
	"errors"
	"fmt"
	"slices"

	"github.com/goccy/go-yaml"
	"github.com/goccy/go-yaml/ast"
	"github.com/goccy/go-yaml/lexer"
	"github.com/goccy/go-yaml/parser"
	"github.com/goccy/go-yaml/token"
)

// node is a value as it was written, before its key gives it a type. YAML's own
// typing would read 1e-6 as text and 010 as eight.
type node struct {
	kind nodeKind
	// origin says where it was written: a file and line, or a flag.
	origin string
	// name is the key that it stands under, in a block.
	name     string
	text     string
	children []node
}

type nodeKind int

const (
	nullNode nodeKind = iota
	bareNode
	quotedNode
	listNode
	blockNode
)

func (n node) isScalar() bool { return n.kind == bareNode || n.kind == quotedNode }

func (n node) String() string {
	switch n.kind {
	case nullNode:
		return "empty"
	case quotedNode:
		return excerpt(n.text) + " in quotes"
	case listNode:
		return "a list"
	case blockNode:
		return "a block of keys"
	}
	return excerpt(n.text)
}

// maxTokens bounds the parser, whose memory grows with the square of the nesting.
const maxTokens = 8000

// reader turns YAML's syntax tree into nodes.
type reader struct {
	locate  func(line int) string
	anchors map[string]node
}

// parse reads one YAML or JSON document. locate names the origin of a line.
func parse(text []byte, locate func(line int) string) (node, error) {
	tokens := slices.DeleteFunc(lexer.Tokenize(string(text)), func(t *token.Token) bool { return t.Type == token.CommentType })
	if len(tokens) > maxTokens {
		return node{}, fmt.Errorf("%s: a configuration may have %d keys, values and marks in all, and this has %d", locate(tokens[maxTokens].Position.Line), maxTokens, len(tokens))
	}
	file, err := parser.Parse(tokens, 0)
	if syntax, ok := errors.AsType[yaml.Error](err); ok {
		// The whole error would quote the file, and so any secret near the mistake.
		return node{}, fmt.Errorf("%s: not valid YAML or JSON: %s", locate(syntax.GetToken().Position.Line), syntax.GetMessage())
	} else if err != nil {
		return node{}, fmt.Errorf("%s: not valid YAML or JSON: %w", locate(1), err)
	}
	r := reader{locate, map[string]node{}}
	document := node{origin: locate(1)}
	for _, candidate := range file.Docs {
		if candidate.Body == nil || candidate.Body.Type() == ast.DirectiveType {
			continue
		}
		next, err := r.read(candidate.Body)
		switch {
		case err != nil:
			return node{}, err
		case document.kind == nullNode:
			document = next
		case next.kind != nullNode:
			return node{}, fmt.Errorf("%s: a second document begins here; keep one configuration in a file", next.origin)
		}
	}
	return document, nil
}

func (r reader) read(syntax ast.Node) (node, error) {
	written := syntax.GetToken()
	n := node{kind: bareNode, origin: r.locate(written.Position.Line), text: written.Value}
	switch syntax := syntax.(type) {
	case *ast.NullNode:
		n.kind = nullNode
	case *ast.LiteralNode:
		n.kind, n.text = quotedNode, syntax.Value.Value
	case *ast.StringNode:
		if written.Type == token.SingleQuoteType || written.Type == token.DoubleQuoteType {
			n.kind = quotedNode
		}
	case *ast.TagNode:
		return r.read(syntax.Value)
	case *ast.MappingKeyNode:
		return r.read(syntax.Value)
	case *ast.AnchorNode:
		anchored, err := r.read(syntax.Value)
		r.anchors[syntax.Name.GetToken().Value] = anchored
		return anchored, err
	case *ast.AliasNode:
		name := syntax.Value.GetToken().Value
		anchored, ok := r.anchors[name]
		if !ok {
			return node{}, fmt.Errorf("%s: no anchor named %s comes before this alias", n.origin, excerpt(name))
		}
		return anchored, nil
	case *ast.SequenceNode:
		n.kind = listNode
		for _, item := range syntax.Values {
			child, err := r.read(item)
			if err != nil {
				return node{}, err
			}
			n.children = append(n.children, child)
		}
	case *ast.MappingNode:
		n.kind = blockNode
		for _, entry := range syntax.Values {
			name, nameErr := r.read(entry.Key)
			child, err := r.read(entry.Value)
			if err := errors.Join(nameErr, err); err != nil {
				return node{}, err
			}
			child.name, child.origin = name.text, name.origin
			n.children = append(n.children, child)
		}
	}
	return n, nil
}
