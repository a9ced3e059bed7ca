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
      assertEquals(requests[0].json, {
        urls: [url],
        advanced_settings: {
          full_content: true,
          fetch_policy: { max_age_seconds: 600, disable_cache_fallback: true },
        },
      });
      assertStringIncludes(JSON.stringify(model.requests), "Costs $&.");
    },
  ));

test("a reply that is not Parallel's is named as such", () =>
  withServer(() => new Response("<html>Sign in</html>"), async (baseURL) => {
    const { error } = await createWebSearchTool({ apiKey: "key", baseURL }).execute({ query: "a" });
    assertStringIncludes(error, "no list of results");
  }));

test("a query goes once, unless it is too long for keywords", () =>
  withServer(() => Response.json({ results: [] }), async (baseURL, requests) => {
    const long = "which barns had more milk ".repeat(20);
    for (const query of ["cows", long]) {
      await createWebSearchTool({ apiKey: "key", baseURL }).execute({ query });
    }
    assertEquals(requests.map(({ json }) => json.objective), [undefined, long]);
    assertEquals(requests[1].json.search_queries, [long.slice(0, 197)]);
  }));

test("blocked domains hold beside allowed ones", () => {
  const hosts = ["a.com", "blog.a.com", "x.BLOG.a.com.", "myblog.a.com", "b.gov", "a.com/ads/1"];
  const results = hosts.map((host) => ({ url: `https://${host}`, excerpts: [] }));
  return withServer(() => Response.json({ results }), async (baseURL, requests) => {
    const search = (allowed_domains, blocked_domains) =>
      createWebSearchTool({ apiKey: "key", baseURL })
        .execute({ query: "q", allowed_domains, blocked_domains });
    const found = await search(["a.com", "b.gov"], ["*.blog.a.com", ".gov", "https://a.com/ads"]);
    assertEquals(found.results.map(({ url }) => url), ["https://a.com", "https://myblog.a.com"]);
    assertEquals(found.total_results, 2);
    assertEquals(requests[0].json.advanced_settings.source_policy, { include_domains: ["a.com"] });
    assertStringIncludes((await search(["blog.a.com"], ["a.com"])).error, "also blocked");
    assertEquals(requests.length, 1);
  });
});

test("an old copy of a page says so, and never stands in for a page that is gone", async () => {
  const fetched = (http_status_code) => {
    const errors = [{ url, error_type: "fetch_error", http_status_code }];
    const answer = ({ json }) =>
      Response.json(
        json.advanced_settings.fetch_policy?.disable_cache_fallback
          ? { results: [], errors }
          : { results: [{ url, full_content: "Old." }], errors: [] },
      );
    return withServer(
      answer,
      (baseURL) =>
        createWebFetchTool({ apiKey: "key", baseURL, model: scriptedModel(["Old."]) })
          .execute({ url, prompt: "?" }),
    );
  };
  assertStringIncludes((await fetched(503)).warning, "cached copy of unknown age");
  assertEquals((await fetched(404)).status_code, 404);
});
