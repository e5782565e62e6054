package contract

// binding ties a typed field to its path in the document. The tables below are
// the one place that does so, for reading a file and for validating a change.
type binding struct {
	path string
	slot slot
}

func (c *Contract) bindings() []binding {
	return []binding{
		{"identity.agent_id", trimmedSlot{&c.Identity.AgentID}},
		{"identity.display_name", trimmedSlot{&c.Identity.DisplayName}},
		{"identity.description", trimmedSlot{&c.Identity.Description}},
		{"identity.version", trimmedSlot{&c.Identity.Version}},
		{"role.title", trimmedSlot{&c.Role.Title}},
		{"role.level", trimmedSlot{&c.Role.Level}},
		{"role.department", trimmedSlot{&c.Role.Department}},
		{"role.reports_to", trimmedSlot{&c.Role.ReportsTo}},
		{"mission.purpose", trimmedSlot{&c.Mission.Purpose}},
		{"mission.objectives", listSlot{&c.Mission.Objectives}},
		{"mission.success_criteria", listSlot{&c.Mission.SuccessCriteria}},
		{"mission.non_goals", listSlot{&c.Mission.NonGoals}},
		{"scope.in_scope", listSlot{&c.Scope.InScope}},
		{"scope.out_of_scope", listSlot{&c.Scope.OutOfScope}},
		{"scope.constraints", listSlot{&c.Scope.Constraints}},
		{"permissions.data_access", listSlot{&c.Permissions.DataAccess}},
		{"permissions.system_access", listSlot{&c.Permissions.SystemAccess}},
		{"permissions.network_access", listSlot{&c.Permissions.NetworkAccess}},
		{"permissions.tool_access", listSlot{&c.Permissions.ToolAccess}},
		{"permissions.can_modify_permissions", boolSlot{&c.Permissions.CanModifyPermissions}},
		{"principles", listSlot{&c.Principles}},
		{"operating_policy.always", listSlot{&c.OperatingPolicy.Always}},
		{"operating_policy.avoid", listSlot{&c.OperatingPolicy.Avoid}},
		{"operating_policy.ask_first", listSlot{&c.OperatingPolicy.AskFirst}},
		{"operating_policy.evidence_required", listSlot{&c.OperatingPolicy.EvidenceRequired}},
		{"guardrails.prohibited_actions", listSlot{&c.Guardrails.ProhibitedActions}},
		{"guardrails.required_approval", listSlot{&c.Guardrails.RequiredApproval}},
		{"guardrails.allowed_domains", listSlot{&c.Guardrails.AllowedDomains}},
		{"guardrails.blocked_domains", listSlot{&c.Guardrails.BlockedDomains}},
		{"guardrails.max_spend_per_task", limitSlot{&c.Guardrails.MaxSpendPerTask}},
		{"guardrails.confidence_threshold", floatSlot{&c.Guardrails.ConfidenceThreshold}},
		{"guardrails.max_execution_time", secondsSlot{&c.Guardrails.MaxExecutionTime}},
		{"guardrails.max_api_calls_per_minute", countSlot{&c.Guardrails.MaxAPICallsPerMinute}},
		{"economy.currency", trimmedSlot{&c.Economy.Currency}},
		{"economy.budget_limit", limitSlot{&c.Economy.BudgetLimit}},
		{"lifecycle.status", trimmedSlot{&c.Lifecycle.Status}},
		{"lifecycle.start_date", startSlot{&c.Lifecycle.From}},
		{"lifecycle.end_date", endSlot{&c.Lifecycle.Until}},
		{"compliance.audit_required", boolSlot{&c.Compliance.AuditRequired}},
		{"compliance.audit_retention_days", countSlot{&c.Compliance.AuditRetentionDays}},
		{"delegation.sub_delegation", optionalBoolSlot{&c.SubDelegation}},
		{"delegation.excluded_task_types", listSlot{&c.ExcludedTaskTypes}},
		{"protocols.delegation.enabled", optionalBoolSlot{&c.DelegationEnabled}},
		{"protocols.human_review", enabledListSlot{"review_triggers", &c.ReviewTriggers}},
		{"protocols.human_review.approval_timeout", secondsSlot{&c.ApprovalTimeout}},
		{"ai_settings.model_preference", trimmedSlot{&c.Model}},
		{"enforcement.base", boolSlot{&c.Enforcement.Base}},
		{"enforcement.pool", textSlot{&c.Enforcement.Pool}},
		{"enforcement.root", textSlot{&c.Enforcement.Root}},
		{"enforcement.scope_model", trimmedSlot{&c.Enforcement.ScopeModel}},
		{"enforcement.aliases", listsSlot{&c.Enforcement.Aliases}},
		{"enforcement.tools", listsSlot{&c.Enforcement.Tools}},
		{"enforcement.costs", costsSlot{&c.Enforcement.Costs}},
		{"enforcement.prices", pricesSlot{&c.Enforcement.Prices}},
		{"enforcement.budget_period", textSlot{&c.Enforcement.BudgetPeriod}},
		{"enforcement.timezone", trimmedSlot{&c.Enforcement.Timezone}},
		{"enforcement.tests", recordsSlot[Test, *Test]{&c.Enforcement.Tests}},
		{"enforcement.gates", recordsSlot[Gate, *Gate]{&c.Enforcement.Gates}},
	}
}

