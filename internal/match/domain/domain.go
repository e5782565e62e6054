// Package domain compares hosts with a contract's domain entries.
package domain

import (
	"net/netip"
	"net/url"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/net/idna"
)

// Entry is one line of an allow list or a block list.
type Entry struct {
	host       string // "" covers every host
	subdomains bool   // "*.x.org": the subdomains only
	network    netip.Prefix
}

const hostCharacters = "abcdefghijklmnopqrstuvwxyz0123456789-_.:"

// Parse reads an entry, whose scheme, port, path and case do not matter.
func Parse(entry string) (Entry, bool) {
	entry = strings.TrimSpace(entry)
	if network, err := netip.ParsePrefix(entry); err == nil {
		const mappedBits = 96
		if network.Addr().Is4In6() && network.Bits() >= mappedBits { // Hosts are compared in their IPv4 form.
			network = netip.PrefixFrom(network.Addr().Unmap(), network.Bits()-mappedBits)
		}
		return Entry{network: network.Masked()}, true
	}
	if _, rest, found := strings.Cut(entry, "://"); found {
		entry = rest
	}
	if entry == "*" {
		return Entry{}, true
	}
	entry, subdomains := strings.CutPrefix(entry, "*.")
	host := Host(strings.TrimPrefix(entry, "."))
	valid := isHost(host) && !strings.ContainsAny(entry, " \t\n") && !losesPart(entry)
	return Entry{host: host, subdomains: subdomains}, valid
}

// isHost judges the result of [Host], which gives any text a form in ASCII.
func isHost(host string) bool {
	isScheme := host == "http" || host == "https" // It is all that is left of "https:/x.org".
	if host == "" || isScheme || strings.Trim(host, hostCharacters) != "" {
		return false
	}
	if host[0] == '.' || strings.Contains(host, "..") {
		return false
	}
	if !strings.Contains(host, "xn--") {
		return true
	}
	name, _ := idna.Punycode.ToUnicode(host)
	return !strings.ContainsFunc(name, isForeignMark)
}

// isForeignMark reports punctuation that no name has. IDNA allows a few marks that are parts of words.
func isForeignMark(r rune) bool {
	if r <= unicode.MaxASCII || strings.ContainsRune("·・׳״", r) {
		return false
	}
	return r == utf8.RuneError || unicode.In(r, unicode.Punct, unicode.Sm, unicode.Sk, unicode.Z)
}

// losesPart reports an entry of which [Host] would drop or misread what matters:
// a second host, a host in the place of a port, or a part of a range of addresses.
func losesPart(entry string) bool {
	authority, path, _ := strings.Cut(entry, "/")
	authority, _, _ = strings.Cut(authority, "?")
	host, port, _ := strings.Cut(authority[strings.LastIndexByte(authority, '@')+1:], ":")
	if strings.Contains(port, ":") && !strings.Contains(port, ",") {
		return false // An IPv6 address.
	}
	if strings.ContainsAny(port, ".,") || strings.HasPrefix(path, ",") || strings.Contains(path, ",http") {
		return true
	}
	if !strings.Contains(host, ".") || strings.Trim(host, "0123456789.-") != "" {
		return false
	}
	_, err := netip.ParseAddr(host)
	hasMask := port == "" && path != "" && strings.Trim(path, "0123456789.") == ""
	return err != nil || hasMask
}

// NamesHost tells a host in network_access from prose such as "internal-api".
func NamesHost(entry string) bool {
	e, ok := Parse(entry)
	if !ok {
		return false
	}
	isName := strings.ContainsAny(e.host, ".:") || e.host == "localhost"
	return isName || e.network.IsValid() || strings.Contains(entry, "://")
}

// Host returns the host of a URL without its scheme, in the one form that all
// its spellings share: lower-case punycode, or a canonical IP address.
func Host(rest string) string {
	if end := strings.IndexAny(rest, "/?#"); end >= 0 {
		rest = rest[:end]
	}
	host := rest[strings.LastIndexByte(rest, '@')+1:]
	if inner, bracketed := strings.CutPrefix(host, "["); bracketed {
		host, _, _ = strings.Cut(inner, "]")
	}
	if addr, err := netip.ParseAddr(host); err == nil {
		return addr.Unmap().WithZone("").String()
	}
	host, _, _ = strings.Cut(host, ":")
	if unescaped, err := url.PathUnescape(host); err == nil {
		host = unescaped
	}
	if len(host) < 1024 { // Punycode is quadratic, and no host is that long.
		// Lookup refuses names with "_" that resolvers take, but still maps them.
		host, _ = idna.Lookup.ToASCII(host)
	}
	host = strings.TrimRight(strings.ToLower(host), ".")
	if addr, ok := looseIPv4(host); ok {
		return addr.String()
	}
	return host
}

// looseIPv4 reads the forms of inet_aton, such as 2130706433 and 0x7f.1.
func looseIPv4(host string) (netip.Addr, bool) {
	parts := strings.SplitN(host, ".", 5)
	if len(parts) > 4 {
		return netip.Addr{}, false
	}
	var value uint64
	for i, part := range parts {
		size := 8
		if i == len(parts)-1 {
			size = 32 - 8*i
		}
		n, err := strconv.ParseUint(part, 0, size)
		if err != nil {
			return netip.Addr{}, false
		}
		value = value<<size | n
	}
	return netip.AddrFrom4([4]byte{byte(value >> 24), byte(value >> 16), byte(value >> 8), byte(value)}), true
}

// String returns the entry in its canonical spelling.
func (e Entry) String() string {
	switch {
	case e.network.IsValid():
		return e.network.String()
	case e.host == "":
		return "*"
	case e.subdomains:
		return "*." + e.host
	}
	return e.host
}

// List finds the entry that covers a host, in time that does not grow with the
// number of names.
type List struct {
	index    map[string]int // by canonical spelling
	networks []network
}

type network struct {
	prefix netip.Prefix
	index  int
}

// NewList compiles the entries that keep accepts, or all if it is nil.
func NewList(entries []string, keep func(string) bool) List {
	list := List{index: map[string]int{}}
	for i, entry := range entries {
		e, ok := Parse(entry)
		_, seen := list.index[e.String()]
		if !ok || seen {
			continue
		}
		if keep != nil && !keep(entry) {
			continue
		}
		list.index[e.String()] = i
		if e.network.IsValid() {
			list.networks = append(list.networks, network{e.network, i})
		}
	}
	return list
}

// Empty reports whether the list has no entry.
func (l List) Empty() bool { return len(l.index) == 0 }

// Find returns the index of an entry that covers a host from [Host], or all
// that another entry's canonical spelling covers.
func (l List) Find(host string) (index int, found bool) {
	if i, ok := l.index[host]; ok {
		return i, true
	}
	if addr, err := netip.ParseAddr(host); err == nil {
		index, found = l.findNetwork(addr)
	} else {
		index, found = l.findParent(host)
	}
	if !found {
		index, found = l.index["*"]
	}
	return index, found
}

func (l List) findNetwork(addr netip.Addr) (index int, found bool) {
	for _, n := range l.networks {
		if n.prefix.Contains(addr) {
			return n.index, true
		}
	}
	return 0, false
}

// findParent tries each domain above a host, the nearest first.
func (l List) findParent(host string) (index int, found bool) {
	const longestName = 253
	name := host[max(0, len(host)-longestName-1):]
	for {
		_, parent, hasParent := strings.Cut(name, ".")
		if !hasParent {
			return 0, false
		}
		if i, ok := l.index[parent]; ok {
			return i, true
		}
		if i, ok := l.index["*."+parent]; ok {
			return i, true
		}
		name = parent
	}
}
