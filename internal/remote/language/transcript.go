package language

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"sync"

	"github.com/bardo-sim/bardo/agents"
	"github.com/bardo-sim/bardo/record"
)

// exchange is one line of a transcript. A replay uses Answer, so it does not
// depend on how a later build would read Reply.
type exchange struct {
	record.Question
	Instructions string        `json:"instructions"`
	Concessions  dialect       `json:"concessions,omitempty"`
	Reply        string        `json:"reply"`
	Answer       record.Answer `json:"answer"`
}

// transcript is the exchanges of one run.
type transcript struct {
	path string
	// client is nil for a replay, which changes nothing and calls no one.
	client *Client
	load   func() (map[string]exchange, error)
	append sync.Mutex
	// unended marks a file whose last line is whole but for its line break.
	unended bool
}

// Converse answers from the transcript at path. What that lacks it asks of the
// client, and adds at once, so that no answer is paid for twice.
func Converse(path string, client *Client) agents.Ask {
	t := &transcript{path: path, client: client}
	t.load = sync.OnceValues(t.read)
	return t.ask
}

// Replay answers from the transcript alone.
func Replay(path string) agents.Ask { return Converse(path, nil) }

func (t *transcript) ask(ctx context.Context, q record.Question) (record.Answer, error) {
	recorded, err := t.load()
	if err != nil {
		return record.Answer{}, err
	}
	switch e, ok := recorded[q.ID]; {
	case ok && e.Question == q:
		return e.Answer, nil
	case ok:
		return record.Answer{}, fmt.Errorf("the question %s is not the one in %s: an earlier answer there was changed, or the run has been disturbed", q.ID, t.path)
	case t.client == nil:
		return record.Answer{}, fmt.Errorf("%s lacks the language model's answer to %s, and a replay asks no model", t.path, q.ID)
	}
	e, err := t.client.call(ctx, q)
	if err != nil {
		return record.Answer{}, err
	}
	if err := t.add(e); err != nil {
		return record.Answer{}, fmt.Errorf("%w that could be kept: %w", ErrNoAnswer, err)
	}
	return e.Answer, nil
}

func (t *transcript) read() (map[string]exchange, error) {
	recorded := map[string]exchange{}
	data, err := os.ReadFile(t.path)
	if errors.Is(err, fs.ErrNotExist) {
		return recorded, nil
	} else if err != nil {
		return nil, err
	}
	number, whole := 0, 0
	for line := range bytes.Lines(data) {
		// A process that was killed may have left half a line.
		if number++; !bytes.HasSuffix(line, []byte("\n")) && !json.Valid(line) {
			break
		}
		var e exchange
		if err := json.Unmarshal(line, &e); err != nil {
			return nil, fmt.Errorf("%s:%d is damaged: %w", t.path, number, err)
		}
		e.Instructions, e.Reply = "", ""
		recorded[e.ID], whole = e, whole+len(line)
	}
	if t.unended = whole > 0 && data[whole-1] != '\n'; whole < len(data) && t.client != nil {
		err = os.Truncate(t.path, int64(whole))
	}
	return recorded, err
}

func (t *transcript) add(e exchange) error {
	line, err := json.Marshal(e)
	if err != nil {
		return err
	}
	t.append.Lock()
	defer t.append.Unlock()
	if err := os.MkdirAll(filepath.Dir(t.path), 0o777); err != nil {
		return err
	}
	file, err := os.OpenFile(t.path, os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o666)
	if err != nil {
		return err
	}
	if t.unended {
		line, t.unended = append([]byte{'\n'}, line...), false
	}
	_, err = file.Write(append(line, '\n'))
	return errors.Join(err, file.Close())
}
