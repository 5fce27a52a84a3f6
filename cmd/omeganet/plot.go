package main

import (
	"context"
	"errors"
	"fmt"
	"os"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/omeganet/omeganet/cmd/internal/display"
	"github.com/omeganet/omeganet/cmd/internal/limit"
	"github.com/omeganet/omeganet/cmd/internal/picture"
	"github.com/omeganet/omeganet/internal/chart"
)

// plotFlag is where --plot puts the picture of a run: in a file, in the terminal, or, if it is empty, nowhere.
type plotFlag string

const inTerminal plotFlag = "-"

// declare adds the flag, and takes the command's PreRunE to refuse a wrong name before the work.
func (f *plotFlag) declare(a *app, command *cobra.Command, subject string) {
	command.Flags().StringVar((*string)(f), "plot", "", "draw "+subject+" in this .svg or .png `FILE`, or with - in the terminal")
	command.PreRunE = func(*cobra.Command, []string) error {
		switch {
		case *f == inTerminal && a.json:
			return errors.New("--plot - draws for a person, and does not go with --json; name a file")
		case *f == inTerminal || *f == "":
			return nil
		}
		return chart.CheckPath(string(*f))
	}
}

// checkSteps refuses --steps 0, which a picture would take as leave to choose.
func (f plotFlag) checkSteps(command *cobra.Command, steps int) error {
	if f != "" && steps == 0 && command.Flags().Changed("steps") {
		return picture.ErrSteps
	}
	return nil
}

// drawing makes a figure in the time that it is given.
type drawing func(context.Context) (*picture.Figure, error)

// plot delivers a figure. A nil drawing says that the answer had no run to show.
func (a *app) plot(ctx context.Context, to plotFlag, draw drawing) error {
	if to == "" {
		return nil
	} else if draw == nil {
		fmt.Fprintln(os.Stderr, "omeganet: there is no witness, so nothing is drawn")
		return nil
	}
	// The search may have used up its time, and the picture is part of its answer.
	figure, err := limit.Finish(ctx, a.openingLimit(), "drawing", draw)
	if err != nil {
		return err
	}
	if to == inTerminal {
		width, _, err := term.GetSize(int(os.Stdout.Fd()))
		if err != nil {
			width = 80
		}
		a.out.WriteString(figure.Text(width))
		return nil
	}
	if err := figure.Write(string(to)); err != nil {
		return err
	}
	if !a.json {
		a.out.Printf("wrote %s\n", display.Printable(string(to)))
	}
	return nil
}
