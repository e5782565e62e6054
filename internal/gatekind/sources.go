package gatekind

import (
	"errors"
	"slices"

	"github.com/employee/employee/runtime/gate"
)

// Sources says what one gate reads.
type Sources struct {
	Requests, Files, Results bool
	// AnyFile is set if the gate reads written content wherever it goes. It then
	// reads what the call spells out, and never asks about the rest.
	AnyFile bool
}

// Sources returns what a gate of this kind reads, given its paths and what it says that it reads.
func (k Kind) Sources(paths []string, reads []gate.Source) Sources {
	s := Sources{
		Requests: slices.Contains(reads, gate.Requests),
		Files:    slices.Contains(reads, gate.Files),
		Results:  slices.Contains(reads, gate.Results),
	}
	isForFiles := len(paths) > 0 || k.Reads == Files
	if len(reads) == 0 {
		s = Sources{Requests: !isForFiles, Files: isForFiles || k.ReadsAnyFile}
	}
	s.AnyFile = s.Files && !isForFiles
	return s
}

// CheckSources returns why a gate of this kind could not read what it says, or nil.
func (k Kind) CheckSources(paths []string, reads []gate.Source) error {
	s := k.Sources(paths, reads)
	isUnknown := func(source gate.Source) bool {
		return source != gate.Requests && source != gate.Files && source != gate.Results
	}
	switch {
	case slices.ContainsFunc(reads, isUnknown):
		return errors.New("names something other than requests, files and results")
	case k.Reads == Files && (s.Requests || s.Results):
		return errors.New("names more than files, which is all that a " + string(k.Name) + " gate reads")
	case k.Reads == Input && (s.Files || s.Results):
		return errors.New("names more than requests, which is all that a " + string(k.Name) + " gate reads")
	case len(paths) > 0 && !s.Files:
		return errors.New("leaves out files, so the gate's paths would do nothing")
	}
	return nil
}

// Named returns the names of the sources.
func (s Sources) Named() (names []string) {
	for i, reads := range [...]bool{s.Requests, s.Files, s.Results} {
		if reads {
			names = append(names, string([...]gate.Source{gate.Requests, gate.Files, gate.Results}[i]))
		}
	}
	return names
}

// SourcesNamed converts the names that a contract has.
func SourcesNamed(names []string) (reads []gate.Source) {
	for _, name := range names {
		reads = append(reads, gate.Source(name))
	}
	return reads
}
