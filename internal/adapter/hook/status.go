package hook

import (
	"cmp"
	"fmt"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/employee/employee/internal/call/paths"
	"github.com/employee/employee/internal/call/repo"
	"github.com/employee/employee/internal/call/system"
	"github.com/employee/employee/internal/host"
	"github.com/employee/employee/internal/policy"
)

// Status says whether a host is held to its contract in a project, and how far.
type Status struct {
	Host      string `json:"host"`
	Installed bool   `json:"installed"`
	// Enforced is set if it is installed, and there are no faults.
	Enforced bool `json:"enforced"`
	// Settings are the files that have the hook.
	Settings []string `json:"settings,omitempty"`
	Contract string   `json:"contract,omitempty"`
	// Trusted is nil for a host that needs no trust.
	Trusted    *bool      `json:"trusted,omitempty"`
	LastCalled *time.Time `json:"last_called,omitempty"`
	// Faults turn enforcement off, and Warnings leave a gap in it.
	Faults       []string `json:"faults,omitempty"`
	Warnings     []string `json:"warnings,omitempty"`
	RefusedTools []string `json:"refused_tools,omitempty"`
	CannotFire   []string `json:"cannot_fire,omitempty"`
	// SkippedBy says which runs of the host go without hooks.
	SkippedBy string `json:"skipped_by,omitempty"`
}

// Status looks at the settings as the host would if it were started in a directory. It changes nothing.
func (i Installation) Status(start string, open func(Command) (Agent, error)) Status {
	s := Status{Host: i.Host.Name}
	handlers := i.shared().handlers()
	if err := i.shared().check(); err != nil && settingsMention(i.Host, i.Dir, "hook "+i.Host.Name) {
		s.Installed, s.Settings, s.Faults = true, []string{i.Path()}, []string{i.Path() + " cannot be read: " + err.Error()}
		return s
	}
	if len(handlers) == 0 {
		return s
	}
	s.Installed, s.Settings, s.SkippedBy = true, []string{i.Path()}, i.Host.SkippedBy
	main, _, _ := i.soundest(i.Host.Events[0], handlers)
	command := commandIn(i.Dir, cmp.Or(main.Command, handlers[0].Command))
	s.addFault(Unrunnable(command.Program))
	s.addFault(i.Disabled())
	s.checkEvents(i)
	s.checkHandlers(i, i.shared(), command)
	if i.shared().lacksVersion() {
		s.add(true, i.Path()+` has no "version", which the host needs. `+i.reinstall())
	}
	s.checkSubdirectories(i, command, start)
	if i.Host.Trust != nil {
		trust := i.Host.Trust(i.Dir, handlers)
		s.Trusted = new(trust.Why == "")
		s.add(trust.IsOff, trust.Why)
	}
	agent, err := open(command)
	s.addFault(err)
	if err == nil {
		s.describe(i, agent)
	}
	s.Enforced = s.Faults == nil
	return s
}

func (s *Status) add(isFault bool, text string) {
	switch {
	case text == "":
	case isFault:
		s.Faults = append(s.Faults, text)
	default:
		s.Warnings = append(s.Warnings, text)
	}
}

func (s *Status) addFault(err error) {
	if err != nil {
		s.add(true, err.Error())
	}
}

// Unrunnable returns an error if a host would not find a program.
func Unrunnable(program string) error {
	if _, err := exec.LookPath(program); err != nil {
		return fmt.Errorf("%s is not on PATH or cannot be run, so the hook fails: every call is blocked, or runs unchecked in a host that cannot fail closed", program)
	}
	return nil
}

func (i Installation) reinstall() string {
	return "Run `employee hook install " + i.Host.Name + "` again."
}

func (s *Status) checkEvents(i Installation) {
	var names []string
	missesCalls := false
	for _, e := range i.shared().missingEvents() {
		names = append(names, e.Name)
		missesCalls = missesCalls || e.Moment == host.BeforeTool
	}
	if names != nil {
		s.add(missesCalls, "The hook is not run on every "+strings.Join(names, ", ")+". "+i.reinstall())
	}
}

