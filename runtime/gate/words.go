package gate

import (
	"context"
	"strings"

	"github.com/employee/employee/internal/base/safe"
	"github.com/employee/employee/internal/match/phrase"
	"github.com/employee/employee/internal/match/text"
	"github.com/employee/employee/internal/slip"
)

// Words finds whole words in any inflection. A word before a slash names a
// directory, and does not count. Given a word that a contract could not have,
// such as "send, pay", the predicate always returns an error, and so blocks.
func Words(words ...string) Predicate {
	check := &wordsCheck{words: words, matcher: phrase.CompileWords(words)}
	for _, word := range words {
		if found := slip.Word(word); found != nil {
			check.err = found.Err("the word " + safe.Quote(word))
			break
		}
	}
	return check.find
}

type wordsCheck struct {
	words   []string
	matcher *phrase.Words
	err     error
}

func (c *wordsCheck) find(ctx context.Context, in Input) ([]Finding, error) {
	if c.err != nil {
		return nil, c.err
	}
	if err := spend(ctx, len(in.Text), stepsForWordsByte); err != nil {
		return nil, err
	}
	hits := c.matcher.FindAll(in.Text)
	if len(hits) == 0 {
		return nil, nil
	}
	if hits[0].Unsure {
		return nil, errTooManyFindings
	}
	if err := spend(ctx, len(in.Text), stepsForWordsByte); err != nil {
		return nil, err
	}
	origins := text.Origins(in.Text)
	findings := make([]Finding, len(hits))
	line, counted := 1, 0
	for i, hit := range hits {
		start := int(origins[hit.Start])
		line += strings.Count(in.Text[counted:start], "\n")
		counted = start
		message := "has the word " + safe.Quote(c.words[hit.Entry])
		findings[i] = Finding{Line: line, Message: message, Start: start, End: int(origins[hit.End])}
	}
	return findings, nil
}
