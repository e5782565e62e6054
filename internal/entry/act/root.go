package act

import "slices"

// RootedGlobs returns the act's paths that start at the project's root, each as its names.
func (a *Act) RootedGlobs() (rooted [][]string) {
	globs := slices.Clone(a.Except.Paths)
	if files, isFiles := a.Deed.(*Files); isFiles {
		if glob, isGlob := files.Place.(*Glob); isGlob && glob.anchor != anywhere {
			globs = append(globs, glob)
		}
	}
	for _, glob := range globs {
		if glob.anchor != atHome && glob.anchor != atTop {
			rooted = append(rooted, glob.names)
		}
	}
	return rooted
}
