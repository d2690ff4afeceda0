// Package registry stands in for k8s.io/apiserver, which is slow to compile.
package registry

import (
	"context"
	"errors"
	"path"

	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"example.com/calico/libcalico-go/lib/watch"
)

// Storage reads and writes the objects of one resource.
type Storage interface {
	Create(ctx context.Context, obj runtime.Object) (runtime.Object, error)
	Update(ctx context.Context, obj runtime.Object) (runtime.Object, error)
	Get(ctx context.Context, namespace, name string) (runtime.Object, error)
	Delete(ctx context.Context, namespace, name string) (runtime.Object, error)
	List(ctx context.Context, namespace string) (runtime.Object, error)
	Watch(ctx context.Context, namespace string) (watch.Interface, error)
}

type DryRunnableStorage struct{ Storage Storage }

type DestroyFunc func()

// Strategy holds the rules that differ from one resource to the next.
type Strategy interface {
	NamespaceScoped() bool
	PrepareForUpdate(ctx context.Context, obj, old runtime.Object)
}

// Store describes one REST endpoint.
type Store struct {
	NewFunc                  func() runtime.Object
	NewListFunc              func() runtime.Object
	KeyRootFunc              func(ctx context.Context) string
	KeyFunc                  func(ctx context.Context, name string) (string, error)
	DefaultQualifiedResource schema.GroupResource
	CreateStrategy           Strategy
	UpdateStrategy           Strategy
	Storage                  DryRunnableStorage
	DestroyFunc              DestroyFunc
}

func (s *Store) New() runtime.Object { return s.NewFunc() }

// RESTOptions locates a resource. Its prefix is the group, a slash and the plural.
type RESTOptions struct{ ResourcePrefix string }

type RESTOptionsGetter interface {
	GetRESTOptions(resource schema.GroupResource, example runtime.Object) (RESTOptions, error)
}

type namespaceKey struct{}

func WithNamespace(ctx context.Context, namespace string) context.Context {
	return context.WithValue(ctx, namespaceKey{}, namespace)
}

// NamespaceKeyRootFunc is the directory of the context's namespace, or of all when it has none.
func NamespaceKeyRootFunc(ctx context.Context, prefix string) string {
	namespace, _ := ctx.Value(namespaceKey{}).(string)
	return path.Join(prefix, namespace)
}

func NamespaceKeyFunc(ctx context.Context, prefix, name string) (string, error) {
	return NoNamespaceKeyFunc(ctx, NamespaceKeyRootFunc(ctx, prefix), name)
}

func NoNamespaceKeyFunc(_ context.Context, prefix, name string) (string, error) {
	if name == "" {
		return "", errors.New("an object needs a name")
	}
	return path.Join(prefix, name), nil
}
