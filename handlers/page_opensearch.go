package handlers

import (
	"encoding/xml"
	"net/http"

	"github.com/labstack/echo/v4"
)

// openSearch describes the search page, so that a browser's address bar can use it.
func (s *server) openSearch(c echo.Context) error {
	type address struct {
		Type     string `xml:"type,attr"`
		Template string `xml:"template,attr"`
	}
	description, err := xml.MarshalIndent(struct {
		XMLName                                      xml.Name `xml:"http://a9.com/-/spec/opensearch/1.1/ OpenSearchDescription"`
		ShortName, Description, InputEncoding, Image string
		URL                                          address `xml:"Url"`
	}{
		ShortName: "Longform", Description: "Look up an abbreviation", InputEncoding: "UTF-8", Image: s.baseURL(c) + "/static/icon.svg",
		URL: address{"text/html", s.baseURL(c) + "/?q={searchTerms}"},
	}, "", "  ")
	if err != nil {
		return err
	}
	return c.Blob(http.StatusOK, "application/opensearchdescription+xml", append([]byte(xml.Header), description...))
}
