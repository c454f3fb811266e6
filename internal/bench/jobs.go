package main

// A job is a line: a request and its body, or a command. {name} is a variable of the round, and
// "> name" at the end keeps the first id of the reply as one. Every round runs all the lines of a
// list in order, so reads meet caches that a write has just emptied.

const lookups = `
GET /api/v1/lookup?q={short}
GET /api/v1/lookup?q={letter}
GET /api/v1/lookup?q={letters}
GET /api/v1/lookup?q={typed}
GET /api/v1/lookup?q={foreign}
GET /api/v1/lookup?q={contraction}
GET /api/v1/lookup?q=CROWD
GET /api/v1/lookup?q={letters}&offset=9000
GET /api/v1/lookup?q={short}&document=chosen
GET /api/v1/lookup?q={typed}&document=chosen
GET /api/v1/lookup?q={short}&domain=medicine
GET /api/v1/lookup?q={short}&match=exact
GET /api/v1/lookup?q={part}&match=substring&in=definition
GET /api/v1/lookup?q={contraction}&match=subsequence&in=definition
GET /api/v1/candidates?q={contraction}&document=chosen
`

const endpoints = `
GET /healthz
GET /metrics
GET /api/v1/openapi.json
POST /api/v1/entries {"abbreviation": "B{n}", "definition": "{long}", "dictionary": "big"} > entry
GET /api/v1/entries/{entry}
PATCH /api/v1/entries/{entry} {"notes": "{word}"}
PUT /api/v1/entries/{entry}/vote {"value": 1}
PUT /api/v1/entries/{entry}/vote {"value": 0}
GET /api/v1/entries/{entry}/history
GET /api/v1/entries/{entry}/documents
POST /api/v1/entries/{entry}/corrections {"notes": "mended"} > suggestion
GET /api/v1/suggestions
POST /api/v1/suggestions/decisions {"ids": [{suggestion}], "decision": "approve"}
POST /api/v1/suggestions {"abbreviation": "B{n}", "definition": "{word}"} > suggestion
POST /api/v1/suggestions/decisions {"ids": [{suggestion}], "decision": "reject"}
POST /api/v1/examples [{"text": "B{n} {sentence}", "start": 0, "end": 1, "definition": "bench", "dictionary": "big"}]
GET /api/v1/examples > example
DELETE /api/v1/examples/{example}
DELETE /api/v1/entries/{entry}
POST /api/v1/imports?dictionary=big&format=csv I{n},{long} > import
GET /api/v1/imports
GET /api/v1/imports/running
GET /api/v1/imports/{import}/rejected
POST /api/v1/imports/{import}/undo
POST /api/v1/dictionaries {"name": "d{n}"} > dictionary
PATCH /api/v1/dictionaries/{dictionary} {"priority": 1}
POST /api/v1/suggestions/files?dictionary=d{n} F{n},{long} > suggestion
POST /api/v1/suggestions/{suggestion}/import
GET /api/v1/dictionaries
GET /api/v1/export?dictionary=d{n}
GET /api/v1/stats?dictionary=starter-contractions
POST /api/v1/documents {"name": "d{n}", "text": "{page} We run a zebra {word} (Z{letter})."}
POST /api/v1/documents/files?filename=f{n}.md {page}
GET /api/v1/documents?name=d{n} > document
GET /api/v1/documents?offset=9000
GET /api/v1/documents/{document}
GET /api/v1/documents/{document}/expansions
GET /api/v1/tfidf?document=d{n}
GET /api/v1/search?q={word}
GET /api/v1/search?q={usual}
GET /api/v1/search?q="{long}"
GET /api/v1/search?q={usual}&offset=9000
GET /api/v1/mined?offset=3 > mined
GET /api/v1/mined/{mined}
POST /api/v1/mined/{mined}/promote?dictionary=d{n}
POST /api/v1/mined/{mined}/reject
DELETE /api/v1/dictionaries/{dictionary}
DELETE /api/v1/documents/{document}
GET /api/v1/documents?name=f{n}.md > document
POST /api/v1/documents/deletions {"ids": [{document}]}
GET /api/v1/lookup?q={short}
POST /api/v1/lookup {"queries": ["{short}", "{letters}", "{contraction}"]}
GET /api/v1/candidates?q={contraction}
GET /api/v1/browse?letter={letter}&offset=100
GET /api/v1/abbreviate?q={word}
GET /api/v1/usage?q={short}
GET /api/v1/undefined
GET /api/v1/overview
POST /api/v1/extract {"text": "{page}"}
POST /api/v1/extract/files?filename=a.html <p>{page}
POST /api/v1/expand {"text": "{sentence} {short}"}
POST /api/v1/expand {"text": "{page}"}
POST /api/v1/expand/files?filename=a.md {page}
POST /api/v1/check {"text": "{page}"}
POST /api/v1/check/files?filename=a.tex {page}
POST /api/v1/tokens {"name": "t{n}", "role": "reader"} > token
GET /api/v1/tokens
DELETE /api/v1/tokens/{token}
`

// A form's write is the endpoint's, and a redirect, so only those that show a page are here.
const pages = `
POST /api/v1/documents {"name": "p{n}", "text": "{page}"}
GET /api/v1/documents?name=p{n} > document
POST /api/v1/suggestions/files?dictionary=big F{n},{long} > suggestion
GET /api/v1/mined > mined
GET /
GET /?q={short}
GET /results?q={typed}
GET /results?q={letter}
GET /results?q={short}&document=chosen
GET /browse?letter={letter}
GET /abbreviation?q={short}
GET /read
GET /read?document={document}
POST /read text={page}
POST /read/download?as=html text={page}
GET /overview
GET /undefined
GET /entries/new
GET /entries/1
GET /entries/1/edit
GET /dictionaries
GET /import
GET /review
GET /review/{suggestion}
GET /review/{suggestion}/rejected
GET /documents
GET /documents?q={word}
GET /documents/{document}
GET /mined
GET /mined/{mined}
GET /tokens
GET /sign-in
GET /opensearch.xml
GET /reference
POST /api/v1/suggestions/decisions {"ids": [{suggestion}], "decision": "reject"}
DELETE /api/v1/documents/{document}
`

// Each command starts a process, with no server running.
const commands = `
--data starters lookup RCU
lookup {short}
lookup {contraction}
candidates {contraction}
abbreviate {word}
entry add C{n} {word} --dictionary big --json > entry
vote {entry} up
suggest entry C{n} other --json > suggestion
review reject {suggestion}
entry delete {entry}
import page.csv --dictionary d{n}
imports list
export --dictionary d{n}
dictionary delete d{n}
index page.txt
tfidf page.txt
document delete page.txt
search {word}
mined list
undefined
stats --dictionary starter-contractions
extract page.txt
expand page.txt
check page.txt
glossary page.txt
eval labelled.jsonl
train labelled.jsonl --out model
dataset docs/1.txt page.txt --dictionary starter-computing --out set
token list
`

// These read or write everything, and run once.
const wholeFolder = `
export --dictionary big --output out.csv
doctor
backup backup.db
--data restored restore backup.db
`

// Each of these has a folder of its own, with only the starters.
const awkward = `
--data a index huge.txt
--data a search {word}
--data a lookup MS
--data a tfidf huge.txt
--data b extract huge.txt
--data b expand huge.txt
--data b check huge.txt
--data c index tiny.jsonl
--data c lookup MS
--data d index one-line.txt
--data b expand one-line.txt
--data b check one-line.txt
--data e index brackets.txt
--data b extract brackets.txt
--data b expand brackets.txt
--data b check brackets.txt
--data f index foreign.txt
--data b expand foreign.txt
`
