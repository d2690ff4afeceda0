package clientv3

import (
	"context"

	v3 "example.com/api/pkg/apis/projectcalico/v3"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	kwatch "k8s.io/apimachinery/pkg/watch"

	bapi "example.com/calico/libcalico-go/lib/backend/api"
	"example.com/calico/libcalico-go/lib/backend/model"
	"example.com/calico/libcalico-go/lib/namespace"
	"example.com/calico/libcalico-go/lib/options"
	"example.com/calico/libcalico-go/lib/watch"
)

const noNamespace = ""

type resource interface {
	runtime.Object
	metav1.Object
}

// resources is the untyped half of every per-Kind client.
type resources struct {
	backend bapi.Client
}

func (r resources) Create(ctx context.Context, _ options.SetOptions, kind string, in resource) (resource, error) {
	return valueOf(r.backend.Create(ctx, &model.KVPair{Key: keyOf(kind, in.GetNamespace(), in.GetName()), Value: in}))
}

func (r resources) Update(ctx context.Context, _ options.SetOptions, kind string, in resource) (resource, error) {
	return valueOf(r.backend.Update(ctx, &model.KVPair{Key: keyOf(kind, in.GetNamespace(), in.GetName()), Value: in}))
}

func (r resources) UpdateStatus(ctx context.Context, _ options.SetOptions, kind string, in resource) (resource, error) {
	return valueOf(r.backend.UpdateStatus(ctx, &model.KVPair{Key: keyOf(kind, in.GetNamespace(), in.GetName()), Value: in}))
}

func (r resources) Delete(ctx context.Context, _ options.DeleteOptions, kind, ns, name string) (resource, error) {
	return valueOf(r.backend.Delete(ctx, keyOf(kind, ns, name)))
}

func (r resources) Get(ctx context.Context, _ options.GetOptions, kind, ns, name string) (resource, error) {
	return valueOf(r.backend.Get(ctx, keyOf(kind, ns, name)))
}

func (r resources) List(ctx context.Context, opts options.ListOptions, kind, listKind string, into runtime.Object) error {
	kvps, err := r.backend.List(ctx, model.ResourceListOptions{Kind: kind, Namespace: opts.Namespace, Name: opts.Name})
	if err != nil {
		return err
	}
	var items []runtime.Object
	for _, kvp := range kvps {
		items = append(items, kvp.Value.(runtime.Object))
	}
	into.GetObjectKind().SetGroupVersionKind(v3.SchemeGroupVersion.WithKind(listKind))
	return meta.SetList(into, items)
}

// Watch passes events through filter, unless that is nil.
func (r resources) Watch(ctx context.Context, opts options.ListOptions, kind string, filter kwatch.FilterFunc) (watch.Interface, error) {
	w, err := r.backend.Watch(ctx, model.ResourceListOptions{Kind: kind, Namespace: opts.Namespace, Name: opts.Name})
	if err != nil || filter == nil {
		return w, err
	}
	return kwatch.Filter(w, filter), nil
}

func keyOf(kind, ns, name string) model.ResourceKey {
	if !namespace.IsNamespaced(kind) {
		ns = noNamespace
	}
	return model.ResourceKey{Kind: kind, Namespace: ns, Name: name}
}

func valueOf(kvp *model.KVPair, err error) (resource, error) {
	if err != nil {
		return nil, err
	}
	return kvp.Value.(resource), nil
}
