// +k8s:deepcopy-gen=package,register
// +k8s:openapi-gen=true
// +k8s:openapi-model-package=com.example.api.pkg.apis.projectcalico.v3
// +groupName=projectcalico.org

// Package v3 declares the Kinds of projectcalico.org/v3.
package v3
