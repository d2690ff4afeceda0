// Package config holds the settings of Felix.
package config

// Config has a parameter for each field of the Spec that it is set from.
type Config struct {
	Selector string  `config:"string;"`
	Action   string  `config:"oneof(Forward,Bypass,Drop);Forward;non-zero"`
	Via      string  `config:"hostname;"`
	Ports    []int32 `config:"portrange-list;"`

	// StateDirectory can be set only on the node, so it needs no field.
	StateDirectory string `config:"file;/var/lib/relay;local"`
}
