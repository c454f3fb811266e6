package document

// PDFium runs as WebAssembly, with no access to files, so a hostile PDF can
// harm nothing. It gives a page's text in the order in which the file draws it,
// which for typeset papers is one column after the other.

import (
	"context"
	"errors"
	"io"
	"strings"
	"sync"
	"time"

	"github.com/klippa-app/go-pdfium"
	pdfiumErrors "github.com/klippa-app/go-pdfium/errors"
	"github.com/klippa-app/go-pdfium/requests"
	"github.com/klippa-app/go-pdfium/webassembly"
	"github.com/tetratelabs/wazero"
	"github.com/tetratelabs/wazero/api"
	"github.com/tetratelabs/wazero/experimental"

	"longform/internal/contraction"
	"longform/internal/fault"
)

const (
	lineEndHyphen  = "\x02"
	pdfTimeout     = 2 * time.Minute
	pdfMemoryPages = 16384 // of 64 KiB
	// lettersOnAPage is the least that a PDF with text averages. A scan may still have page numbers.
	lettersOnAPage = 8
)

// Compiling PDFium takes a second or two, so it waits for the first PDF.
var pdfiumPool = sync.OnceValues(func() (pdfium.Pool, error) {
	return webassembly.Init(webassembly.Config{
		MaxIdle: 1, MaxTotal: 4, FSConfig: wazero.NewFSConfig(), Stdout: io.Discard, Stderr: io.Discard,
		RuntimeConfig: wazero.NewRuntimeConfig().WithCoreFeatures(api.CoreFeaturesV2 | experimental.CoreFeaturesExceptionHandling).
			WithCloseOnContextDone(true).WithMemoryLimitPages(pdfMemoryPages),
	})
})

func readPDF(ctx context.Context, content []byte) (string, error) {
	pool, err := pdfiumPool()
	if err != nil {
		return "", err
	}
	ctx, cancel := context.WithTimeout(ctx, pdfTimeout)
	defer cancel()
	reader, err := pool.GetInstanceWithContext(ctx)
	if err != nil {
		return "", err
	}
	spare := context.AfterFunc(ctx, func() { _ = reader.Kill() }) // the call under way then fails
	s, pages, err := readPages(reader, content)
	if spare() {
		err = errors.Join(err, reader.Close())
	}
	switch {
	case errors.Is(ctx.Err(), context.DeadlineExceeded):
		return "", fault.New(fault.TooLarge, "the PDF took more than %v to read", pdfTimeout)
	case errors.Is(err, pdfiumErrors.ErrPassword):
		return "", fault.New(fault.Invalid, "the PDF has a password: save a copy without one")
	case err != nil:
		return "", fault.New(fault.Invalid, "the PDF is damaged, or is no PDF: %v", err)
	case len(strings.Join(strings.Fields(s), "")) < lettersOnAPage*max(pages, 1):
		return "", fault.New(fault.Invalid, "the PDF has no text, so it is probably scanned: run it through OCR first")
	}
	return s, nil
}

func readPages(reader pdfium.Pdfium, content []byte) (_ string, pages int, _ error) {
	opened, err := reader.OpenDocument(&requests.OpenDocument{File: &content})
	if err != nil {
		return "", 0, err
	}
	count, err := reader.FPDF_GetPageCount(&requests.FPDF_GetPageCount{Document: opened.Document})
	if err != nil {
		return "", 0, err
	}
	// PDFium marks a hyphen that ends a line. Ligatures would hide letters from a search.
	tidy := strings.NewReplacer("\r\n", "\n", "\ufffe", lineEndHyphen, "\x00", "", "ﬀ", "ff", "ﬁ", "fi", "ﬂ", "fl", "ﬃ", "ffi", "ﬄ", "ffl")
	var all strings.Builder
	for i := range count.PageCount {
		page, err := reader.GetPageText(&requests.GetPageText{Page: requests.Page{ByIndex: &requests.PageByIndex{Document: opened.Document, Index: i}}})
		if err != nil {
			return "", 0, err
		}
		pieces := strings.Split(tidy.Replace(page.Text), lineEndHyphen)
		for j := range pieces[1:] {
			if contraction.HasOwnHyphen(pieces[j], pieces[j+1]) {
				pieces[j] += "-"
			}
		}
		all.WriteString(strings.Join(pieces, "") + line)
	}
	return all.String(), count.PageCount, nil
}
