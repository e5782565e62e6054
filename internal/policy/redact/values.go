package redact

import (
	"iter"
	"slices"
	"strings"

	"github.com/employee/employee/contract"
	"github.com/employee/employee/internal/base/secret"
)

// Secrets yields each value at or below v that has secrets in its text.
func Secrets(v *contract.Value) iter.Seq2[*contract.Value, []secret.Finding] {
	return func(yield func(*contract.Value, []secret.Finding) bool) {
		if v != nil {
			walk(v, v.Key, yield)
		}
	}
}

// walk judges a value under a name, which is its key unless something around it says more.
func walk(v *contract.Value, name string, yield func(*contract.Value, []secret.Finding) bool) bool {
	if v.Kind == contract.String || v.Kind == contract.Number {
		found := secret.FindUnder(name, v.Text)
		return found == nil || yield(v, found)
	}
	isGroup := secret.IsGroupName(name)
	for i := range v.Items {
		item := &v.Items[i]
		itemName := item.Key
		switch {
		case item.Key == "value": // As in {name: API_KEY, value: …}.
			itemName = v.Get("name").String() + v.Get("key").String()
		case i > 0 && v.Kind == contract.Array && strings.HasPrefix(v.Items[i-1].Text, "--"): // A program's arguments.
			itemName = v.Items[i-1].Text
		case strings.Contains(name, "webhook") && (item.Key == "" || item.Key == "url"):
			itemName = "webhook"
		case isGroup && v.Kind == contract.Array:
			itemName = strings.TrimRight(name, "sS")
		case isGroup && !secret.IsName(item.Key) && !describesSecret(item.Key):
			itemName = "secret"
		}
		if !walk(item, itemName, yield) {
			return false
		}
	}
	return true
}

func describesSecret(key string) bool {
	key = strings.ToLower(key)
	return strings.HasSuffix(key, "name") || strings.HasSuffix(key, "id") || slices.Contains([]string{"user", "type", "host", "region", "provider", "expires"}, key)
}

// Copy returns a value without its secrets. Only its exported fields are for use.
func Copy(v *contract.Value) contract.Value {
	hidden := map[*contract.Value]string{}
	for holder, found := range Secrets(v) {
		hidden[holder] = secret.HideFound(holder.Text, found)
	}
	return copyWith(v, hidden)
}

func copyWith(v *contract.Value, hidden map[*contract.Value]string) contract.Value {
	copied := *v
	copied.Key = secret.Hide(v.Key)
	if text, isSecret := hidden[v]; isSecret {
		copied.Kind, copied.Text = contract.String, text
	}
	copied.Items = make([]contract.Value, len(v.Items))
	for i := range v.Items {
		copied.Items[i] = copyWith(&v.Items[i], hidden)
	}
	return copied
}
