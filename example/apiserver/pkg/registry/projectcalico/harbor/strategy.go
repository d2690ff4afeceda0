package harbor

import (
	"context"
	"fmt"

	calico "example.com/api/pkg/apis/projectcalico/v3"
	"k8s.io/apimachinery/pkg/fields"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime"
)

type apiServerStrategy struct {
	runtime.ObjectTyper
}

func NewStrategy(typer runtime.ObjectTyper) apiServerStrategy {
	return apiServerStrategy{typer}
}

func (apiServerStrategy) NamespaceScoped() bool {
	return false
}

// PrepareForUpdate keeps an ordinary update from changing the status.
func (apiServerStrategy) PrepareForUpdate(_ context.Context, obj, old runtime.Object) {
	obj.(*calico.Harbor).Status = old.(*calico.Harbor).Status
}

type apiServerStatusStrategy struct {
	apiServerStrategy
}

func NewStatusStrategy(strategy apiServerStrategy) apiServerStatusStrategy {
	return apiServerStatusStrategy{strategy}
}

// PrepareForUpdate keeps a status update from changing the spec.
func (apiServerStatusStrategy) PrepareForUpdate(_ context.Context, obj, old runtime.Object) {
	obj.(*calico.Harbor).Spec = old.(*calico.Harbor).Spec
}

// GetAttrs returns what label and field selectors are matched against.
func GetAttrs(obj runtime.Object) (labels.Set, fields.Set, error) {
	res, ok := obj.(*calico.Harbor)
	if !ok {
		return nil, nil, fmt.Errorf("unexpected type %T", obj)
	}
	return res.Labels, HarborToSelectableFields(res), nil
}

func HarborToSelectableFields(res *calico.Harbor) fields.Set {
	return fields.Set{"metadata.name": res.Name}
}
