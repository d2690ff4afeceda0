// Package daemon starts Felix.
package daemon

import (
	"context"

	"example.com/calico/felix/calc"
	bapi "example.com/calico/libcalico-go/lib/backend/api"
	"example.com/calico/libcalico-go/lib/backend/syncersv1/felixsyncer"
)

// Run feeds the calculation graph from the datastore.
func Run(ctx context.Context, backend bapi.Client) error {
	syncer := felixsyncer.New(backend, calc.NewCalcGraph())
	return syncer.Run(ctx)
}
