package site

import (
	"context"
	"errors"
	"fmt"
	"net"
	"os"
	"strconv"
	"syscall"

	"github.com/blackboard-reports/blackboard/site/internal/build"
	"github.com/blackboard-reports/blackboard/site/internal/preview"
)

// An Update is the news of one build in a preview, or of the problems in rendering one of its files.
type Update = preview.Update

// Serve previews the site at path on 127.0.0.1, drafts included, until ctx ends. Port 0 means any
// free one. It rebuilds after each save and updates the open pages, and writes no site.
// Errors in the content don't end it: report is told of them, and of each build, one at a time.
func Serve(ctx context.Context, path string, port int, report func(Update)) error {
	l, err := locate(path)
	if err != nil {
		return err
	}
	listener, err := listen(ctx, port)
	if err != nil {
		return err
	}
	cache := openCache()
	defer cache.Trim()
	return preview.Serve(ctx, listener, preview.Config{
		ContentDir: l.content, TemplatesDir: l.templates, Path: l.path, Placed: l.placed, Report: report,
		Sources: func() (build.Options, error) {
			options, err := l.options("")
			options.Content, options.Drafts, options.Cache = interruptible{ctx, options.Content}, true, cache
			return options, err
		},
	})
}

func listen(ctx context.Context, port int) (net.Listener, error) {
	const windowsAddressInUse = syscall.Errno(10048)
	if port < 0 || port > 65535 {
		return nil, usagef("%d is not a port; give one from 1 to 65535, or 0 for any that is free", port)
	}
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", net.JoinHostPort("127.0.0.1", strconv.Itoa(port)))
	switch {
	case errors.Is(err, syscall.EADDRINUSE) || errors.Is(err, windowsAddressInUse):
		return nil, usagef("port %d is taken, perhaps by another preview; choose another with --port, or --port 0 for any that is free", port)
	case errors.Is(err, os.ErrPermission):
		return nil, usagef("port %d is reserved; choose one above 1023 with --port", port)
	case err != nil:
		return nil, fmt.Errorf("can't serve: %w", err)
	}
	return listener, nil
}
