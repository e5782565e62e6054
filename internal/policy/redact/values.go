package redact

import (
	"iter"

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
	container := secret.NewContainer(name)
	for i := range v.Items {
		if secret.IsLabelKey(v.Items[i].Key) {
			container.Label = v.Items[i].Text
		}
	}
	for i := range v.Items {
		item := &v.Items[i]
		var itemName string
		if v.Kind == contract.Array {
			itemName = container.Item(item.Text)
		} else {
			itemName = container.Member(item.Key)
		}
		if !walk(item, itemName, yield) {
			return false
		}
	}
	return true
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
