package display

import "fmt"

// Fields are labels with their values, in order.
type Fields [][2]string

// Add appends a field.
func (f *Fields) Add(label, format string, args ...any) {
	*f = append(*f, [2]string{label, fmt.Sprintf(format, args...)})
}

// AddOptional is Add, unless the value is empty.
func (f *Fields) AddOptional(label, value string) {
	if value != "" {
		f.Add(label, "%s", value)
	}
}

// Print prints a line for each field.
func (f Fields) Print(out *Printer) {
	for _, field := range f {
		out.Field(field[0], "%s", field[1])
	}
}
