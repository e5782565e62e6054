//go:build linux

package agents

import (
	"encoding/json"
	"fmt"
	"net/http"

	"github.com/tidwall/gjson"
)

func encode(value any) string {
	data, err := json.Marshal(value)
	if err != nil {
		panic(err)
	}
	return string(data)
}

func sendJSON(w http.ResponseWriter, value object) {
	w.Header().Set("Content-Type", "application/json")
	fmt.Fprint(w, encode(value))
}

func sendEvents(w http.ResponseWriter, events ...object) {
	w.Header().Set("Content-Type", "text/event-stream")
	for _, event := range events {
		if name, isNamed := event["type"]; isNamed {
			fmt.Fprintf(w, "event: %s\n", name)
		}
		fmt.Fprintf(w, "data: %s\n\n", encode(event))
	}
}

func sendAnthropic(w http.ResponseWriter, r reply, request gjson.Result) {
	block := object{"type": "text", "text": ""}
	delta := object{"type": "text_delta", "text": r.text}
	stop := "end_turn"
	if r.tool != "" {
		block = object{"type": "tool_use", "id": r.id, "name": r.tool, "input": object{}}
		delta = object{"type": "input_json_delta", "partial_json": encode(r.input)}
		stop = "tool_use"
	}
	message := object{
		"id": "msg_" + r.id, "type": "message", "role": "assistant", "model": request.Get("model").Str,
		"content": []object{}, "usage": object{"input_tokens": r.inputTokens, "output_tokens": 0},
	}
	sendEvents(w,
		object{"type": "message_start", "message": message},
		object{"type": "content_block_start", "index": 0, "content_block": block},
		object{"type": "content_block_delta", "index": 0, "delta": delta},
		object{"type": "content_block_stop", "index": 0},
		object{"type": "message_delta", "delta": object{"stop_reason": stop}, "usage": object{"output_tokens": r.outputTokens}},
		object{"type": "message_stop"})
}

// sendResponses answers in the form of OpenAI's Responses API.
func sendResponses(w http.ResponseWriter, r reply) {
	var item object
	switch {
	case r.tool == "":
		content := []object{{"type": "output_text", "text": r.text}}
		item = object{"type": "message", "role": "assistant", "id": "msg_" + r.id, "phase": "final_answer", "content": content}
	case r.input == nil:
		item = object{"type": "custom_tool_call", "call_id": r.id, "name": r.tool, "input": r.text}
	default:
		item = object{"type": "function_call", "call_id": r.id, "namespace": r.namespace, "name": r.tool, "arguments": encode(r.input)}
	}
	usage := object{"input_tokens": r.inputTokens, "output_tokens": r.outputTokens, "total_tokens": r.inputTokens + r.outputTokens}
	sendEvents(w,
		object{"type": "response.created", "response": object{"id": "resp_" + r.id}},
		object{"type": "response.output_item.done", "item": item},
		object{"type": "response.completed", "response": object{"id": "resp_" + r.id, "usage": usage}})
}

// sendChat answers in the form of OpenAI's Chat Completions API.
func sendChat(w http.ResponseWriter, r reply, request gjson.Result) {
	message := object{"role": "assistant", "content": r.text}
	finish := "stop"
	if r.tool != "" {
		function := object{"name": r.tool, "arguments": encode(r.input)}
		message = object{"role": "assistant", "tool_calls": []object{{"index": 0, "id": r.id, "type": "function", "function": function}}}
		finish = "tool_calls"
	}
	sendEvents(w, object{
		"id": r.id, "object": "chat.completion.chunk", "created": 1, "model": request.Get("model").Str,
		"choices": []object{{"index": 0, "delta": message, "finish_reason": finish}},
		"usage":   object{"prompt_tokens": r.inputTokens, "completion_tokens": r.outputTokens, "total_tokens": r.inputTokens + r.outputTokens},
	})
	fmt.Fprint(w, "data: [DONE]\n\n")
}

func geminiReply(r reply) object {
	part := object{"text": r.text}
	if r.tool != "" {
		part = object{"functionCall": object{"id": r.id, "name": r.tool, "args": r.input}}
	}
	return object{
		"candidates":    []object{{"content": object{"role": "model", "parts": []object{part}}, "finishReason": "STOP"}},
		"usageMetadata": object{"promptTokenCount": r.inputTokens, "candidatesTokenCount": r.outputTokens, "totalTokenCount": r.inputTokens + r.outputTokens},
	}
}
