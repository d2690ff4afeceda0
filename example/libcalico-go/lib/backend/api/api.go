// Package api holds the interfaces of the backend.
package api

import (
	"context"

	"example.com/calico/libcalico-go/lib/backend/model"
	"example.com/calico/libcalico-go/lib/watch"
)

// Client reads and writes a datastore.
type Client interface {
	Create(ctx context.Context, kvp *model.KVPair) (*model.KVPair, error)
	Update(ctx context.Context, kvp *model.KVPair) (*model.KVPair, error)
	UpdateStatus(ctx context.Context, kvp *model.KVPair) (*model.KVPair, error)
	Delete(ctx context.Context, key model.Key) (*model.KVPair, error)
	Get(ctx context.Context, key model.Key) (*model.KVPair, error)
	List(ctx context.Context, list model.ListInterface) ([]*model.KVPair, error)
	Watch(ctx context.Context, list model.ListInterface) (watch.Interface, error)
}

// BackendAccessor is a typed client that exposes the Client beneath it.
type BackendAccessor interface {
	Backend() Client
}

// Update is one change seen by a Syncer.
type Update struct {
	model.KVPair
}

// Syncer sends changes to its callbacks until the context ends or a watch does.
type Syncer interface {
	Run(ctx context.Context) error
}

// SyncerCallbacks receives a Syncer's changes, one call at a time.
type SyncerCallbacks interface {
	OnUpdates(updates []Update)
}
