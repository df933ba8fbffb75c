package httpapi

import (
	"cmp"
	"math"
	"strconv"
	"strings"
	"time"

	"github.com/docket/docket/internal/service"
	"github.com/docket/docket/pkg/api"
	"github.com/docket/docket/pkg/docket"
)

func listEntries(c *call, paging docket.Paging) (*service.Page, error) {
	l, err := c.listing(paging, "asc")
	if err != nil {
		return nil, err
	}
	return c.Service.List(c.ctx, c.who, l)
}

func listInbox(c *call, paging docket.Paging) (*service.Page, error) {
	shelf, order := service.Shelf(c.param(historyParameter)), "asc"
	if c.param(settledParameter) == "true" {
		if shelf != "" {
			return nil, docket.Refuse(docket.ErrInvalidRequest, "give settled or history, not both")
		}
		shelf = service.ShelfSettled
	}
	if shelf != "" {
		order = "desc"
	}
	l, err := c.listing(paging, order)
	if err != nil {
		return nil, err
	}
	return c.Service.Inbox(c.ctx, c.who, shelf, l)
}

func listOpen(c *call, paging docket.Paging) (*service.Page, error) {
	return c.Service.Open(c.ctx, c.who, c.conversationID(), paging)
}

func getInsights(c *call) (*api.Insights, error) {
	from, badFrom := c.moment(fromParameter, 0)
	to, badTo := c.moment(toParameter, 1)
	if err := cmp.Or(badFrom, badTo); err != nil {
		return nil, err
	}
	return c.Service.Insights(c.ctx, c.who, from, to, c.param(cursorParameter))
}

func (c *call) listing(paging docket.Paging, defaultOrder string) (service.Listing, error) {
	from, badFrom := c.moment(fromParameter, 0)
	to, badTo := c.moment(toParameter, 1)
	slowerThan, within, badTook := secondsBetween(c.param(tookParameter))
	filter := docket.Filter{
		SlowerThan:     slowerThan,
		Within:         within,
		ConversationID: c.param(conversationParameter),
		Execution:      docket.Execution(c.param(executionParameter)),
		Outcome:        api.Outcome(c.param(outcomeParameter)),
		Hold:           api.HoldKind(c.param(holdParameter)),
		Claimed:        c.param(claimedParameter) == "true",
		ToolName:       c.param(toolParameter),
		FiledBy:        c.param(filedByParameter),
		UserID:         c.param(userParameter),
		DecidedBy:      c.param(decidedByParameter),
		Search:         strings.TrimSpace(c.param(searchParameter)),
		Field:          c.param(fieldParameter),
		Equals:         c.param(equalsParameter),
		From:           from,
		To:             to,
		NewestFirst:    cmp.Or(c.param(orderParameter), defaultOrder) == "desc",
	}
	if status := c.param(statusParameter); status != "" {
		filter.Statuses = []docket.Status{docket.Status(status)}
	}
	return service.Listing{Filter: filter, Paging: paging, View: service.View(c.param(viewParameter))}, cmp.Or(badFrom, badTo, badTook)
}

// secondsBetween reads a range such as 15-60, or 60- for one with no end.
func secondsBetween(text string) (least, most time.Duration, err error) {
	if text == "" {
		return 0, 0, nil
	}
	low, high, found := strings.Cut(text, "-")
	from, badLow := strconv.ParseUint(low, 10, 31)
	to, badHigh := strconv.ParseUint(cmp.Or(high, strconv.Itoa(math.MaxInt32)), 10, 31)
	if !found || badLow != nil || badHigh != nil || to <= from {
		return 0, 0, docket.Refuse(docket.ErrInvalidRequest, "took must be a range of whole seconds, such as 15-60 or 60-")
	}
	return time.Duration(from) * time.Second, time.Duration(to) * time.Second, nil
}

// moment reads a time, or a day in UTC. A day stands for its start, or with one day added, its end.
func (c *call) moment(p Parameter, addDays int) (time.Time, error) {
	text := c.param(p)
	if day, err := time.Parse(time.DateOnly, text); err == nil {
		return day.AddDate(0, 0, addDays), nil
	}
	t, err := time.Parse(time.RFC3339, text)
	if err != nil && text != "" {
		return t, docket.Refuse(docket.ErrInvalidRequest, "%s must be a day such as 2026-08-03, or a time such as 2026-08-03T09:00:00Z; write an offset's + as %%2B", p.Name)
	}
	return t, nil
}
