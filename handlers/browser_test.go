package handlers

import (
	"context"
	"fmt"
	"net/http/httptest"
	"os"
	"path/filepath"
	"sync"
	"testing"
	"time"

	"longform/dictionary"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	. "longform/internal/testkit"
)

// A browser is one tab of real Chromium on a site with the starter dictionaries.
type browser struct {
	*site
	ctx context.Context
	url string
}

func newBrowser(t *testing.T) *browser {
	path := Program(t, os.Getenv("CHROMIUM"), "chromium", "chromium-browser", "google-chrome")
	b := &browser{site: newSite(t, dictionary.SeedStarters, Config{Loopback: true})}
	server := httptest.NewServer(b.handler)
	t.Cleanup(server.Close)
	b.url = server.URL

	ctx, cancel := context.WithTimeout(context.Background(), 2*time.Minute)
	ctx, closeBrowser := chromedp.NewExecAllocator(ctx, append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.ExecPath(path), chromedp.Flag("disable-component-update", true), chromedp.Flag("disable-quic", true))...)
	ctx, closeTab := chromedp.NewContext(ctx)
	b.ctx = ctx
	var console sync.WaitGroup
	t.Cleanup(func() { closeTab(); closeBrowser(); cancel(); console.Wait() })
	b.do()
	messages := chromedp.Console(ctx)
	console.Go(func() {
		for message, err := range messages {
			if err == nil && (message.Type == chromedp.ConsoleError || message.Type == chromedp.ConsoleException) {
				t.Errorf("the console: %s", message.Text)
			}
		}
	})
	return b
}

func (b *browser) do(steps ...chromedp.Action[chromedp.Void]) {
	b.t.Helper()
	if err := chromedp.Do(b.ctx, steps...); err != nil {
		b.t.Fatal(err)
	}
}

// load runs steps that lead to another page, and waits for it.
func (b *browser) load(steps ...chromedp.Action[chromedp.Void]) {
	b.t.Helper()
	if _, err := chromedp.RunResponse(b.ctx, steps...); err != nil {
		b.t.Fatal(err)
	}
}

func (b *browser) open(path string) { b.t.Helper(); b.load(chromedp.Navigate(b.url + path)) }

func (b *browser) follow(selector string) {
	b.t.Helper()
	b.load(chromedp.Click(chromedp.CSS(selector)))
}

func (b *browser) signInAsEditor() { b.t.Helper(); b.open("/sign-in?token=" + b.tokens["editor"]) }

// until waits for an expression to have a value.
func (b *browser) until(expression, want string) {
	b.t.Helper()
	var got string
	for deadline := time.Now().Add(10 * time.Second); time.Now().Before(deadline); time.Sleep(20 * time.Millisecond) {
		if got, _ = chromedp.Run(b.ctx, chromedp.Evaluate[string]("String("+expression+")")); got == want { // it fails while a page loads
			return
		}
	}
	b.t.Fatalf("%s is %q, want %q", expression, got, want)
}

func (b *browser) shows(selector, want string) {
	b.t.Helper()
	b.until(fmt.Sprintf("document.querySelector(%q)?.textContent.trim()", selector), want)
}

func TestBrowserSearchesAsYouType(t *testing.T) {
	b := newBrowser(t)
	b.open("/")
	b.do(chromedp.SendKeys(chromedp.ID("q"), "bkgd"))
	b.shows(".candidates a", "background")
	b.until("[...document.querySelectorAll('.candidates li:first-child mark')].map(m => m.textContent)", "b,kg,d")
	b.until("location.search", "?q=bkgd")
	b.shows("#announcement", "No dictionary lists bkgd.")

	b.do(chromedp.KeyEvent(kb.ArrowDown), chromedp.KeyEvent(kb.Escape), chromedp.KeyEvent("s/p"))
	b.shows(".senses a", "status post")
	b.do(chromedp.KeyEvent(kb.ArrowDown))
	b.until("document.activeElement.textContent", "status post")
	b.load(chromedp.KeyEvent(kb.Enter))
	b.shows("h1", "s/p")
}

