package model

// BeaconKey is the legacy key under which Felix receives a Beacon. Newer Kinds use ResourceKey.
type BeaconKey struct {
	Name string
}

func (k BeaconKey) String() string { return "legacy/" + k.Name }

// Beacon is the value that goes with a BeaconKey.
type Beacon struct {
	Host     string
	Protocol string
}
