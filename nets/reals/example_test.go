package reals_test

import (
	"context"
	"fmt"
	"log"

	"github.com/omeganet/omeganet/nets/reals"
)

func Example() {
	ctx := context.Background()
	root, err := reals.Whole(8).Sqrt(ctx)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(root, "squared is", root.Times(root))

	const bits = 40
	bounds, err := root.Enclose(ctx, bits)
	if err != nil {
		log.Fatal(err)
	}
	low, high := bounds.Rats(bits)
	fmt.Println(low.FloatString(6), high.FloatString(6))
	// Output:
	// 2*sqrt(2) squared is 8
	// 2.828427 2.828427
}
