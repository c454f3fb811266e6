package check

import (
	"net/url"
	"path/filepath"
	"slices"
	"strings"
)

type object = map[string]any

// SARIF returns findings as a SARIF 2.1.0 log, ready to encode.
func SARIF(findings []Finding, version string) any {
	var rules []object
	for _, rule := range Rules() {
		rules = append(rules, object{"id": rule.Name, "shortDescription": object{"text": rule.Summary}})
	}
	results := make([]object, len(findings))
	for i, f := range findings {
		file := url.URL{Path: filepath.ToSlash(f.File)}
		if filepath.IsAbs(f.File) {
			file.Scheme = "file"
		}
		region := object{"startLine": f.Line, "startColumn": f.Column}
		if !strings.Contains(f.Abbreviation, "\n") {
			region["endColumn"] = f.Column + f.End - f.Start
		}
		results[i] = object{
			"ruleId": f.Rule, "ruleIndex": slices.IndexFunc(Rules(), func(r Rule) bool { return r.Name == f.Rule }), "level": "warning",
			// In a message, square brackets would make a link and braces a placeholder.
			"message":   object{"text": strings.NewReplacer("[", `\[`, "]", `\]`, "{", "{{", "}", "}}").Replace(f.Message)},
			"locations": []object{{"physicalLocation": object{"artifactLocation": object{"uri": file.String()}, "region": region}}},
		}
	}
	return object{"$schema": "https://json.schemastore.org/sarif-2.1.0.json", "version": "2.1.0", "runs": []object{{
		"tool": object{"driver": object{"name": "Longform", "version": version, "rules": rules}}, "columnKind": "unicodeCodePoints", "results": results,
	}}}
}
