// Package resources stores each Kind in its CRD.
package resources

import (
	"context"
	"reflect"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/client-go/rest"

	bapi "example.com/calico/libcalico-go/lib/backend/api"
	"example.com/calico/libcalico-go/lib/backend/model"
	"example.com/calico/libcalico-go/lib/watch"
)

// BackingAPIGroup is the group and version of the CRDs that hold the data.
type BackingAPIGroup string

const (
	BackingAPIGroupV1 BackingAPIGroup = "crd.projectcalico.org/v1"
	BackingAPIGroupV3 BackingAPIGroup = "projectcalico.org/v3"
)

// K8sResourceClient is a backend for a single Kind.
type K8sResourceClient = bapi.Client

type customResourceClient struct {
	restClient      rest.Interface
	resource        string
	k8sResourceType reflect.Type
	k8sListType     reflect.Type
	kind            string
	namespaced      bool
	apiGroup        BackingAPIGroup
}

func (c *customResourceClient) Create(ctx context.Context, kvp *model.KVPair) (*model.KVPair, error) {
	return c.send(ctx, c.request("POST", kvp.Key.(model.ResourceKey).Namespace).Body(kvp.Value))
}

func (c *customResourceClient) Update(ctx context.Context, kvp *model.KVPair) (*model.KVPair, error) {
	return c.send(ctx, c.named("PUT", kvp.Key).Body(kvp.Value))
}

func (c *customResourceClient) UpdateStatus(ctx context.Context, kvp *model.KVPair) (*model.KVPair, error) {
	return c.send(ctx, c.named("PUT", kvp.Key).SubResource("status").Body(kvp.Value))
}

func (c *customResourceClient) Delete(ctx context.Context, key model.Key) (*model.KVPair, error) {
	old, err := c.Get(ctx, key)
	if err != nil {
		return nil, err
	}
	return old, c.named("DELETE", key).Do(ctx).Error()
}

func (c *customResourceClient) Get(ctx context.Context, key model.Key) (*model.KVPair, error) {
	return c.send(ctx, c.named("GET", key))
}

func (c *customResourceClient) List(ctx context.Context, list model.ListInterface) (kvps []*model.KVPair, err error) {
	out := reflect.New(c.k8sListType).Interface().(runtime.Object)
	if err := c.selecting(list).Do(ctx).Into(out); err != nil {
		return nil, err
	}
	err = meta.EachListItem(out, func(item runtime.Object) error {
		kvps = append(kvps, c.pair(item))
		return nil
	})
	return kvps, err
}

func (c *customResourceClient) Watch(ctx context.Context, list model.ListInterface) (watch.Interface, error) {
	return c.selecting(list).Param("watch", "true").Watch(ctx)
}

func (c *customResourceClient) request(verb, namespace string) *rest.Request {
	return c.restClient.Verb(verb).AbsPath("/apis", string(c.apiGroup)).NamespaceIfScoped(namespace, c.namespaced).Resource(c.resource)
}

func (c *customResourceClient) named(verb string, key model.Key) *rest.Request {
	k := key.(model.ResourceKey)
	return c.request(verb, k.Namespace).Name(k.Name)
}

func (c *customResourceClient) selecting(list model.ListInterface) *rest.Request {
	l := list.(model.ResourceListOptions)
	req := c.request("GET", l.Namespace)
	if l.Name != "" {
		req.Param("fieldSelector", "metadata.name="+l.Name)
	}
	return req
}

func (c *customResourceClient) send(ctx context.Context, req *rest.Request) (*model.KVPair, error) {
	out := reflect.New(c.k8sResourceType).Interface().(runtime.Object)
	if err := req.Do(ctx).Into(out); err != nil {
		return nil, err
	}
	return c.pair(out), nil
}

func (c *customResourceClient) pair(obj runtime.Object) *model.KVPair {
	m := obj.(metav1.Object)
	return &model.KVPair{Key: model.ResourceKey{Kind: c.kind, Namespace: m.GetNamespace(), Name: m.GetName()}, Value: obj}
}
