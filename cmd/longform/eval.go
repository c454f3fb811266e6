package main

import (
	"context"
	"fmt"

	"github.com/spf13/cobra"

	"longform/internal/detect"
)

func (p *program) evalCommand() *cobra.Command {
	var encoding string
	cmd := command("eval FILE...", "Measure the detector on labelled files", func(ctx context.Context, _ *cobra.Command, paths []string) error {
		for _, path := range paths {
			examples, err := p.readExamples(ctx, path, encoding)
			if err != nil {
				return err
			} else if len(examples) == 0 {
				return fmt.Errorf("%s holds no labelled text", path)
			}
			result := struct {
				File string `json:"file"`
				detect.Evaluation
			}{path, p.detector().Evaluate(examples)}
			if err := p.print(result, func(t *table) { describeEvaluation(t, path, result.Evaluation) }); err != nil {
				return err
			}
		}
		return nil
	})
	cmd.Long = `Print the detector's precision, recall and F1 on files that train could read, counting exact spans.
"overall" is the F1 of the mean precision and the mean recall, as in SDU@AAAI-22.
Records of {"text", "pairs": [[abbreviation, long form]]} are scored as pairs.`
	cmd.Example = "  longform eval test.jsonl --model field.model"
	cmd.Flags().StringVar(&encoding, "encoding", "", encodingUsage)
	return cmd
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