func TestBrowserRanksByTheChosenDocument(t *testing.T) {
	b := newBrowser(t)
	b.signInAsEditor()
	b.follow(".welcome button")
	b.shows(".senses a", "multiple sclerosis")
	b.do(chromedp.Focus(chromedp.CSS("select[name=document]")), chromedp.KeyEvent("samples/lab"))
	b.shows(".senses a", "mass spectrometry")
	b.shows(".senses .quote mark", "mass spectrometry")
	b.until("document.querySelector('meter').value === document.querySelector('meter').max", "true")
	b.load(chromedp.Reload())
	b.shows(".senses a", "mass spectrometry")
}

func TestBrowserSearchesWithoutJavaScript(t *testing.T) {
	b := newBrowser(t)
	Must(chromedp.Call(b.ctx, emulation.SetScriptExecutionDisabled, emulation.SetScriptExecutionDisabledParams{Value: true}))
	b.open("/")
	b.load(chromedp.SendKeys(chromedp.ID("q"), "RCU"+kb.Enter))
	b.shows(".senses a", "read-copy update")
}

func TestBrowserUploadsPreviewsApprovesAndUndoes(t *testing.T) {
	b := newBrowser(t)
	path := filepath.Join(t.TempDir(), "team.csv")
	Must(0, os.WriteFile(path, []byte("Team glossary\n\nAcronym;Meaning;Motto\nZQX;zebra quota exchange;stripes forever\nZQY;;\n"), 0o600))
	b.open("/import")
	b.do(chromedp.SetUploadFiles(chromedp.CSS("input[type=file]"), []string{path}))
	b.follow(".drop button")
	b.until("location.search", "?done=suggested")
	b.open("/entries/new?abbreviation=ZQZ&definition=zero+quota+zone")
	b.follow("main button")
	b.shows(".senses a", "undefined")

	b.signInAsEditor()
	b.open("/review")
	b.follow("a[href='/review/1']")
	b.shows("#added", "1")
	b.shows("#rejected", "1")
	b.do(chromedp.Click(chromedp.CSS(".more summary")))
	b.do(chromedp.SetValue(chromedp.CSS("select[name=column]:has([value^=definition])"), "definition=Motto"))
	b.until("document.getElementById('approve').disabled", "true")
	b.follow(".more button")
	b.shows("table:last-of-type td:last-child", "stripes forever")
	b.follow("#approve")
	b.open("/?q=ZQX")
	b.shows(".senses a", "stripes forever")

	b.open("/review")
	b.do(chromedp.Click(chromedp.CSS("[data-tick-all]")))
	b.follow("#approve-ticked")
	b.open("/import")
	b.follow("#imports button")
	b.shows("#imports .tag", "undone")
	b.open("/?q=ZQ&match=prefix")
	b.until("[...document.querySelectorAll('.near b')].map(b => b.textContent)", "ZQZ")
}

func TestBrowserPreviewsADroppedFile(t *testing.T) {
	b := newBrowser(t)
	b.signInAsEditor()
	b.open("/import")
	Must(chromedp.Run(b.ctx, chromedp.Evaluate[bool](`{
		const dataTransfer = new DataTransfer();
		dataTransfer.items.add(new File(["A: alpha\nB: beta\n"], "greek.yml"));
		document.dispatchEvent(new DragEvent("drop", {dataTransfer}));
	}`)))
	b.shows("#approve", "Import into greek")
	b.shows("#added", "2")
}

func TestBrowserMinesUploadedDocuments(t *testing.T) {
	b := newBrowser(t)
	good, bad := filepath.Join(t.TempDir(), "notes.md"), filepath.Join(t.TempDir(), "broken.docx")
	Must(0, os.WriteFile(good, []byte("# Notes\n\nWe run a **zebra quota exchange** (ZQX) daily."), 0o600))
	Must(0, os.WriteFile(bad, []byte("no zip"), 0o600))
	b.signInAsEditor()
	b.open("/documents")
	b.do(chromedp.SetUploadFiles(chromedp.CSS("input[type=file]"), []string{bad, good}))
	b.follow(".drop button")
	b.until("document.querySelector('.problem').textContent.includes('broken.docx')", "true")
	b.open("/?q=ZQX")
	b.shows(".senses blockquote", "We run a zebra quota exchange (ZQX) daily.")
	b.follow(".senses a")
	b.follow("article .primary")
	b.shows(".facts dd", "default")
}
