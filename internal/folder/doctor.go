package folder

import "context"

// Checkup is the state of one part of a folder.
type Checkup struct {
	Part    string `json:"part" enum:"database,entries,documents,index"`
	Problem string `json:"problem,omitempty" doc:"What is wrong, and how to mend it. Absent if the part is sound."`
}

// Examine reads everything in the folder, and compares what is derived with the database.
func (f *Folder) Examine(ctx context.Context) ([]Checkup, error) {
	checkups := []Checkup{{Part: "database"}, {Part: "entries"}, {Part: "documents"}, {Part: "index"}}
	for i, check := range []func(context.Context) error{f.db.Check, f.Dictionaries.Check, f.Corpus.CheckTexts, f.Corpus.CheckIndex} {
		if err := check(ctx); err != nil {
			checkups[i].Problem = err.Error()
		}
	}
	return checkups, ctx.Err()
}
