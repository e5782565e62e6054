// Package contract reads an employee.md into a validated [Contract].
//
// There is one validator: [Load] and [Parse] refuse whatever [Validate] calls
// an error, and that includes anything that would silently drop a rule.
// [Contract.Validate] applies it to a contract that was built or changed in Go.
package contract

import (
	"time"

	"github.com/employee/employee/budget"
)

// Contract is a valid employee.md. The fields that the runtime uses are typed,
// and [Contract.Field] reaches all of them. They are those of this one file:
// what it inherits is in [Contract.Layers].
type Contract struct {
	// Path is the absolute path of the file, or "" if it was parsed from bytes.
	Path string

	Identity        Identity
	Role            Role
	Mission         Mission
	Scope           Scope
	Permissions     Permissions
	Principles      []string
	OperatingPolicy OperatingPolicy
	Guardrails      Guardrails
	Economy         Economy
	Lifecycle       Lifecycle
	Compliance      Compliance
	Enforcement     Enforcement
	// SubDelegation is delegation.sub_delegation, or nil if it is not stated.
	SubDelegation *bool
	// ExcludedTaskTypes is delegation.excluded_task_types.
	ExcludedTaskTypes []string
	// DelegationEnabled is protocols.delegation.enabled, or nil if it is not stated.
	DelegationEnabled *bool
	// ReviewTriggers is protocols.human_review.review_triggers, or nil unless
	// human review is enabled.
	ReviewTriggers []string
	// ApprovalTimeout is protocols.human_review.approval_timeout, or 0 if it is not stated.
	ApprovalTimeout time.Duration
	// Model is ai_settings.model_preference.
	Model string

	// Body is the Markdown after the frontmatter, and Sections is the same text
	// cut at its headings.
	Body     string
	Sections []Section

	Warnings []Diagnostic

	root   *Value
	source *source
	// ancestors are all that it extends, in depth generations. size is that of its own file.
	ancestors   []*Contract
	depth, size int
}

// Identity says who the agent is.
type Identity struct {
	AgentID, DisplayName, Description, Version string
}

// Role is the agent's job.
type Role struct {
	Title, Level, Department, ReportsTo string
}

// Mission says why the agent exists.
type Mission struct {
	Purpose                               string
	Objectives, SuccessCriteria, NonGoals []string
}

// Scope says which tasks the agent takes on.
type Scope struct {
	InScope, OutOfScope, Constraints []string
}

// Permissions say what the agent may reach.
type Permissions struct {
	DataAccess, SystemAccess, NetworkAccess, ToolAccess []string
	CanModifyPermissions                                bool
}

// OperatingPolicy holds standing instructions.
type OperatingPolicy struct {
	Always, Avoid, AskFirst, EvidenceRequired []string
}

// Guardrails are the hard limits. Nil or zero is no limit.
type Guardrails struct {
	ProhibitedActions, RequiredApproval []string
	AllowedDomains, BlockedDomains      []string
	MaxSpendPerTask                     *budget.Amount
	ConfidenceThreshold                 float64
	MaxExecutionTime                    time.Duration
	MaxAPICallsPerMinute                int
}

// Economy holds the total budget. A nil limit is no cap.
type Economy struct {
	Currency    string
	BudgetLimit *budget.Amount
}

// Compliance says what the decision log keeps.
type Compliance struct {
	AuditRequired bool
	// AuditRetentionDays is 0 if it is not stated.
	AuditRetentionDays int
}

// Lifecycle says when the agent may work.
type Lifecycle struct {
	Status string
	// From is the first instant of work and Until the first instant after it,
	// so an end_date of 31 March is 1 April, 00:00 UTC. Nil is no bound.
	From, Until *time.Time
}

// Name returns what to call the agent: its display name, id or title.
func (c *Contract) Name() string {
	for _, name := range []string{c.Identity.DisplayName, c.Identity.AgentID} {
		if name != "" {
			return name
		}
	}
	return c.Role.Title
}

// Field returns the value at a path such as "role.skills[0].name", the whole
// contract for "", or nil if there is none. It shows the file as it was read.
func (c *Contract) Field(path string) *Value { return c.root.find(path) }

// Locate returns where a value of this contract stands in its file.
func (c *Contract) Locate(v *Value) (start, end Position) { return c.source.locate(v) }
