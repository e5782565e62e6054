package phrase

import "github.com/employee/employee/internal/match/text"

// trie holds entries as paths of words. Node 0 is the root.
type trie struct {
	nodes []node
	edges map[uint64]int32 // node and word -> the first of their links
	links []link
}

type node struct {
	entries []int32 // those that end here
	words   uint64  // a bit for each word that leads on, to spare a look-up
}

// link is one target of an edge. A choice of words ("hr or payroll") leads to
// a node of its own, so an edge can have several and no entry is multiplied out.
type link struct {
	node, next int32
	shared     bool
	from       int32
	word       text.WordID
}

func newTrie() trie {
	return trie{nodes: make([]node, 1), edges: map[uint64]int32{}, links: make([]link, 1)}
}

func edge(from int32, word text.WordID) uint64 { return uint64(from)<<32 | uint64(word) }

// follow returns the first link from a node by a word, or 0.
func (t *trie) follow(from int32, word text.WordID) int32 {
	if t.nodes[from].words&(1<<(word&63)) == 0 {
		return 0
	}
	return t.edges[edge(from, word)]
}

// extend returns the node that any of the words leads to.
func (t *trie) extend(from int32, words ...text.WordID) int32 {
	shared := len(words) == 1
	if shared {
		if first := t.links[t.follow(from, words[0])]; first.shared {
			return first.node
		}
	}
	to := int32(len(t.nodes))
	t.nodes = append(t.nodes, node{})
	for _, word := range words {
		first, added := t.follow(from, word), int32(len(t.links))
		if t.links[first].shared { // The shared link stays first.
			t.links = append(t.links, link{node: to, next: t.links[first].next, from: from, word: word})
			t.links[first].next = added
			continue
		}
		t.links = append(t.links, link{node: to, next: first, shared: shared, from: from, word: word})
		t.edges[edge(from, word)] = added
		t.nodes[from].words |= 1 << (word & 63)
	}
	return to
}

func (t *trie) end(at, entry int32) {
	if entries := t.nodes[at].entries; len(entries) == 0 || entries[len(entries)-1] != entry {
		t.nodes[at].entries = append(t.nodes[at].entries, entry)
	}
}

// among returns the entries whose words are all among some, in whatever order.
func (t *trie) among(words []text.WordID) (entries []int32) {
	present := map[text.WordID]bool{}
	for _, word := range words {
		present[word] = true
	}
	reached := make([]bool, len(t.nodes))
	reached[0] = true
	for _, l := range t.links[1:] { // The links to a node stand before those from it.
		if reached[l.from] && present[l.word] && !reached[l.node] {
			reached[l.node] = true
			entries = append(entries, t.nodes[l.node].entries...)
		}
	}
	return entries
}
