package e2e

import (
	"regexp"
	"slices"
	"strings"
)

// shownIDs stand for the random ids of a page's approvals, in the order in which they are made.
var shownIDs = []string{"k3v7qmxd2a5f", "p6twz4hcn2re", "d5ybj7gs3uxl", "w2nfe6ra4kqz", "h7cmu3td5vbo", "x4gsl2py6jia"}

var (
	newApprovalID = regexp.MustCompile(`(?:employee approve |"approval":")([a-z2-7]{12})\b`)
	askedTime     = regexp.MustCompile(`("asked":")[-0-9T:.]+Z`)
	lapsingTime   = regexp.MustCompile(`("lapses":"| until )[-0-9T:.]+Z`)
)

// approvalIDs lets a page show the same ids and times on each run.
type approvalIDs struct{ made []string }

func (a *approvalIDs) toShown(output string) string {
	for _, match := range newApprovalID.FindAllStringSubmatch(output, -1) {
		if !slices.Contains(a.made, match[1]) {
			a.made = append(a.made, match[1])
		}
	}
	for i, id := range a.made {
		output = strings.ReplaceAll(output, id, shownIDs[i])
	}
	output = askedTime.ReplaceAllString(output, "${1}2027-01-02T09:30:00Z")
	return lapsingTime.ReplaceAllString(output, "${1}2027-01-03T09:30:00Z")
}

func (a *approvalIDs) toReal(command string) string {
	for i, id := range a.made {
		command = strings.ReplaceAll(command, shownIDs[i], id)
	}
	return command
}
