// Every route of the API. This file and http.js know nothing of the page, so copy them to start a client.
//
// `key` is an Idempotency-Key: make one for each thing that the user does, and keep it for every retry.

import { ApiError, call, events, everyItem, request } from "./http.js";

const topic = (id) => `/api/topics/${encodeURIComponent(id)}`;
const artifact = (id, version) => `${topic(id)}/artifacts/${version}`;
const query = (parameters) => new URLSearchParams(Object.entries(parameters).filter(([, value]) => value != null));

// The server

export const health = () => call("GET", "/api/health");
/** Today's token budget, and `model_configured`: whether reports and ideas can work at all. */
export const usage = () => call("GET", "/api/usage");

// Calculators, for a client with forms of its own. They store nothing.

export const giftTax = (body) => call("POST", "/api/calculate/gift-tax", { body });
export const inheritanceTax = (body) => call("POST", "/api/calculate/inheritance-tax", { body });
export const laborCost = (body) => call("POST", "/api/calculate/labor-cost", { body });
export const searchNorms = (q) => call("GET", `/api/norms?${query({ q })}`);

// Topics

export const createTopic = (key) => call("POST", "/api/topics", { key });
/** One page, `{items, next_cursor}`, with the most recently changed topic first. */
export const listTopics = (cursor) => call("GET", `/api/topics?${query({ cursor })}`);
/** While its `busy` is true, a reply is being written: poll, then list the messages again. */
export const getTopic = (id) => call("GET", topic(id));
/** `body` is `{title}`, `{watch}` or both. */
export const changeTopic = (id, body) => call("PATCH", topic(id), { body });
export const deleteTopic = (id) => call("DELETE", topic(id));
export const listMessages = (id) => everyItem(`${topic(id)}/messages`);

// Documents

export const listArtifacts = (id) => everyItem(`${topic(id)}/artifacts`);
export const getArtifact = (id, version) => call("GET", artifact(id, version));
/** `body` is an edit, `{content, base_version, filename}`, or `{restore: version}`, or `{message_id}`. */
export const createArtifact = (id, body, key) => call("POST", `${topic(id)}/artifacts`, { body, key });
/** Without `against`, compares with the version before it of the same file. */
export const diffArtifact = (id, version, against) =>
  call("GET", `${artifact(id, version)}/diff?${query({ against })}`);

/**
 * A File, or the URL to navigate to when the API redirects to the bucket, which the page's policy keeps it from reading.
 * A navigation carries no token, so a client on AWS drops `redirect` and lets fetch follow.
 */
export async function downloadArtifact(id, version, format) {
  const url = `${artifact(id, version)}/download?${query({ format })}`;
  const response = await request("GET", url, { accept: "*/*", redirect: "manual" });
  if (response.type === "opaqueredirect") return url;
  const [, name] = response.headers.get("Content-Disposition").match(/filename\*=UTF-8''([^;]+)/);
  return new File([await response.blob()], decodeURIComponent(name));
}

// Turns. Each yields `{type, data}` events, and throws what the stream reports as an error.

/**
 * Tax, labor, and questions about the topic's report, as the AI SDK's UI message stream.
 * The server has the history, so only the new message is sent. Sending its `id` again replays the answer.
 * Yields `text`, `source` ({url, title}), `artifact` and `metadata`.
 */
export async function* chat(topicId, { id, text }) {
  const body = { id: topicId, messages: [{ id, role: "user", parts: [{ type: "text", text }] }] };
  for await (const part of events("/api/chat", { body })) {
    if (part.type === "text-delta") yield { type: "text", data: part.delta };
    if (part.type === "source-url") yield { type: "source", data: { url: part.url, title: part.title } };
    if (part.type === "data-artifact") yield { type: "artifact", data: part.data };
    if (part.type === "finish") yield { type: "metadata", data: part.messageMetadata };
    if (part.type === "error") throw new ApiError({ message: part.errorText });
  }
}

/**
 * Writes or revises the topic's report. `body` is `{content, base_version?, section?, style?, outline?}`.
 * Yields `start`, `text`, and `result`: the turn, whose `artifact` is null when the reply was not a report.
 */
export async function* ask(topicId, body, key) {
  for await (const event of events(`${topic(topicId)}/ask`, { body, key })) {
    if (event.type === "error") throw new ApiError(event.data);
    yield event;
  }
}

/** Judges an app idea. Yields `topic`, `progress`, `text`, `report-meta`, `context` and `artifact`. */
export async function* analyze(topicId, idea, key) {
  for await (const event of events("/api/analyze", { body: { idea, topic_id: topicId }, key })) {
    if (event.type === "error") throw new ApiError({ message: event.data });
    yield event;
  }
}
