package handlers

import (
	"context"
	"net/http"

	"longform/dictionary"
	"longform/index"
	"longform/internal/access"
	"longform/internal/detect"
	"longform/internal/document"
	"longform/internal/paging"
)

// Passage is a text to read.
type Passage struct {
	Text     string      `json:"text" example:"Readers never block under read-copy update (RCU)."`
	Declared [][2]string `json:"declared,omitempty" doc:"Short and long forms known already, where the text has them as: short (long)."`
}

// FileExtraction is what one document of a file holds.
type FileExtraction struct {
	File string `json:"file"`
	Text string `json:"text,omitempty" doc:"The file's text, which the offsets refer to."`
	detect.Extraction
}

// DocumentFile is the query parameters and the body of a request that sends a document's file.
type DocumentFile struct {
	Filename string `query:"filename" required:"true" example:"paper.pdf" doc:"Its extension tells the format."`
	Encoding string `query:"encoding" doc:"For text that is not UTF-8, such as windows-1252."`
	Upload
}

func (f *DocumentFile) texts(ctx context.Context, limit int64) ([]document.Text, error) {
	content, err := f.read(limit)
	if err != nil {
		return nil, err
	}
	return document.Read(ctx, f.Filename, content, f.Encoding)
}

// sources is texts with Markdown as it was written. An editor may send a file as large as a document's.
func (f *DocumentFile) sources(ctx context.Context) ([]document.Text, error) {
	limit := int64(maxText)
	if callerOf(ctx).Role >= access.Editor {
		limit = maxDocuments
	}
	content, err := f.read(limit)
	if err != nil {
		return nil, err
	}
	return document.ReadSource(ctx, f.Filename, content, f.Encoding)
}

// MinedDetail is a mined sense with the sentences that define it.
type MinedDetail struct {
	index.MinedSense
	Evidence []index.Evidence `json:"evidence" doc:"One from each of the first 50 documents."`
}

func (s *server) addExtractAPI() {
	const tag = "Extraction"
	answer(s, tag, endpoint{route: "POST /extract", role: access.Visitor, summary: "Find the abbreviations and definitions in a text", bodyLimit: maxText},
		func(_ context.Context, in *struct{ Body Passage }) (detect.Extraction, error) {
			return s.Detector().Extract(in.Body.Text, in.Body.Declared...), nil
		})

	answer(s, tag, takingFile(endpoint{route: "POST /extract/files", role: access.Reader, summary: "Find the abbreviations and definitions in the file in the body"}),
		func(ctx context.Context, in *DocumentFile) (paging.List[FileExtraction], error) {
			texts, err := in.texts(ctx, maxText)
			all := paging.List[FileExtraction]{Total: len(texts), Results: make([]FileExtraction, len(texts))}
			for i, t := range texts {
				all.Results[i] = FileExtraction{t.NameIn(in.Filename), t.Text, s.Detector().Extract(t.Text, t.Declared...)}
			}
			return all, err
		})

	answer(s, tag, endpoint{route: "GET /mined", role: access.Reader, summary: "List the senses that documents define, the commonest first"},
		func(_ context.Context, in *paging.Window) (paging.List[index.MinedSense], error) {
			return s.Corpus.MinedSenses(*in)
		})

	answer(s, tag, endpoint{route: "GET /mined/{id}", role: access.Reader, summary: "Get a mined sense with its evidence"},
		func(ctx context.Context, in *byID) (MinedDetail, error) { return s.minedDetail(ctx, in.ID) })

	answer(s, tag, endpoint{route: "POST /mined/{id}/promote", role: access.Editor, status: http.StatusCreated, summary: "Copy a mined sense into a dictionary"},
		func(ctx context.Context, in *struct {
			ID         int64  `path:"id"`
			Dictionary string `query:"dictionary" example:"team" doc:"Created if need be. By default, the one named default."`
		}) (dictionary.Entry, error) {
			return s.promote(ctx, in.ID, in.Dictionary)
		})

	perform(s, tag, endpoint{route: "POST /mined/{id}/reject", role: access.Editor, summary: "Keep a mined sense out for good"},
		func(ctx context.Context, in *byID) error { return s.Corpus.Reject(ctx, callerOf(ctx).Name, in.ID) })
}

func (s *server) minedDetail(ctx context.Context, id int64) (d MinedDetail, err error) {
	if d.MinedSense, err = s.Corpus.MinedSense(id); err == nil {
		d.Evidence, err = s.Corpus.Evidence(ctx, id, rowsOnPage)
	}
	return d, err
}

// promote copies no sentence and no document's name, since a dictionary may be public.
func (s *server) promote(ctx context.Context, id int64, into string) (dictionary.Entry, error) {
	sense, err := s.Corpus.MinedSense(id)
	if err != nil {
		return dictionary.Entry{}, err
	}
	entry, _, err := s.Dictionaries.Add(ctx, authorOf(ctx), into, dictionary.Fields{Abbreviation: sense.Abbreviation, Definition: sense.Definition})
	return entry, err
}
