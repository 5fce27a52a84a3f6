package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"github.com/omeganet/omeganet"
	"github.com/omeganet/omeganet/cmd/internal/display"
	"github.com/omeganet/omeganet/cmd/internal/limit"
	"github.com/omeganet/omeganet/cmd/internal/program"
	"github.com/omeganet/omeganet/cmd/internal/report"
	"github.com/omeganet/omeganet/internal/textfile"
	"github.com/omeganet/omeganet/nets"
	"github.com/omeganet/omeganet/nets/rnn"
)

type importOptions struct {
	// files has only names until it is read.
	files                                   rnn.Files
	biases                                  []string
	activation, firesAt, meaningful, output string
	weightBits, precision                   *int // nil if not asked for
}

// oneFile is a flag that refuses a second file, which would silently take the place of the first.
type oneFile struct{ *rnn.File }

func (f oneFile) String() string { return f.Name }
func (f oneFile) Type() string   { return "FILE" }

func (f oneFile) Set(path string) error {
	if path == "" {
		return errors.New("the name of the file is empty")
	}
	if f.Name != "" {
		return errors.New("only --bias may be given twice; a network is imported from one layer")
	}
	f.Name = path
	return nil
}

func (a *app) importCommand() *cobra.Command {
	var options importOptions
	var weightBits, precision int
	command := &cobra.Command{
		Use:   "import --activation clamp|hardtanh|step --recurrent FILE --readout FILE",
		Short: "Make a network from weights saved by NumPy, PyTorch, Keras or a spreadsheet",
		Long: `Make a network from matrices saved as text, as by numpy.savetxt. It computes exactly

  h = activation(W h + U u + b)       on each letter u
  y = 1 if R h + c >= T, else 0

where clamp keeps h in [0, 1], hardtanh in [-1, 1], and step is 1 from 0 upward.
Rows are targets, as in PyTorch. The y of letter t is the network's output at step t+2.`,
		Example: "  omeganet import --activation hardtanh --recurrent w_hh.txt --input w_ih.txt \\\n" +
			"    --bias b_ih.txt --bias b_hh.txt --readout w_out.txt --meaningful 'Inf(y)' -o net.yaml",
		Args: program.Arguments(0, 0),
		RunE: func(command *cobra.Command, _ []string) error {
			options.weightBits = ifGiven(command, "weight-bits", weightBits)
			options.precision = ifGiven(command, "precision", precision)
			if min(weightBits, precision) < 0 || max(weightBits, precision) > nets.MaxPrecision {
				return fmt.Errorf("each of --precision and --weight-bits takes from 0 to %d bits", nets.MaxPrecision)
			}
			result, err := limit.Finish(command.Context(), a.timeout, "importing", options.run)
			if err != nil {
				return err
			}
			return a.deliver(result, options.output)
		},
	}
	flags, files := command.Flags(), &options.files
	flags.SortFlags = false
	flags.StringVar(&options.activation, "activation", "", "the `NAME` of the activation: clamp, hardtanh or step")
	flags.Var(oneFile{&files.Recurrent}, "recurrent", "W, with a row and a column for each cell")
	flags.Var(oneFile{&files.Input}, "input", "U, with a row for each cell and a column for each input")
	flags.StringArrayVar(&options.biases, "bias", nil, "b, a `FILE` with a number for each cell; several are added up")
	flags.Var(oneFile{&files.Readout}, "readout", "R, with a row for each output and a column for each cell")
	flags.Var(oneFile{&files.ReadoutBias}, "readout-bias", "c, with a number for each output")
	flags.StringVar(&options.firesAt, "fires-at", "0", "an output is 1 if its readout is at least `T`")
	flags.Var(oneFile{&files.Initial}, "initial", "the first h, if it is not 0")
	flags.BoolVar(&files.Transposed, "transposed", false, "the rows of W, U and R are sources, as in Keras")
	flags.StringSliceVar(&files.InputNames, "input-names", nil, "the inputs' `NAMES`, such as a,b (default the file's labels, or u, or u0,u1,...)")
	flags.StringSliceVar(&files.OutputNames, "output-names", nil, "the outputs' `NAMES` (default the file's labels, or y, or y0,y1,...)")
	flags.StringVar(&options.meaningful, "meaningful", "", "give the network a language by this `FORMULA`, such as 'Inf(y)'")
	flags.IntVar(&weightBits, "weight-bits", 0, "first round W, U, R, b and c to multiples of 2^-`K`")
	flags.IntVar(&precision, "precision", 0, "round the cells to `P` bits after each step; for hardtanh the sign is one of them")
	flags.StringVar(&files.Decimal, "decimal", "", "the files' decimal `MARK`, point or comma, where that is ambiguous")
	flags.StringVarP(&options.output, "output", "o", "", "write to this `FILE` and not to standard output")
	for _, name := range []string{"activation", "recurrent", "readout"} {
		_ = command.MarkFlagRequired(name) // the flag exists
	}
	return command
}

