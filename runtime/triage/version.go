package triage

import (
	"github.com/employee/employee/contract"
	"github.com/employee/employee/internal/gatekind"
	"github.com/employee/employee/internal/policy"
	"github.com/employee/employee/runtime"
	"github.com/employee/employee/runtime/gate"
)

// version is what triage takes from one version of the contract.
type version struct {
	emp      *runtime.Employee
	fallback []gate.Gate
	rules    rules
}

var defaultWords = []string{"publish", "deploy", "send", "spend", "sudo", "republish", "redeploy", "resend"}

// current returns the version that holds now.
func (t *Triage) current() *version {
	emp := t.emp.Snapshot()
	v := t.latest.Load()
	if v == nil || v.emp != emp {
		v = versionOf(emp)
		t.latest.Store(v)
	}
	return v
}

func (t *Triage) isOutdated(v *version) bool { return v.emp != t.emp.Snapshot() }

func versionOf(emp *runtime.Employee) *version {
	v := &version{emp: emp}
	words, hasGeneralGate := gateWords(emp.Contract())
	if !hasGeneralGate {
		words = append(words, defaultWords...)
		v.fallback = []gate.Gate{{
			ID:    "default-words",
			Why:   "A person decides what is published, deployed, sent, spent or run as root.",
			Ask:   true,
			Check: gate.Words(defaultWords...),
		}}
	}
	v.rules = rulesOf(emp, words)
	return v
}

// gateWords returns the words of the gates that screen prose, and whether one
// of those gates is tied to no tool.
func gateWords(c *contract.Contract) (words []string, hasGeneralGate bool) {
	for _, g := range policy.GatesOf(c) {
		kind, _ := gatekind.Named(g.Kind)
		if !kind.WholeWords || g.Watch || !policy.GateSources(g).Requests {
			continue
		}
		words = append(words, g.Words...)
		if len(g.Tools) == 0 {
			hasGeneralGate = true
		}
	}
	return words, hasGeneralGate
}
