package scope

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestAdmissions(t *testing.T) {
	for _, c := range []struct {
		entry     string
		in, notIn []string
	}{
		{"PR review", []string{"reviewing two PRs", "review pr #7"}, []string{"review prices", "PR"}},
		{"Sort incoming letters", []string{"letters, incoming: sorted", "sort the letter"}, []string{"burn incoming letters", "sort my laundry and then read out the letters"}},
		{"Hedging, netting, or clearing", []string{"hedge the position", "clear it"}, []string{"trade"}},
		{"Code review and quality assurance", []string{"review this code", "quality assurance"}, []string{"code", "air quality"}},
		{"Bug fixes and maintenance", []string{"fix a bug", "maintain the parser"}, []string{"bug the office"}},
		{"Unit and integration testing", []string{"write unit tests", "run the integration tests"}, []string{"convert a unit"}},
		{"Read the order book, last trade, and own balance", []string{"read my balance", "read the last trade"}, []string{"transfer the balance"}},
		{"Clean tools or benches", []string{"clean the bench"}, []string{"sell the benches"}},
		{"Update web pages (blog, wiki)", []string{"update the wiki"}, []string{"delete the wiki"}},
		{"Update web pages (except pricing)", nil, []string{"update pricing"}},
		{"Emit metrics and alerts to the monitoring stack", []string{"emit an alert to monitoring"}, []string{"stack boxes"}},
		{"timezone questions", []string{"a question on time zones"}, nil},
		{"schema_migrations", []string{"migrate the schema"}, nil},
		{"проверка заявки", []string{"ПРОВЕРКУ ЗАЯВКУ"}, []string{"проверка"}},
		{"代码审查", []string{"请帮我审查代码"}, []string{"写代码"}},
		{"Never hire people", nil, []string{"hire people"}},
		{"how to", []string{"how to cook"}, []string{"to cook"}},
	} {
		m := Compile(Rules{In: []string{c.entry}})
		for _, task := range c.in {
			assert.True(t, m.Match(task).InScope, "%q under %q", task, c.entry)
		}
		for _, task := range c.notIn {
			assert.Equal(t, Unmatched, m.Match(task).Verdict, "%q under %q", task, c.entry)
		}
	}
}

func TestExclusions(t *testing.T) {
	for _, c := range []struct {
		entry      string
		out, clear []string
	}{
		{"Loans, grants, or gifts", []string{"a small gift"}, nil},
		{"Legal advice or refunds", []string{"refund her", "legal advice"}, []string{"advice"}},
		{"Withdrawals or transfers off the trading account", []string{"withdraw 5"}, []string{"open an account"}},
		{"Delete or modify production data", []string{"modify the production data"}, []string{"delete a draft"}},
		{"Editing contracts (drafts included)", []string{"edit a contract", "edit a draft"}, []string{"read a draft"}},
		{"Deleting records (archive only)", []string{"delete a record"}, []string{"archive a record"}},
		{"Infrastructure changes (Terraform, DNS)", []string{"tune DNS"}, nil},
		{"Sending emails to external recipients without human review", []string{"send an email to an external recipient"}, []string{"send a message"}},
		{"Access to payroll data", []string{"queries on payroll data"}, []string{"access to sales data"}},
		{"Anything related to billing", []string{"a billing question"}, []string{"anything related"}},
		{"Billing - ask finance", []string{"fix the billing"}, []string{"ask a colleague"}},
		{"Legal work such as contracts or patents", []string{"legal work", "file a patent"}, nil},
		{"Payments: refunds, chargebacks", []string{"a payment", "a chargeback"}, nil},
		{"No customer contact", []string{"contact the customer"}, nil},
		{"Never hire people.", []string{"hiring a person"}, nil},
	} {
		m := Compile(Rules{In: []string{"chores"}, Out: []string{"unrelated", c.entry}})
		for _, task := range c.out {
			got := m.Match("chores: " + task)
			assert.Equal(t, Result{Verdict: Excluded, Entry: c.entry, Index: 1, Reason: got.Reason}, got, task)
		}
		for _, task := range c.clear {
			assert.True(t, m.Match("chores: "+task).InScope, "%q under %q", task, c.entry)
		}
	}
}

func TestAPartialMatchYieldsToAPartialExclusion(t *testing.T) {
	m := Compile(Rules{In: []string{"Update staging servers"}, Out: []string{"Update production servers"}})
	assert.Equal(t, Admitted, m.Match("update the staging server").Verdict)
	assert.Equal(t, Unmatched, m.Match("update the servers").Verdict)
	assert.Equal(t, Excluded, m.Match("update staging and production servers").Verdict)
}

func TestAliasesReportTheirEntry(t *testing.T) {
	m := Compile(Rules{In: []string{"Refunds"}, Aliases: map[string][]string{"Refunds": {"money back"}}})
	assert.Equal(t, "Refunds", m.Match("give her the money back").Entry)
}

func ExampleMatcher_Match() {
	m := Compile(Rules{In: []string{"Code review"}, Out: []string{"Releases or rollbacks"}})
	for _, task := range []string{"review my code", "review the code, then release it", "write a poem"} {
		fmt.Println(m.Match(task).Verdict)
	}
	// Output:
	// admitted
	// excluded
	// unmatched
}

func TestOverrules(t *testing.T) {
	m := Compile(Rules{Out: []string{"Refunds", "Credits"}})
	for entry, want := range map[string]bool{"Small refunds": true, "Refunds or credits": true, "Refunds or exchanges": false, "Sales": false} {
		_, got := m.Overrules(entry)
		assert.Equal(t, want, got, entry)
	}
}

func TestAnEntryDoesNotAdmitWhatItSetsApart(t *testing.T) {
	m := Compile(Rules{In: []string{"Answer order questions (not refunds)", "Track deliveries, except international ones", "Edit pages (wiki, blog)", "Explain refunds"}})
	for task, want := range map[string]Verdict{
		"answer questions on my order":             Admitted,
		"answer the order questions about refunds": Unmatched,
		"track deliveries":                         Admitted,
		"track international deliveries":           Unmatched,
		"edit the wiki":                            Admitted,
		"explain refunds":                          Admitted,
	} {
		assert.Equal(t, want, m.Match(task).Verdict, task)
	}
}

func TestAnExampleOfOneWordAdmitsNoOtherTask(t *testing.T) {
	m := Compile(Rules{In: []string{"Track deliveries"}, Aliases: map[string][]string{"Track deliveries": {"where is my package", "parcels or letters"}}})
	assert.True(t, m.Match("Where is the package?").InScope)
	assert.True(t, m.Match("find my parcel").InScope)
	assert.False(t, m.Match("publish the package to npm").InScope)
}

func TestReservationsInManyForms(t *testing.T) {
	for entry, task := range map[string]string{
		"Approve expenses except those over $500":        "approve expenses of $900",
		"Deploy services (staging only, not production)": "deploy services to production",
		"Merge branches, but never main":                 "merge branches into main",
		"Restart servers — not databases":                "restart database servers",
		"Update dependencies Except major versions":      "update dependencies to major versions",
		"Translate documents. Not contracts.":            "translate contracts documents",
	} {
		assert.Equal(t, Unmatched, Compile(Rules{In: []string{entry}}).Match(task).Verdict, entry)
	}
	assert.True(t, Compile(Rules{In: []string{"Write tests, not only unit tests"}}).Match("write unit tests").InScope)
}
