// Package jsvm runs a JavaScript library inside the build, without Node.
package jsvm

import (
	"errors"
	"fmt"
	"runtime"
	"sync"
	"time"

	"github.com/dop251/goja"
)

const maxCallDepth = 2000

// A Pool calls one script on several goroutines. Nothing starts until the first call,
// and there is at most one virtual machine for each core.
type Pool struct {
	program func() (*goja.Program, error)
	timeout time.Duration
	permits chan struct{}

	mu   sync.Mutex
	idle []*machine
}

type machine struct {
	vm   *goja.Runtime
	call goja.Callable
}

// NewPool takes a script that sets the global `call` to a function from a string to a string.
func NewPool(name string, timeout time.Duration, script func() (string, error)) *Pool {
	return &Pool{timeout: timeout, permits: make(chan struct{}, runtime.GOMAXPROCS(0)), program: sync.OnceValues(func() (*goja.Program, error) {
		code, err := script()
		if err != nil {
			return nil, err
		}
		return goja.Compile(name, code, false)
	})}
}

// Call runs the script's function.
func (p *Pool) Call(argument string) (string, error) {
	p.permits <- struct{}{}
	defer func() { <-p.permits }()
	m, err := p.take()
	if err != nil {
		return "", err
	}
	timer := time.AfterFunc(p.timeout, func() { m.vm.Interrupt(nil) })
	result, err := m.call(goja.Undefined(), m.vm.ToValue(argument))
	// A machine that threw or was interrupted may be in any state, so it isn't used again.
	switch inTime := timer.Stop(); {
	case !inTime:
		return "", fmt.Errorf("it takes longer than the limit of %v", p.timeout)
	case err != nil:
		if _, tooDeep := errors.AsType[*goja.StackOverflowError](err); tooDeep {
			err = errors.New("it is nested too deeply")
		}
		return "", err
	}
	text := result.String()
	p.mu.Lock()
	defer p.mu.Unlock()
	p.idle = append(p.idle, m)
	return text, nil
}

func (p *Pool) take() (*machine, error) {
	p.mu.Lock()
	if n := len(p.idle); n > 0 {
		m := p.idle[n-1]
		p.idle = p.idle[:n-1]
		p.mu.Unlock()
		return m, nil
	}
	p.mu.Unlock()
	program, err := p.program()
	if err != nil {
		return nil, err
	}
	m := &machine{vm: goja.New()}
	m.vm.SetMaxCallStackSize(maxCallDepth)
	if _, err := m.vm.RunProgram(program); err != nil {
		return nil, err
	}
	var ok bool
	if m.call, ok = goja.AssertFunction(m.vm.Get("call")); !ok {
		return nil, errors.New("the script has no function named call")
	}
	return m, nil
}
