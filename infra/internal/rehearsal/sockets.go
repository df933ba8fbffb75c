package rehearsal

import (
	"crypto/rand"
	"fmt"
	"io"
	"net/http"
	"sync"

	"github.com/aws/aws-lambda-go/events"
	"github.com/coder/websocket"
)

// A socketStage is one stage of a WebSocket API.
type socketStage struct {
	*Rig
	api, stage  string
	routes      map[string]*function
	connections sync.Map // of *websocket.Conn, by id
}

func (r *Rig) serveSockets(mux *http.ServeMux, api, stage string, routes map[string]*function) {
	s := &socketStage{Rig: r, api: api, stage: stage, routes: routes}
	mux.HandleFunc("GET /"+stage, s.serve)
	mux.HandleFunc("/"+api+"/"+stage+"/@connections/{id}", s.manage)
}

func (s *socketStage) serve(w http.ResponseWriter, req *http.Request) {
	id := rand.Text()[:15] + "=" // as real ones end
	query := map[string]string{}
	for name := range req.URL.Query() {
		query[name] = req.URL.Query().Get(name)
	}
	if status := s.route("$connect", "CONNECT", id, events.APIGatewayWebsocketProxyRequest{QueryStringParameters: query}); status != http.StatusOK {
		w.WriteHeader(status)
		return
	}
	conn, err := websocket.Accept(w, req, nil)
	if err != nil {
		return
	}
	defer conn.CloseNow() //nolint:errcheck // it may be closed already
	s.connections.Store(id, conn)
	for {
		_, frame, err := conn.Read(s.Context)
		if err != nil {
			break
		}
		s.route("$default", "MESSAGE", id, events.APIGatewayWebsocketProxyRequest{Body: string(frame)})
	}
	s.connections.Delete(id)
	s.route("$disconnect", "DISCONNECT", id, events.APIGatewayWebsocketProxyRequest{})
}

func (s *socketStage) route(key, eventType, id string, event events.APIGatewayWebsocketProxyRequest) (status int) {
	event.RequestContext = events.APIGatewayWebsocketProxyRequestContext{RouteKey: key, EventType: eventType, ConnectionID: id, APIID: s.api, Stage: s.stage}
	answer := events.APIGatewayProxyResponse{StatusCode: http.StatusInternalServerError}
	if fn := s.routes[key]; fn != nil {
		s.invoke(fn, event, &answer)
	} else {
		s.fault("the WebSocket API has no route for %s", key)
	}
	return answer.StatusCode
}

// manage is the @connections API.
func (s *socketStage) manage(w http.ResponseWriter, req *http.Request) {
	fn, id := s.caller(w, req), req.PathValue("id")
	arn := fmt.Sprintf("arn:aws:execute-api:%s:%s:%s/%s/%s/@connections/%s", region, account, s.api, s.stage, req.Method, id)
	if fn == nil || !s.permit(fn, "execute-api:ManageConnections", arn, "") {
		w.WriteHeader(http.StatusForbidden)
		return
	}
	frame, err := io.ReadAll(req.Body)
	found, open := s.connections.Load(id)
	switch conn, _ := found.(*websocket.Conn); {
	case err != nil || !open:
		w.WriteHeader(http.StatusGone)
	case req.Method == http.MethodDelete:
		_ = conn.CloseNow()
		w.WriteHeader(http.StatusNoContent)
	case conn.Write(s.Context, websocket.MessageText, frame) != nil:
		w.WriteHeader(http.StatusGone)
	}
}
