// Package etcd describes a resource to the generic storage layer.
package etcd

import (
	"k8s.io/apimachinery/pkg/fields"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime"

	"example.com/calico/apiserver/pkg/registry/generic/registry"
)

type Options struct {
	RESTOptions   registry.RESTOptions
	ObjectType    runtime.Object
	ScopeStrategy registry.Strategy
	NewListFunc   func() runtime.Object
	GetAttrsFunc  func(runtime.Object) (labels.Set, fields.Set, error)
}
