package domain

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestFind(t *testing.T) {
	list := NewList([]string{"HTTPS://Docs.Example.org:8443/a", "*.wild.test", "bücher.example.", "10.0.0.0/8", "127.0.0.1", "[::1]:80", "my_host.test"}, nil)
	for rest, want := range map[string]int{
		"docs.example.org": 0, "A.B.DOCS.example.org.:1/x": 0, "docs%2Eexample.org": 0, "u:p@docs。example.org": 0,
		"a.wild.test": 1, "xn--bcher-kva.example": 2, "www.BÜCHER.example": 2, "10.9.8.7:22": 3,
		"2130706433": 4, "0x7f.1": 4, "[::ffff:127.0.0.1]": 4, "[0:0::1]": 5, "MY_HOST.test": 6,
		"example.org": -1, "xdocs.example.org": -1, "docs.example.org@else.test": -1, "else.test/docs.example.org": -1,
		"else.test?@docs.example.org": -1, "wild.test": -1, "11.0.0.1": -1, "": -1,
	} {
		got, found := list.Find(Host(rest))
		if !found {
			got = -1
		}
		assert.Equal(t, want, got, rest)
	}
}

func TestWhatIsAnEntry(t *testing.T) {
	for _, entry := range []string{"a.test, b.test", "internal sites", "api.*.test", "https://", "*example.org"} {
		_, ok := Parse(entry)
		assert.False(t, ok, entry)
	}
	for entry, want := range map[string]bool{"localhost:80": true, "http://db": true, "a.test": true, "internal-api": false, "Docs only.": false, "none.": false} {
		assert.Equal(t, want, NamesHost(entry), entry)
	}
}

func TestAMappedRangeIsItsIPv4Range(t *testing.T) {
	entry, _ := Parse("::ffff:10.0.0.0/104")
	assert.Equal(t, "10.0.0.0/8", entry.String())
}