func (p *Price) bindings() []binding {
	return []binding{
		{"input", amountSlot{&p.Input}},
		{"output", amountSlot{&p.Output}},
		{"cache_read", costSlot{&p.CacheRead}},
		{"cache_write", costSlot{&p.CacheWrite}},
	}
}

func (t *Test) bindings() []binding {
	return []binding{
		{"task", textSlot{&t.Task}},
		{"action", textSlot{&t.Action}},
		{"tool", textSlot{&t.Tool}},
		{"cwd", textSlot{&t.Cwd}},
		{"task_id", textSlot{&t.TaskID}},
		{"input", jsonSlot{&t.Input}},
		{"context", jsonSlot{&t.Context}},
		{"at", textSlot{&t.At}},
		{"after", recordsSlot[Test, *Test]{&t.After}},
		{"cost", costSlot{&t.Cost}},
		{"confidence", optionalFloatSlot{&t.Confidence}},
		{"expect", textSlot{&t.Expect}},
		{"rule", textSlot{&t.Rule}},
	}
}

func (g *Gate) bindings() []binding {
	return []binding{
		{"id", textSlot{&g.ID}},
		{"why", textSlot{&g.Why}},
		{"kind", textSlot{&g.Kind}},
		{"pattern", textSlot{&g.Pattern}},
		{"when", textSlot{&g.When}},
		{"stdin", textSlot{&g.Stdin}},
		{"reads", listSlot{&g.Reads}},
		{"words", listSlot{&g.Words}},
		{"schema", jsonSlot{&g.Schema}},
		// A file fills one of these two. A gate that has both repeats the key.
		{"command", textSlot{&g.Script}},
		{"command", listSlot{&g.Command}},
		{"timeout", secondsSlot{&g.Timeout}},
		{"paths", listSlot{&g.Paths}},
		{"tools", listSlot{&g.Tools}},
		{"mentions", listSlot{&g.Mentions}},
		{"escape", textSlot{&g.Escape}},
		// Likewise, a gate that both asks and watches repeats the key.
		{"effect", choiceSlot{"ask", &g.Ask}},
		{"effect", choiceSlot{"watch", &g.Watch}},
	}
}

// fill copies values into the typed fields, and reports numbers that do not
// fit them. It runs on faulty contracts too, so that one pass finds everything.
func fill(f *findings, v *Value, bindings []binding) {
	for _, b := range bindings {
		if member := v.find(b.path); member != nil {
			b.slot.fill(f, member)
		}
	}
}
