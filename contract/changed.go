package contract

import (
	"reflect"
	"strings"
	"time"

	"go.yaml.in/yaml/v4"
)

// Validate holds a Contract that was built or changed in Go to the rules of a
// file. The error is an [*InvalidError], whose diagnostics name fields as a
// file spells them. It changes nothing, and is cheap if nothing was changed.
func (c *Contract) Validate() error {
	for _, layer := range c.Layers() {
		if err := layer.validateFile(); err != nil {
			return err
		}
	}
	return nil
}

func (c *Contract) validateFile() error {
	changed := c.changedFields()
	if c.root != nil && len(changed) == 0 {
		return nil
	}
	edited := draft{root: c.root, sections: map[string]*yaml.Node{}}
	for _, b := range changed {
		edited.set(b.path, b.slot.encode())
	}
	document := edited.section("")

	f := &findings{source: newSource("")}
	var aliased map[*yaml.Node]bool
	if c.root != nil {
		// A key that only holds an anchor stays valid if a change drops its aliases.
		f.source = c.source
		aliased, _ = measure(f, c.root.node)
	}
	if _, fits := measure(f, document); fits {
		edited := &Contract{Path: c.Path, ancestors: c.ancestors}
		edited.readDocument(f, document, aliased)
		edited.check(f, time.Now())
	}
	if f.errors == 0 {
		return nil
	}
	return invalid(c.Path, f.sorted())
}

// changedFields returns the typed fields that no longer say what the file does.
func (c *Contract) changedFields() []binding {
	asRead := new(Contract).bindings()
	fill(&findings{source: c.source}, c.root, asRead)
	var changed []binding
	for i, b := range c.bindings() {
		if !reflect.DeepEqual(b.slot, asRead[i].slot) {
			changed = append(changed, b)
		}
	}
	return changed
}

// draft is a document with changes over it. It copies a section before it
// changes one, so the contract's own nodes stay as they were read.
type draft struct {
	root     *Value
	sections map[string]*yaml.Node
}

// set replaces the value at a path. A nil value deletes it.
func (d draft) set(path string, value *yaml.Node) {
	parent, key := "", path
	if dot := strings.LastIndexByte(path, '.'); dot >= 0 {
		parent, key = path[:dot], path[dot+1:]
	}
	section := d.section(parent)
	var kept []*yaml.Node
	for i := 0; i < len(section.Content); i += 2 {
		if resolved(section.Content[i]).Value != key {
			kept = append(kept, section.Content[i], section.Content[i+1])
		}
	}
	section.Content = kept
	addMember(section, key, value)
}

// section returns the draft's own copy of the mapping at a path, with its
// merges resolved so that a merged key can be deleted too.
func (d draft) section(path string) *yaml.Node {
	if section := d.sections[path]; section != nil {
		return section
	}
	section := mappingNode()
	for _, member := range each(d.root.find(path)) {
		section.Content = append(section.Content, member.key, member.node)
	}
	d.sections[path] = section
	if path != "" {
		d.set(path, section)
	}
	return section
}
