import { scriptedModel } from "../../examples/scripted_model.ts";
import { createWebFetchTool, createWebSearchTool } from "../../mod.ts";
import { withServer } from "../support/loopback.ts";
import { assertEquals, assertStringIncludes, test } from "../support/test.ts";

const url = "https://example.com/a";

test("search speaks Parallel's current API, and retries a rate limit", () => {
  const replies = [
    new Response("{}", { status: 429, headers: { "retry-after-ms": "1" } }),
    Response.json({
      results: [{ url, title: null, excerpts: ["a", "b"], publish_date: "2026-01-02" }],
    }),
  ];
  return withServer(() => replies.shift(), async (baseURL, requests) => {
    const tool = createWebSearchTool({ apiKey: "key", baseURL });
    assertEquals(
      await tool.execute({
        query: "cows",
        allowed_domains: ["example.com"],
        blocked_domains: null,
      }),
      {
        results: [{ title: "", url, snippet: "a\nb", metadata: { publish_date: "2026-01-02" } }],
        total_results: 1,
        query: "cows",
      },
    );
    const { path, headers, json } = requests[1];
    assertEquals([path, headers["x-api-key"], json.search_queries], ["/v1/search", "key", [
      "cows",
    ]]);
    assertEquals(json.advanced_settings.source_policy, { include_domains: ["example.com"] });
  });
});

test("fetch asks for the whole page, and the model answers from it", () =>
  withServer(
    () => Response.json({ results: [{ url, full_content: "Costs $&." }], errors: [] }),
    async (baseURL, requests) => {
      const model = scriptedModel(["Plenty."]);
      const result = await createWebFetchTool({ apiKey: "key", baseURL, model }).execute({
        url,
        prompt: "Price?",
      });
      assertEquals(result, { response: "Plenty.", url, final_url: url });
      assertEquals(requests[0].path, "/v1/extract");
      assertEquals(requests[0].json, { urls: [url], advanced_settings: { full_content: true } });
      assertStringIncludes(JSON.stringify(model.requests), "Costs $&.");
    },
  ));

test("a reply that is not Parallel's is named as such", () =>
  withServer(() => new Response("<html>Sign in</html>"), async (baseURL) => {
    const { error } = await createWebSearchTool({ apiKey: "key", baseURL }).execute({ query: "a" });
    assertStringIncludes(error, "no list of results");
  }));
