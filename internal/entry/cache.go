package entry

import (
	"strings"
	"sync"
)

// Cache remembers what entries mean, as the contracts of one repository share most of theirs.
// The zero value is ready, and it is safe for concurrent use.
type Cache struct {
	mu     sync.Mutex
	byText map[string]*Entry
}

// These bound its memory.
const (
	maxCached     = 1 << 14
	maxCachedText = 256
)

// Read is [Read], whose result is then shared and must not be changed.
func (c *Cache) Read(text string) *Entry {
	c.mu.Lock()
	meaning := c.byText[text]
	c.mu.Unlock()
	if meaning != nil {
		return meaning
	}
	text = strings.Clone(text) // Or it would keep its whole file in memory.
	meaning = new(Read(text))
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.byText == nil {
		c.byText = map[string]*Entry{}
	}
	if len(c.byText) < maxCached && len(text) <= maxCachedText {
		c.byText[text] = meaning
	}
	return meaning
}
