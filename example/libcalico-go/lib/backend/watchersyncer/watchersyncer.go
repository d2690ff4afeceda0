// Package watchersyncer merges watches on several Kinds into one stream of updates.
package watchersyncer

import (
	"context"
	"fmt"
	"sync"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	kwatch "k8s.io/apimachinery/pkg/watch"

	bapi "example.com/calico/libcalico-go/lib/backend/api"
	"example.com/calico/libcalico-go/lib/backend/model"
)

// ResourceType is one thing to watch. Without an UpdateProcessor its objects pass through under a ResourceKey.
type ResourceType struct {
	ListInterface   model.ListInterface
	UpdateProcessor SyncerUpdateProcessor
}

// SyncerUpdateProcessor rewrites a pair before the callbacks see it.
type SyncerUpdateProcessor interface {
	Process(kvp *model.KVPair) *model.KVPair
}

// New returns a Syncer for the given types.
func New(client bapi.Client, resourceTypes []ResourceType, callbacks bapi.SyncerCallbacks) bapi.Syncer {
	return &watcherSyncer{client: client, types: resourceTypes, callbacks: callbacks}
}

type watcherSyncer struct {
	client    bapi.Client
	types     []ResourceType
	callbacks bapi.SyncerCallbacks
	mu        sync.Mutex
}

func (s *watcherSyncer) Run(ctx context.Context) error {
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	for _, t := range s.types {
		go func() { stop(s.follow(ctx, t)) }()
	}
	<-ctx.Done()
	return context.Cause(ctx)
}

func (s *watcherSyncer) follow(ctx context.Context, t ResourceType) error {
	w, err := s.client.Watch(ctx, t.ListInterface)
	if err != nil {
		return err
	}
	defer w.Stop()
	kind := t.ListInterface.(model.ResourceListOptions).Kind
	for event := range w.ResultChan() {
		obj, ok := event.Object.(metav1.Object)
		if !ok {
			break
		}
		kvp := &model.KVPair{Key: model.ResourceKey{Kind: kind, Namespace: obj.GetNamespace(), Name: obj.GetName()}}
		if event.Type != kwatch.Deleted {
			kvp.Value = obj
		}
		if t.UpdateProcessor != nil {
			kvp = t.UpdateProcessor.Process(kvp)
		}
		s.mu.Lock()
		s.callbacks.OnUpdates([]bapi.Update{{KVPair: *kvp}})
		s.mu.Unlock()
	}
	return fmt.Errorf("the watch on %s ended", kind)
}