// checkHandlers reports the flaws of a file's hooks, each once. Only one that lets calls go unchecked is a fault.
func (s *Status) checkHandlers(i Installation, r registration, main Command) {
	var flaws []flaw
	events := map[flaw][]string{}
	handlers := r.handlers()
	for _, e := range i.Host.Events {
		found, these, exists := i.soundest(e, handlers)
		if !exists {
			continue
		}
		switch command := commandIn(i.Dir, found.Command); {
		case !command.decidesAs(main):
			these = append(these, gap("has another contract, state or store than on "+i.Host.Events[0].Name))
		case command.Program != main.Program && Unrunnable(command.Program) != nil:
			these = append(these, gap("names a program that cannot be run"))
		}
		for _, f := range these {
			if events[f] == nil {
				flaws = append(flaws, f)
			}
			events[f] = append(events[f], e.Name)
		}
	}
	for _, f := range flaws {
		missesCalls := f.isFault && slices.Contains(events[f], i.Host.Events[0].Name)
		s.add(missesCalls, fmt.Sprintf("The hook on %s in %s %s. %s", strings.Join(events[f], ", "), r.path, f.text, i.reinstall()))
	}
}

// checkSubdirectories wants a personal entry that says what the shared one does.
func (s *Status) checkSubdirectories(i Installation, shared Command, start string) {
	places := i.personal()
	for _, r := range places {
		found, flaws, exists := i.soundest(i.Host.Events[0], r.handlers())
		command := commandIn(i.Dir, found.Command)
		canRun := command.Program == shared.Program || Unrunnable(command.Program) == nil
		if exists && canRun && !hasFault(flaws) && command.onlyIn != "" && command.decidesAs(shared) && r.missingEvents() == nil {
			s.Settings = append(s.Settings, r.path)
			s.checkHandlers(i, r, command)
			return
		}
	}
	if len(places) > 0 {
		s.add(paths.Resolve(start) != filepath.ToSlash(i.Dir), "A session that starts in a subdirectory is not held on this machine. "+i.reinstall())
	}
}

func (s *Status) describe(i Installation, agent Agent) {
	c := agent.Contract()
	s.Contract = c.Path
	if last := lastCalled(agent.StateDir, i.Host); !last.IsZero() {
		s.LastCalled = new(last.UTC().Truncate(time.Second))
	}
	if err := i.Unreached(c); err != nil {
		s.add(false, err.Error())
	}
	if agent.IsActive() {
		s.RefusedTools = Refusals(i.Host, agent.Employee)
	} else {
		s.add(false, "The agent is not active, so the contract refuses every tool.")
	}
	s.CannotFire = slices.Concat(Unenforced(agent.Employee), Unseen(i.Host, agent.Employee))
	uncounted := UncountedSpend(i.Host, c)
	if t := i.Host.Transcript; uncounted == "" && t != nil && t.Off != "" {
		uncounted = "Model spend is not counted in a run with " + t.Off + "."
	}
	s.add(false, uncounted)
	if policy.WithholdsResults(c) {
		s.add(false, i.Host.ResultGaps)
	}
}

// notice tells the person, when a session starts, of what the hook will miss.
func (e *event) notice(agent Agent, entry Entry, project string) string {
	var sentences []string
	i := Installation{Host: e.host, Dir: filepath.FromSlash(paths.Resolve(cmp.Or(project, e.places()[0])))}
	if agent.ReadsResults() && isInstalled(i.Host, i.Dir) {
		for _, missing := range i.shared().missingEvents() {
			if missing.Output != nil {
				sentences = append(sentences, "The employee contract has a gate that reads results, but the hook is not run on "+missing.Name+" for every tool.")
				break
			}
		}
	}
	places := i.personal()
	isThere := func(r registration) bool { return len(r.handlers()) > 0 }
	isInOtherTree := len(places) > 0 && paths.IsAbs(places[0].onlyIn) && len(repo.InOtherTrees(system.Local(), filepath.ToSlash(i.Dir))) > 0
	if entry.kind() == "shared" && !e.borrowed && len(places) > 0 && !isInOtherTree && !slices.ContainsFunc(places, isThere) {
		sentences = append(sentences, "On this machine, the employee contract does not hold a session that starts in a subdirectory.")
	}
	if sentences != nil {
		sentences = append(sentences, i.reinstall())
	}
	if t := e.host.Transcript; t != nil && policy.HasPrices(agent.Contract()) && len(t.Files(e.payload, false)) == 0 {
		sentences = append(sentences, "This session keeps no transcript, so its model spend is not counted against the employee contract.")
	}
	return strings.Join(sentences, " ")
}
