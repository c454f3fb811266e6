package handlers

import (
	"fmt"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	. "longform/internal/testkit"
)

func (b *browser) run(script string) {
	b.t.Helper()
	Must(chromedp.Run(b.ctx, chromedp.Evaluate[bool]("{"+script+"; true}")))
}

func (b *browser) lists(selector, want string) {
	b.t.Helper()
	b.until(fmt.Sprintf("[...document.querySelectorAll(%q)].map(e => e.textContent.trim()).join('|')", selector), want)
}

func (b *browser) click(selector string) { b.t.Helper(); b.do(chromedp.Click(chromedp.CSS(selector))) }

func (b *browser) paste(text string) {
	b.t.Helper()
	b.open("/read")
	b.do(chromedp.SetValue(chromedp.CSS("#paste textarea"), text))
	b.follow("#paste button")
}

func TestWalkOfAReader(t *testing.T) {
	const note = "🦓🦓 We run a zebra quota exchange (ZQE).\n\nשלום ZQE עולם\n\nGive a 5 mg dose. 🩺 Then the QXJ is logged."
	b := newBrowser(t)
	b.signInAsEditor()
	b.paste(note)
	b.lists("#text .defined", "ZQE|ZQE")
	b.lists("#text .inferred", "mg")
	b.lists("#text .unsure", "QXJ")
	b.until("document.getElementById('text').textContent", note)
	b.until("getComputedStyle(document.getElementById('u1')).direction", "rtl")
	b.until("new Set(['defined', 'inferred', 'unsure'].map(k => getComputedStyle(document.querySelector('#text .' + k)).textDecorationStyle)).size", "3")

	b.do(chromedp.Focus(chromedp.ID("u0")), chromedp.KeyEvent(kb.Escape), chromedp.KeyEvent(kb.Tab))
	b.shows("#card-meaning", "zebra quota exchange")
	b.until("document.activeElement.id", "u1")
	b.do(chromedp.KeyEvent(kb.Escape))
	b.until("document.getElementById('card').hidden", "true")

	b.click("#text .unsure")
	b.shows("#card-meaning", "Nothing says what this means.")
	b.do(chromedp.SendKeys(chromedp.CSS("#correction input"), "quick exchange job"+kb.Enter))
	b.lists("#text .inferred", "mg|QXJ")
	b.shows("#status", "QXJ means “quick exchange job” here. The sentence is kept as an example.")

	b.run("navigator.clipboard.write = async ([item]) => { window.copied = await (await item.getType('text/plain')).text() }")
	b.click("#copy")
	b.until("window.copied?.split('\\n').at(-1)", "Give a 5 milligram dose. 🩺 Then the quick exchange job is logged.")
	b.play([]exchange{
		{"editor", "GET /api/v1/examples", "", 200, `"total":1 … Then the  … !dose`},
		{"editor", "GET /api/v1/documents", "", 200, `"total":0`},
	})

	b.click(".keep summary")
	b.load(chromedp.SendKeys(chromedp.CSS("[name=save-as]"), "note"+kb.Enter))
	b.shows("h1", "note")
	b.lists("#text .defined", "ZQE|ZQE")
}

func TestALongTextIsLaidOutOnlyWhereItIsSeen(t *testing.T) {
	b := newBrowser(t)
	b.paste(strings.Repeat("Readers never block under RCU, however long the grace period lasts.\n\n", 6000) + "The last word is s/p.")
	b.until("document.getElementById('u5000').checkVisibility({contentVisibilityAuto: true})", "false")
	b.run("document.querySelector('#glossary li:last-child a').click()")
	b.shows("#card-body b", "s/p")
	b.until("(r => r.top > 0 && r.bottom < innerHeight)(document.activeElement.getBoundingClientRect())", "true")
}

func TestWalkOfAnEditor(t *testing.T) {
	b := newBrowser(t)
	b.play([]exchange{{"editor", "POST /api/v1/imports?dictionary=house", "TQB,tidy queue broker", 200, ""}})
	b.paste("Then the ZQE settles the accounts.\nWe run a timed quota batch (TQB) in each region.")
	b.do(chromedp.Focus(chromedp.ID("glossary-tab")), chromedp.KeyEvent(kb.ArrowRight))
	b.until("document.getElementById('glossary').hidden", "true")
	b.lists(".findings .tag", "undefined|never-used")
	b.click(".findings li:last-child a")
	b.until("document.activeElement.textContent", "TQB")

	b.do(chromedp.KeyEvent(kb.Escape), chromedp.SetValue(chromedp.CSS("#checks select"), "house"), chromedp.SendKeys(chromedp.CSS("[name=allow]"), "ZQE"+kb.Enter))
	b.lists(".findings .tag", "never-used|differs-from-dictionary")
	b.until("document.getElementById('checks').hidden", "false")
}

func TestWalkOfAKeeper(t *testing.T) {
	b := newBrowser(t)
	b.play([]exchange{
		{"editor", "POST /api/v1/documents", `[{"name": "a", "domain": "ops", "text": "Then the ZQE settles the accounts."}, {"name": "b", "text": "Then the ZQE stops."},
			{"name": "c", "domain": "ops", "text": "Every ledger goes through the zebra quota exchange overnight."}]`, 200, ""},
		{"reader", "POST /api/v1/suggestions", `{"abbreviation": "JXV", "definition": "joint export vault"}`, 202, ""},
	})
	b.signInAsEditor()
	b.follow("nav a[href='/overview']")
	b.shows(".counts div:last-child dd", "1")
	b.follow("main a[href='/undefined']")
	b.lists("#undefined b", "ZQE")
	b.follow("#undefined .button")
	b.do(chromedp.SetValue(chromedp.CSS("[name=definition]"), "zebra quota exchange"))
	b.follow("main .primary")
	b.follow("h1 a")
	b.lists(".chart dt", "zebra quota exchange|ops|c")
	b.until("document.querySelector('.words').textContent.includes('ledger')", "true")
	b.open("/documents/3")
	b.shows(".terms a", "exchange")
	b.open("/undefined")
	b.shows("#undefined", "Nothing is left to define.")
}
