package main

import (
	"context"
	"errors"
	"fmt"
	"net/url"

	"github.com/spf13/cobra"

	"longform/handlers"
	"longform/internal/detect"
	"longform/internal/expand"
)

func (p *program) evalCommand() *cobra.Command {
	var encoding string
	cmd := command("eval FILE...", "Measure the detector or expansion on labelled files", func(ctx context.Context, cmd *cobra.Command, paths []string) error {
		for _, path := range paths {
			source, err := p.readText(ctx, path, encoding)
			if err == nil {
				err = p.evaluate(ctx, path, source, queryOf(cmd))
			}
			if err != nil {
				return fmt.Errorf("%s: %w", path, err)
			}
		}
		return nil
	})
	cmd.Long = `Measure on labelled JSON Lines. The records say what is measured:

  {"text", "start", "end", "definition"}    expansion: accuracy, and how sure answers fare
  {"text", "expanded"}                      the same for every word, and the word error
  what train reads, or {"text", "pairs"}    the detector: precision, recall and F1 of exact spans

"overall" is the F1 of the mean precision and the mean recall, as in SDU@AAAI-22.`
	cmd.Example = "  longform eval uses.jsonl --dictionary team\n  longform eval spans.jsonl --model field.model"
	cmd.Flags().StringVar(&encoding, "encoding", "", encodingUsage)
	p.expandFlags(cmd)
	return cmd
}

func (p *program) evaluate(ctx context.Context, path, source string, options url.Values) error {
	if labelled, err := expand.ReadLabelled(source); err != nil {
		return err
	} else if labelled != nil {
		return p.evaluateExpansion(ctx, path, labelled, options)
	}
	examples, err := detect.ReadExamples(source)
	if err != nil {
		return err
	} else if len(examples) == 0 {
		return errors.New("it holds no labelled text")
	}
	result := struct {
		File string `json:"file"`
		detect.Evaluation
	}{path, p.detector().Evaluate(examples)}
	return p.print(result, func(t *table) { describeEvaluation(t, path, result.Evaluation) })
}

func (p *program) evaluateExpansion(ctx context.Context, path string, labelled []expand.Labelled, options url.Values) error {
	result := struct {
		File string `json:"file"`
		expand.Evaluation
	}{File: path}
	for _, l := range labelled {
		reply, err := call[expand.Expanded](ctx, p, request{route: "POST /expand", body: handlers.Question{
			Passage: handlers.Passage{Text: l.Text}, Spans: l.Spans(), ExpandOptions: handlers.ExpandOptions{
				Dictionary: options.Get("dictionary"), Domain: options.Get("domain"), NoStarter: p.noStarter, Thorough: options.Get("thorough") == "true", Consult: options.Get("consult") == "true",
			},
		}})
		if err != nil {
			return err
		}
		result.Add(l, reply.Expansions)
	}
	return p.print(result, func(t *table) {
		t.row(path, number(result.Uses)+" uses")
		t.row("  accuracy", fmt.Sprintf("%.4f", result.Accuracy))
		t.row("  share sure", fmt.Sprintf("%.4f", result.SureShare))
		if t.row("  of those, wrong", fmt.Sprintf("%.4f", result.SureWrong)); result.WordError != nil {
			t.row("  word error", fmt.Sprintf("%.4f", *result.WordError))
		}
	})
}

func describeEvaluation(t *table, path string, e detect.Evaluation) {
	t.row(path, "precision", "recall", "F1")
	row := func(name string, m detect.Measure) {
		t.row("  "+name, fmt.Sprintf("%.4f", m.Precision), fmt.Sprintf("%.4f", m.Recall), fmt.Sprintf("%.4f", m.F1))
	}
	if e.Pairs != nil {
		row("pairs", *e.Pairs)
		return
	}
	row("abbreviations", e.Abbreviations)
	row("long forms", e.LongForms)
	row("overall", e.Overall)
}
