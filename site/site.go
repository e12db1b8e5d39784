// Package site turns a folder of essays into a static site.
//
// Most functions take a path, which names a site's folder or one Markdown file. A site's folder
// either holds content/, with templates/ and public/ beside it, or is itself the content, with
// those two inside. One file builds alone, but can use the files of the site around it.
//
// A mistake in the content is a [Problem], and comes with the error [ErrProblems]. A mistake in the
// call is an error that matches [ErrUsage].
package site

import (
	"errors"
	"fmt"
	"slices"

	"github.com/blackboard-reports/blackboard/internal/source"
)

// A Problem is one error or warning, with its place. Its path is as seen from the working directory.
type Problem = source.Problem

var (
	// ErrProblems means that at least one of the problems returned with it is an error.
	ErrProblems = errors.New("the content has errors")
	// ErrUsage is matched by every error that a different argument would mend.
	ErrUsage = errors.New("wrong call")
)

type usageError struct{ error }

func (usageError) Is(target error) bool { return target == ErrUsage }
func (e usageError) Unwrap() error      { return e.error }

func usagef(format string, args ...any) error { return usageError{fmt.Errorf(format, args...)} }

func failure(problems []Problem) error {
	if slices.ContainsFunc(problems, Problem.IsError) {
		return ErrProblems
	}
	return nil
}