func (o *importOptions) run(ctx context.Context) (written writtenReport, err error) {
	activation, err := rnn.ParseActivation(o.activation)
	if err != nil {
		return written, err
	}
	firesAt, err := nets.ParseNumber(o.firesAt)
	if err != nil {
		return written, fmt.Errorf("--fires-at takes one number, such as 0.5 or 1/2: %w", err)
	}
	files, err := o.readFiles()
	if err != nil {
		return written, err
	}
	layer, caution, err := files.Read(ctx)
	if err != nil {
		return written, err
	}
	layer.Activation, layer.FiresAt, layer.Meaningful = activation, firesAt, o.meaningful
	if o.weightBits != nil {
		layer = layer.WithWeightBits(*o.weightBits)
	}
	network, err := layer.Network(ctx)
	if err != nil {
		return written, err
	}
	model := &omeganet.Network{Net: network}
	if o.precision != nil {
		if model, err = model.Rounded(*o.precision); err != nil {
			return written, err
		}
	}
	text := "# The readout of letter t is the output at step t+2.\n"
	if activation == rnn.Hardtanh {
		text += "# A sigmoid cell holds x = (h + 1)/2, where h is the hardtanh cell.\n"
	}
	text += model.String()
	if len(text) > textfile.MaxSize {
		return written, fmt.Errorf("the network's file would pass the limit of %d MiB; save the weights with fewer digits, or give --weight-bits", textfile.MaxSize>>20)
	}
	if caution != "" {
		fmt.Fprintln(os.Stderr, "omeganet: note:", display.Printable(caution))
	}
	summary := fmt.Sprintf("%s (inputs: %s; outputs: %s)", report.Size(model), display.Listed(network.Inputs), display.Listed(network.OutputNames()))
	return writtenReport{Kind: "network", Summary: summary, Text: text}, nil
}

func (o *importOptions) readFiles() (files rnn.Files, err error) {
	files = o.files
	files.Biases = make([]rnn.File, len(o.biases))
	all := []*rnn.File{&files.Recurrent, &files.Input, &files.Readout, &files.ReadoutBias, &files.Initial}
	for i, path := range o.biases {
		if err := (oneFile{&files.Biases[i]}).Set(path); err != nil {
			return files, fmt.Errorf("--bias: %w", err)
		}
		all = append(all, &files.Biases[i])
	}
	for _, file := range all {
		if file.Name == "" {
			continue
		}
		if file.Text, err = textfile.Read(file.Name); errors.Is(err, textfile.ErrFormat) {
			return files, fmt.Errorf("%w; load it in Python and write each array with numpy.savetxt", err)
		} else if err != nil {
			return files, err
		}
		file.Name = textfile.Name(file.Name)
	}
	for _, names := range [][]string{files.InputNames, files.OutputNames} {
		for i := range names {
			names[i] = strings.TrimSpace(names[i])
		}
	}
	return files, nil
}
