package node

import (
	"cmp"
	"encoding/base64"
	"errors"
	"net/url"
	"slices"
	"strings"
)

// Endpoint is a node's URL. It prints as its scheme and host alone, since
// providers put an API key in the path, the query or the user's name.
type Endpoint struct{ url *url.URL }

// ParseEndpoint reads a URL. Its error does not repeat the text.
func ParseEndpoint(text string) (Endpoint, error) {
	parsed, err := url.Parse(strings.TrimSpace(text))
	if err != nil || parsed.Hostname() == "" || !slices.Contains([]string{"http", "https", "ws", "wss"}, parsed.Scheme) {
		return Endpoint{}, errors.New("a node's address must be an http, https, ws or wss URL, such as http://localhost:8545")
	}
	return Endpoint{parsed}, nil
}

func (e Endpoint) String() string { return e.url.Scheme + "://" + e.url.Host }

// URL returns the whole address, key included.
func (e Endpoint) URL() string { return e.url.String() }

func (e Endpoint) isWebSocket() bool { return strings.HasPrefix(e.url.Scheme, "ws") }

// Scrub removes every part of the URL that may be a key from another program's
// words: some providers quote the key that they reject.
func (e Endpoint) Scrub(text string) string {
	password, _ := e.url.User.Password()
	secrets := []string{e.url.User.Username(), password}
	if e.url.User != nil {
		secrets = append(secrets, base64.StdEncoding.EncodeToString([]byte(e.url.User.Username()+":"+password)))
	}
	for _, part := range []string{e.url.User.String(), e.url.EscapedPath(), e.url.RawQuery, e.url.EscapedFragment()} {
		for _, piece := range strings.FieldsFunc(part, func(r rune) bool { return strings.ContainsRune("/&=:", r) }) {
			plain, _ := url.PathUnescape(piece)
			secrets = append(secrets, piece, plain)
		}
	}
	// One secret may hold another, so the longest go first. A piece as short as "v2" is none.
	slices.SortFunc(secrets, func(a, b string) int { return cmp.Compare(len(b), len(a)) })
	for _, secret := range secrets {
		if len(secret) > 3 {
			text = strings.ReplaceAll(text, secret, "***")
		}
	}
	return text
}
