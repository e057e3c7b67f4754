// Package language puts Golems' questions to a model behind an OpenAI-compatible
// chat endpoint, and records every exchange so that a run can be replayed without it.
//
// # Questions
//
// A dream asks up to three questions: one of reflection (counterfactual, hindsight
// or regret), one of creation (combinational, bisociation, exploratory or
// transformational) and one of foreboding (scenarios). Reflection, appraisals and
// reviews use model.imagination.analyticTemperature. The other two use
// creativeTemperature, which mood moves from 0.6 to 1. Each clade asks one question
// at a time, so the number of workers sets how many are under way.
//
// Replies are JSON, held to a schema where the server can do that. A dreamt rule is
// checked against the grammar, and enters as any hypothesis does. An appraisal is a
// hallucination if it lies further than model.daimon.overrideDistance from the
// built-in one, and affectiveHallucinationRate counts those among the usable replies.
// A review's narrative changes nothing but the bill, and bardo inspect shows it.
//
// # Servers differ
//
// A request starts with max_tokens, a temperature and a JSON schema. Each run then
// learns what its server needs. A refused request is sent again, and is neither
// counted nor charged.
//
//   - A server that asks for max_completion_tokens, as OpenAI does for gpt-5 and o3,
//     gets that in place of max_tokens.
//   - One that takes no temperature gets none, so mood no longer makes dreams bolder.
//   - One that refuses the schema, as DeepSeek does, gets json_object, and failing
//     that no response_format.
//   - One that thinks a whole reply away while reasoningEffort is empty, as Ollama may,
//     gets the effort none, and failing that low. That first reply is lost as oversized.
//
// # Failures
//
// A reply that is malformed, empty, refused or oversized (cut off, or over 16 KiB) is
// not asked for again. A dream gets nothing in its place, an appraisal is the built-in
// one, and a review has narratedByModel false. A call past a seat's share of the cap
// ends the same way, and counts as overCap. [record.Consultation] has the counts.
//
// After a timeout, a 429, a 5xx or an error that a gateway sends with status 200, the
// client waits as Retry-After says, up to two minutes, or else from one second,
// doubling to 30. After the last retry, or any other error, the command stops with status 1.
//
// # Transcripts
//
// exchanges/RUN.jsonl has a line for each answer: id, purpose, instructions, prompt,
// temperature, any concessions to the server, the raw reply and the answer made of it.
// The commands verify, inspect, montecarlo and check read nothing else, and merge and
// bundles carry it along. The keys endpoint, timeoutSeconds and retries may change between
// attempts. A run with a language model has no checkpoints and no Baldwin trials, and
// the Gauntlet runs without the model.
package language
