// A worker for an engine in Go. This file has the protocol, and wazero.go asks the engine.
//
//	go mod init my-worker && go mod tidy && go build
package main

import (
	"bufio"
	"fmt"
	"io"
	"log"
	"os"
	"strings"
)

func main() {
	input := bufio.NewReader(os.Stdin)
	for {
		var length int
		if _, err := fmt.Fscanf(input, "%d\n", &length); err != nil {
			return
		}
		module := make([]byte, length+1)
		if _, err := io.ReadFull(input, module); err != nil {
			log.Fatal(err)
		}
		// An answer is one line. Do not recover from a panic: wasm-verdict reads its report.
		fmt.Println(strings.Join(strings.Fields(answer(module[:length])), " "))
	}
}
