package handlers

// The API reference is rendered from the OpenAPI document on the server, so it
// needs no script and no network.

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"github.com/danielgtaylor/huma/v2"
	"github.com/labstack/echo/v4"
)

type referenceSection struct {
	Name       string
	Operations []referenceOperation
}

type referenceOperation struct {
	*huma.Operation
	Role                    any
	Curl                    string
	Parameters, Body, Reply []referenceField
}

type referenceField struct {
	Name, Type, Description string
	Required                bool
}

func (s *server) referencePage(c echo.Context) error {
	var sections []referenceSection
	for _, op := range s.operations {
		if len(sections) == 0 || sections[len(sections)-1].Name != op.Tags[0] {
			sections = append(sections, referenceSection{Name: op.Tags[0]})
		}
		last := &sections[len(sections)-1]
		last.Operations = append(last.Operations, s.describe(op, s.baseURL(c)))
	}
	return s.render(c, "reference", sections)
}

func (s *server) describe(op *huma.Operation, origin string) referenceOperation {
	d := referenceOperation{Operation: op, Role: op.Extensions["x-role"]}
	query := url.Values{}
	for _, p := range op.Parameters {
		d.Parameters = append(d.Parameters, referenceField{p.Name, s.typeName(p.Schema), p.Description, p.Required})
		if len(p.Schema.Examples) > 0 {
			query.Set(p.Name, fmt.Sprint(p.Schema.Examples[0]))
		}
	}
	d.Curl = fmt.Sprintf("'%s%s'", origin, strings.TrimSuffix(strings.ReplaceAll(op.Path, "{id}", "1")+"?"+query.Encode(), "?"))
	if op.Method != http.MethodGet {
		d.Curl = "-X " + op.Method + " " + d.Curl
	}
	if d.Curl = "curl " + d.Curl; len(op.Security) == 1 {
		d.Curl += ` \` + "\n" + `  -H "Authorization: Bearer $LONGFORM_TOKEN"`
	}
	if op.RequestBody != nil {
		data := "--data-binary @glossary.csv"
		if body := op.RequestBody.Content["application/json"]; body != nil {
			d.Body, data = s.fieldsOf(body.Schema, "", 0), fmt.Sprintf("--json '%s'", s.exampleOf(body.Schema))
		}
		d.Curl += ` \` + "\n  " + data
	}
	if body := op.Responses[fmt.Sprint(op.DefaultStatus)].Content["application/json"]; body != nil {
		d.Reply = s.fieldsOf(body.Schema, "", 0)
	}
	return d
}

func (s *server) resolve(schema *huma.Schema) *huma.Schema {
	if len(schema.OneOf) > 0 {
		schema = schema.OneOf[0]
	}
	if schema.Ref != "" {
		return s.api.OpenAPI().Components.Schemas.SchemaFromRef(schema.Ref)
	}
	return schema
}

func (s *server) typeName(schema *huma.Schema) string {
	switch schema = s.resolve(schema); {
	case schema.Items != nil:
		return "array of " + s.typeName(schema.Items)
	case len(schema.Enum) > 0:
		return strings.ReplaceAll(strings.Trim(fmt.Sprint(schema.Enum), "[]"), " ", " | ")
	case schema.Default != nil:
		return fmt.Sprintf("%s = %v", schema.Type, schema.Default)
	}
	return schema.Type
}

// fieldsOf lists an object's fields, and those of the objects directly inside it.
func (s *server) fieldsOf(schema *huma.Schema, prefix string, depth int) (fields []referenceField) {
	schema = s.resolve(schema)
	for _, name := range slices.Sorted(maps.Keys(schema.Properties)) {
		property := schema.Properties[name]
		fields = append(fields, referenceField{prefix + name, s.typeName(property), property.Description, slices.Contains(schema.Required, name)})
		if depth == 0 {
			fields = append(fields, s.fieldsOf(cmp.Or(property.Items, property), name+".", 1)...)
		}
	}
	return fields
}

func (s *server) exampleOf(schema *huma.Schema) []byte {
	example := map[string]any{}
	for name, property := range s.resolve(schema).Properties {
		if len(property.Examples) > 0 {
			example[name] = property.Examples[0]
		}
	}
	encoded, _ := json.Marshal(example) // examples come from JSON
	return encoded
}
