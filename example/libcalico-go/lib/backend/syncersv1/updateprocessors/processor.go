// Package updateprocessors converts v3 objects to the legacy model.
package updateprocessors

import "example.com/calico/libcalico-go/lib/backend/model"

type processorFunc func(*model.KVPair) *model.KVPair

func (f processorFunc) Process(kvp *model.KVPair) *model.KVPair { return f(kvp) }
