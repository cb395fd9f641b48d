{{/* Where the console stores a zone's kubeconfigs. */}}
{{- define "kubeconfigSecrets" -}}
[site-recovery-cluster1-kubeconfig, site-recovery-cluster2-kubeconfig]
{{- end }}

{{/* The console's address, if the values tell it. A Route's is known only in the cluster. */}}
{{- define "consoleUrl" -}}
{{- $ingress := .Values.console.ingress | default dict }}
{{- if .Values.console.url }}
{{- .Values.console.url }}
{{- else if $ingress.enabled }}
{{- required "Set console.ingress.host to the console's host name." $ingress.host | print "https://" }}
{{- end }}
{{- end }}

{{/* The values of an older release, which `--reuse-values` keeps, may have no `signIn`. */}}
{{- define "signInMethod" -}}
{{ (.Values.console.signIn).method | default "token" }}
{{- end }}
