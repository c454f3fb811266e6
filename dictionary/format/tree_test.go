package format

import (
	"strings"
	"testing"
)

func TestJSON(t *testing.T) {
	checkReads(t, "a.json", []readCase{
		{"repeated keys and lists", "{\"AC\": \"mains\",\n\"AC\": [\"air con\",\n\"acre\"], \"X\": null}", "1 AC=mains | 2 AC=air con | 3 AC=acre | 3 X="},
		{"escapes", `{"\u00c5": "a \"ring\" \\"}`, `1 Å=a "ring" \`},
		{"keys that look like headings", `{"abbr": "abbreviation", "def": "definition", "term": "terminal"}`, "1 abbr=abbreviation | 2 def=definition | 3 term=terminal"},
		{"long form first", `{"alternating current": "AC", "direct current": "DC"}`, "1 AC=alternating current | 2 DC=direct current"},
		{"wrapped records", `{"title": "Ours", "description": "All", "meta": {"by": "me"}, "acronyms": [{"term": "b4", "meaning": "before"}]}`, "1 b4=before"},
		{"unknown wrapper", `{"stuff": [{"term": "b4", "meaning": "before"}], "build": 7}`, "1 b4=before | 2! build=7"},
		{"wrapped mapping", `{"slang": {"b4": "before"}}`, "1 b4=before"},
		{"groups", `{"IT": {"RAM": "memory"}, "law": {"QC": "counsel"}}`, "1 RAM=memory | 2 QC=counsel"},
		{"sections", `{"A": [{"term": "AC", "definition": "alternating current"}], "B": {"b4": "before"}}`, "1 AC=alternating current | 2 b4=before"},
		{"entry named like a heading", `{"IT": {"LF": "line feed", "CR": "carriage return"}}`, "1 LF=line feed | 2 CR=carriage return"},
		{"list of groups", `[{"name": "Power", "description": "d", "terms": [{"short": "AC", "long": "mains"}]}]`, "1 AC=mains"},
		{"one-pair mappings", `[{"AC": "mains"}, {"b4": ["before"]}]`, "1 AC=mains | 2 b4=before"},
		{"lists", `[["Term", "Meaning"], ["AC", "mains"]]`, "1 AC=mains"},
		{"strings", `["AC - mains", "DC"]`, "1 AC=mains | 2 DC="},
		{"fields under the key", `{"AC": {"name": "alternating current", "description": "d", "tags": ["a", "b"]}}`, "1 AC=alternating current domains:a+b notes:d"},
		{"senses under the key", `{"AC": [{"full": "mains", "freq": 2}, {"full": "acre"}]}`, "1 AC=mains popularity:2 | 2 AC=acre"},
		{"records under ids", `{"1": {"term": "AC", "definition": "alternating current"}}`, "1 AC=alternating current [key]1"},
		{"record with several meanings", `[{"acronym": "AC", "meanings": ["mains", {"text": "acre", "note": "n"}], "lang": "en"}]`, "1 AC=mains language:en | 2 AC=acre language:en notes:n"},
		{"nested unknown field", `[{"term": "AC", "meaning": "mains", "see": {"a": [1, 2]}}]`, "1 AC=mains [see]a: 1; 2"},
		{"unknown keys", `[{"x": "alternating current", "y": "AC"}, {"x": "direct current", "y": "DC"}]`, "1 AC=alternating current | 2 DC=direct current"},
		{"missing key", `[{"acronym": "AC", "meaning": "mains"}, {"acronym": "DC"}]`, "1 AC=mains | 2 DC="},
		{"one record", `{"id": 1, "abbreviation": "AC", "definition": "mains", "extra": {"notes": "x"}, "dictionary": "d"}`, "1 AC=mains [notes]x"},
		{"another program's id", `[{"id": 1, "abbreviation": "AC", "definition": "mains"}]`, "1 AC=mains [id]1"},
	})
}

func TestJSONLines(t *testing.T) {
	checkReads(t, "a.jsonl", []readCase{
		{"broken line", "{\"short\":\"AC\",\"long\":\"mains\"}\n{oops\n\n{\"short\":\"DC\",\"long\":\"cell\"}", "2! {oops= | 1 AC=mains | 4 DC=cell"},
		{"lists", "[\"AC\",\"mains\"]\n[\"DC\",\"cell\"]", "1 AC=mains | 2 DC=cell"},
		{"one array", "[\n{\"AC\":\"mains\"}\n]", "2 AC=mains"},
	})
}

func TestKeyFirstSeenAfterTheSample(t *testing.T) {
	content := strings.Repeat(`{"short":"A","long":"alpha"}`+"\n", sampleRows) + `{"short":"B","long":"beta","notes":"n","x":"y"}`
	rows, layout, err := readAll("a.jsonl", content, Options{})
	if err != nil || compact(rows[sampleRows:]) != "201 B=beta notes:n [x]y" || layout.Columns["notes"] != "notes" {
		t.Errorf("got %s, %+v, %v", compact(rows[sampleRows:]), layout, err)
	}
}

func TestYAML(t *testing.T) {
	checkReads(t, "a.yaml", []readCase{
		{"words that YAML would convert", "NO: nitric oxide\nON: Ontario\nNULL: NULL\n010: ten\nX: ~\n", "1 NO=nitric oxide | 2 ON=Ontario | 3 NULL=NULL | 4 010=ten | 5 X="},
		{"repeated key", "AC: mains\nAC:\n  - acre\n", "1 AC=mains | 3 AC=acre"},
		{"wrapped one-pair mappings", "terms:\n  - AC: mains\n  - DC: >\n      direct\n      current\n", "2 AC=mains | 3 DC=direct current"},
		{"unquoted colon in a meaning", "AC:\n  - alternating current: the mains\n", "2 AC=alternating current: the mains"},
		{"aliases and merges", "- &a {short: AC, long: mains, lang: en}\n- {<<: *a, short: A/C}\n", "1 AC=mains language:en | 2 A/C=mains language:en"},
		{"several documents", "AC: mains\n---\nDC: cell\n", "1 AC=mains | 3 DC=cell"},
	})
}
