package gatekind

import (
	"fmt"
	"reflect"
	"sync"

	"github.com/employee/employee/runtime/gate"
)

// Of returns the kind of a gate that was built in Go: the one that it names,
// else that of its built-in predicate, else the zero Kind. It never calls the
// predicate.
func Of(g gate.Gate) (Kind, error) {
	recognised, isBuiltIn := kindsByCode()[codeOf(g.Check)]
	if g.Kind == "" {
		return recognised, nil
	}
	named, ok := Named(string(g.Kind))
	if !ok {
		return Kind{}, fmt.Errorf("the gate %q has the kind %q, and there is no such kind; leave Kind out for a predicate of your own", g.ID, g.Kind)
	}
	if named.Build == nil {
		return Kind{}, fmt.Errorf("the gate %q has the kind %q, which only a contract can declare; add it to Enforcement.Gates", g.ID, g.Kind)
	}
	if isBuiltIn && recognised.Name != named.Name {
		return Kind{}, fmt.Errorf("the gate %q has the kind %q, but its Check is of the kind %q; leave Kind out", g.ID, g.Kind, recognised.Name)
	}
	return named, nil
}

// kindsByCode finds a kind by the code of its predicates. Each constructor in
// package gate returns a value of one method, so a sample stands for them all.
var kindsByCode = sync.OnceValue(func() map[uintptr]Kind {
	kinds := make(map[uintptr]Kind, len(All))
	for _, kind := range All {
		if kind.Build == nil {
			continue
		}
		sample, err := kind.Build(Spec{Schema: []byte("true")})
		if err != nil {
			panic(err) // The table is tested.
		}
		kinds[codeOf(sample)] = kind
	}
	return kinds
})

func codeOf(check gate.Predicate) uintptr { return reflect.ValueOf(check).Pointer() }
