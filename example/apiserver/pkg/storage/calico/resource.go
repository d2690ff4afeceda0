// Package calico adapts clientv3 to the storage interface of the API server.
package calico

import (
	"context"
	"fmt"
	"reflect"

	"k8s.io/apimachinery/pkg/runtime"
	kwatch "k8s.io/apimachinery/pkg/watch"

	"example.com/calico/apiserver/pkg/registry/generic/registry"
	bapi "example.com/calico/libcalico-go/lib/backend/api"
	"example.com/calico/libcalico-go/lib/clientv3"
	"example.com/calico/libcalico-go/lib/options"
	"example.com/calico/libcalico-go/lib/watch"
)

type Options struct {
	RESTOptions registry.RESTOptions
}

// Backend is the datastore to serve. Set it before making any storage.
var Backend bapi.Client

func CreateClientFromConfig() clientv3.Interface {
	return clientv3.New(Backend)
}

type (
	resourceObject     = runtime.Object
	resourceListObject = runtime.Object
	clientOpts         = any
)

// resourceConverter translates between the served ("aapi") types and those of clientv3.
type resourceConverter interface {
	convertToLibcalico(aapiObj runtime.Object) resourceObject
	convertToAAPI(libcalicoObj resourceObject, aapiObj runtime.Object)
	convertToAAPIList(libcalicoList resourceListObject, aapiList runtime.Object)
}

// resourceStore implements registry.Storage for one Kind.
type resourceStore struct {
	client                           clientv3.Interface
	aapiType, aapiListType           reflect.Type
	libCalicoType, libCalicoListType reflect.Type
	isNamespaced                     bool
	create, update                   func(context.Context, clientv3.Interface, resourceObject, clientOpts) (resourceObject, error)
	get, delete                      func(context.Context, clientv3.Interface, string, string, clientOpts) (resourceObject, error)
	list                             func(context.Context, clientv3.Interface, clientOpts) (resourceListObject, error)
	watch                            func(context.Context, clientv3.Interface, clientOpts) (watch.Interface, error)
	resourceName                     string
	converter                        resourceConverter
}

func (s *resourceStore) Create(ctx context.Context, obj runtime.Object) (runtime.Object, error) {
	return s.served(s.create(ctx, s.client, s.converter.convertToLibcalico(obj), options.SetOptions{}))
}

func (s *resourceStore) Update(ctx context.Context, obj runtime.Object) (runtime.Object, error) {
	return s.served(s.update(ctx, s.client, s.converter.convertToLibcalico(obj), options.SetOptions{}))
}

func (s *resourceStore) Get(ctx context.Context, namespace, name string) (runtime.Object, error) {
	return s.served(s.get(ctx, s.client, namespace, name, options.GetOptions{}))
}

func (s *resourceStore) Delete(ctx context.Context, namespace, name string) (runtime.Object, error) {
	return s.served(s.delete(ctx, s.client, namespace, name, options.DeleteOptions{}))
}

func (s *resourceStore) List(ctx context.Context, namespace string) (runtime.Object, error) {
	stored, err := s.list(ctx, s.client, options.ListOptions{Namespace: namespace})
	if err != nil {
		return nil, err
	}
	out := reflect.New(s.aapiListType).Interface().(runtime.Object)
	s.converter.convertToAAPIList(stored, out)
	return out, nil
}

// Watch drops the events that convertToAAPI has no case for.
func (s *resourceStore) Watch(ctx context.Context, namespace string) (watch.Interface, error) {
	w, err := s.watch(ctx, s.client, options.ListOptions{Namespace: namespace})
	if err != nil {
		return nil, err
	}
	return kwatch.Filter(w, func(event kwatch.Event) (kwatch.Event, bool) {
		event.Object = convertToAAPI(event.Object)
		return event, event.Object != nil
	}), nil
}

func (s *resourceStore) served(stored resourceObject, err error) (runtime.Object, error) {
	if err != nil {
		return nil, fmt.Errorf("%s: %w", s.resourceName, err)
	}
	out := reflect.New(s.aapiType).Interface().(runtime.Object)
	s.converter.convertToAAPI(stored, out)
	return out, nil
}
