package apifn

import (
	"testing"

	"github.com/aws/aws-lambda-go/events"
)

func TestAPathThatAPIGatewayDecodedIsNotDecodedAgain(t *testing.T) {
	const context = "GET /v1/conversations/{id}/context"
	for _, c := range []struct{ route, name, value, want string }{
		{context, "id", "a%41", "/v1/conversations/a%2541/context"},
		{context, "id", "a#b c", "/v1/conversations/a%23b%20c/context"},
		{context, "id", "{id}", "/v1/conversations/%7Bid%7D/context"},
		{"GET /{rest+}", "rest", "assets/100%/app.js", "/assets/100%25/app.js"},
	} {
		if got := escapedPath(&events.APIGatewayV2HTTPRequest{RouteKey: c.route, PathParameters: map[string]string{c.name: c.value}}); got != c.want {
			t.Errorf("%q gave %s, want %s", c.value, got, c.want)
		}
	}
}
