package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"longform/internal/detect"
	"longform/internal/document"
)

type trainReport struct {
	Examples int `json:"examples"`
	// The F1 on the held-out examples of the model that training started from, of a
	// trial model that did not see them, and of that model adapted.
	Before  *float64 `json:"held_out_f1_before,omitempty"`
	Trained *float64 `json:"held_out_f1_trained,omitempty"`
	Adapted *float64 `json:"held_out_f1_adapted,omitempty"`
	Labels  int      `json:"labels_from_adapting,omitempty"`
}

func (p *program) trainCommand() *cobra.Command {
	var out, encoding string
	var unlabelled []string
	cmd := command("train [FILE...]", "Train the detector for your own field", func(ctx context.Context, _ *cobra.Command, paths []string) error {
		if out == "" || len(paths)+len(unlabelled) == 0 {
			return errors.New("give labelled files, --adapt or both, and name the model's file with --out")
		}
		var examples []detect.Example
		for _, path := range paths {
			more, err := p.readExamples(ctx, path, encoding)
			if examples = append(examples, more...); err != nil {
				return err
			}
		}
		texts, err := p.readAllTexts(ctx, unlabelled, encoding)
		if err != nil {
			return err
		} else if len(examples)+len(texts) == 0 {
			return errors.New("the files hold no text to learn from")
		}
		model, report, err := train(ctx, p.detector(), examples, texts)
		if err != nil {
			return err
		}
		return cmp.Or(replaceFile(out, model.Save), p.print(report, report.describe))
	})
	cmd.Long = `Train the detector for your own field, starting from the built-in model or from --model.

A file is JSON Lines of {"text", "abbreviations": [[start, end]], "long_forms": [[start, end]]},
or CoNLL with BIO tags. The report gives the F1 on a fifth of the examples that a trial model did not see.`
	cmd.Example = "  longform train labelled.jsonl --adapt papers/ --out field.model\n  longform serve --model field.model"
	cmd.Flags().StringVar(&out, "out", "", "write the model to this `file`")
	cmd.Flags().StringArrayVar(&unlabelled, "adapt", nil, "also learn from the unlabelled documents at this `path`; repeat it for several")
	cmd.Flags().StringVar(&encoding, "encoding", "", encodingUsage)
	return cmd
}

func train(ctx context.Context, model *detect.Model, examples []detect.Example, texts []string) (_ *detect.Model, report trainReport, err error) {
	heldOut := detect.HeldOut(examples)
	measure := func(m *detect.Model) *float64 {
		if len(heldOut) == 0 {
			return nil
		}
		return new(m.Evaluate(heldOut).Headline().F1)
	}
	report.Examples, report.Before = len(examples), measure(model)
	trial := model
	if len(examples) > 0 {
		if model, trial, err = detect.Train(ctx, model, examples); err != nil {
			return nil, report, err
		}
		report.Trained = measure(trial)
	}
	if len(texts) > 0 && len(heldOut) > 0 {
		if trial, _, err = detect.Adapt(ctx, trial, texts); err != nil {
			return nil, report, err
		}
		report.Adapted = measure(trial)
	}
	if len(texts) > 0 {
		model, report.Labels, err = detect.Adapt(ctx, model, texts)
	}
	return model, report, err
}

func (r trainReport) describe(t *table) {
	t.row("labelled examples", number(r.Examples))
	if r.Labels > 0 {
		t.row("labels made by adapting", number(r.Labels))
	}
	for i, f1 := range []*float64{r.Before, r.Trained, r.Adapted} {
		if f1 != nil {
			t.row("held-out F1 "+[]string{"before", "trained", "adapted"}[i], fmt.Sprintf("%.4f", *f1))
		}
	}
	if r.Before == nil {
		t.row("With fewer than five labelled examples nothing is held out; measure the gain with longform eval.")
	}
}

func (p *program) readExamples(ctx context.Context, path, encoding string) ([]detect.Example, error) {
	source, err := p.readText(ctx, path, encoding)
	var examples []detect.Example
	if err == nil {
		examples, err = detect.ReadExamples(source)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return examples, nil
}

// readAllTexts reports the files that it cannot read, and goes on.
func (p *program) readAllTexts(ctx context.Context, paths []string, encoding string) (all []string, _ error) {
	files, err := p.findFiles(paths)
	if err != nil {
		return nil, err
	}
	failures, err := eachFile(ctx, files, func(file inputFile) ([]document.Text, error) { return p.readDocuments(ctx, file, encoding) },
		func(_ inputFile, texts []document.Text) error {
			for _, t := range texts {
				all = append(all, t.Text)
			}
			return nil
		})
	if failed := p.reportFailures(failures); len(all) == 0 {
		err = cmp.Or(err, failed)
	}
	return all, err
}
