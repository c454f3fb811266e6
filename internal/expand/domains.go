package expand

import (
	"math"
	"slices"
	"strings"
)

// voteForDomains counts a vote from each abbreviation: MRI and BP make MS a disease.
func (r *reader) voteForDomains(groups []*group) {
	r.domainVotes = map[string]float32{}
	for _, g := range groups {
		if len(g.senses) > 0 {
			for domain, vote := range g.senses[0].ownVotes {
				r.domainVotes[domain] += vote
				r.votes += vote
			}
		}
	}
}

func shareVote(senses []*sense) {
	votes, total := map[string]float32{}, float32(0)
	for _, s := range senses {
		if s.ownVotes = votes; len(s.Domains) > 0 && s.features[otherCaseOfListed] == 0 {
			vote := float32(math.Exp(float64(s.standing)))
			votes[s.Domains[0]], total = votes[s.Domains[0]]+vote, total+vote
		}
	}
	for domain := range votes {
		votes[domain] /= total
	}
}

// domainShare is the share of the other abbreviations' votes that went to a sense's domain.
func (r *reader) domainShare(s *sense) float32 {
	var best float32
	for _, domain := range s.Domains {
		best = max(best, r.domainVotes[domain]-s.ownVotes[domain])
	}
	return best / (r.votes + 1)
}

func (r *reader) isOfSubject(s *sense) bool {
	return r.Subject != "" && slices.ContainsFunc(s.Domains, func(domain string) bool { return strings.EqualFold(domain, r.Subject) })
}
