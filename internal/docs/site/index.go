package site

import (
	"cmp"
	"slices"
	"strings"
)

// index has the counts that hold on any day. The page's script adds the dated agents to them.
type index struct {
	Agents                            []agent
	Working, Stopped, Dated, Uncapped int
	Pools                             []pool
}

type pool struct {
	limit
	Agents []agent
}

func indexOf(agents []agent) index {
	x := index{Agents: slices.Clone(agents)}
	slices.SortFunc(x.Agents, func(a, b agent) int {
		return cmp.Or(cmp.Compare(strings.ToLower(a.Name), strings.ToLower(b.Name)), cmp.Compare(a.File, b.File))
	})
	x.tagNamesakes()
	for _, a := range x.Agents {
		x.count(a)
		x.addToPools(a)
	}
	slices.SortStableFunc(x.Pools, func(a, b pool) int { return cmp.Compare(a.Pool, b.Pool) })
	return x
}

// tagNamesakes shows the contract's file of agents that have one name and no id.
func (x *index) tagNamesakes() {
	paths := map[string][]string{}
	for _, a := range x.Agents {
		paths[a.Name] = append(paths[a.Name], a.path)
	}
	for i := range x.Agents {
		a := &x.Agents[i]
		if a.Tag == "" && len(paths[a.Name]) > 1 {
			a.Tag = pathFrom(commonDir(paths[a.Name]), a.path)
		}
	}
}

func (x *index) count(a agent) {
	switch {
	case a.Status.Stopped != "":
		x.Stopped++
	case a.Status.IsDated():
		x.Dated++
	default:
		x.Working++
		if len(a.Budget.Totals) == 0 {
			x.Uncapped++
		}
	}
}

func (x *index) addToPools(a agent) {
	for _, total := range a.Budget.Totals {
		if total.Pool == "" {
			continue
		}
		at := slices.IndexFunc(x.Pools, func(p pool) bool { return p.limit == total })
		if at < 0 {
			at = len(x.Pools)
			x.Pools = append(x.Pools, pool{limit: total})
		}
		x.Pools[at].Agents = append(x.Pools[at].Agents, a)
	}
}
