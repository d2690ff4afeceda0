// +groupName=crd.projectcalico.org

// Package v1 wraps each v3 Spec so that controller-gen writes a crd.projectcalico.org/v1 CRD for it.
// No Go code imports it.
package v1
