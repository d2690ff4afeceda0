package beacon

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

func (apiServerStrategy) PrepareForUpdate(context.Context, runtime.Object, runtime.Object) {}

// GetAttrs returns what label and field selectors are matched against.
func GetAttrs(obj runtime.Object) (labels.Set, fields.Set, error) {
	res, ok := obj.(*calico.Beacon)
	if !ok {
		return nil, nil, fmt.Errorf("unexpected type %T", obj)
	}
	return res.Labels, BeaconToSelectableFields(res), nil
}

func BeaconToSelectableFields(res *calico.Beacon) fields.Set {
	return fields.Set{"metadata.name": res.Name}
}
