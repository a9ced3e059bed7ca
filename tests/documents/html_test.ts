import { fromLatin1 } from "../../src/core/bytes.ts";
import { run } from "../support/sandbox.ts";
import { assertEquals, assertStringIncludes, test } from "../support/test.ts";
import { convert, markdown } from "./support.ts";

for (
  const [name, html, expected] of [
    ["a title", "<title>T</title><style>p{}</style><script>x()</script><p>a\n  b", "# T\n\na b"],
    ["a title beside a heading", "<title>T</title><h1>H <b>b</b></h1>", "# H b"],
    [
      "emphasis",
      "<b>a </b>b <i>c</i> <s>d</s> <code>e`</code> <b>(f)</b>g",
      "**a** b *c* ~~d~~ `` e` `` (f)g",
    ],
    ["line breaks", "a<br>b<br><br>c", "a  \nb\n\nc"],
    [
      "links and pictures",
      '<a href="/a b">x<img alt=y src=y.png></a> <a href=#top>z</a>',
      "[x![y](y.png)](/a%20b) z",
    ],
    [
      "links that would run",
      '<a href=" Java\tScript:x()">a</a><img src="data:image/png;base64,AA">',
      "a![]()",
    ],
    [
      "lists",
      "<ol start=9><li>a<ul><li>b</ul><li value=20><p>c<p>d</ol><ol type=i reversed><li>e<li>f</ol>",
      "9. a\n   - b\n20. c\n\n    d\n\n- ii. e\n- i. f",
    ],
    [
      "quotes and code",
      '<blockquote>a<pre><code class="language-sh">\n x\n```</code></pre></blockquote><hr>',
      "> a\n>\n> ````sh\n>  x\n> ```\n> ````\n\n---",
    ],
    [
      "a table",
      "<table><caption>C</caption><tr><th rowspan=2>k<th colspan=2>g<tr><th>x<th>y<tr><td><a href=u>a</a><td><b>1</b><td><ul><li>p<li>q</ul></table>",
      "C\n\n| k | g x | g y |\n| --- | --- | --- |\n| [a](u) | 1 | • p<br>• q |",
    ],
    [
      "a table that only lays out the page",
      "<table><tr><td><h2>H</h2><td><table><tr><th>a<th>b<tr><td>1<td>2</table></table>",
      "## H\n\n| a | b |\n| --- | --- |\n| 1 | 2 |",
    ],
    [
      "a form",
      "<input type=checkbox checked> a <input value=b> <select><option>c<option selected>d</select><input type=password value=e>",
      "☒ a b d",
    ],
    [
      "a drawing's labels",
      "<svg><title>t</title><style>x</style><text>a</text><text>b</text></svg>",
      "a b",
    ],
    [
      "text that looks like Markdown",
      "<p># a<p>1. b<p>- c<p>&gt; d<p>*e* _f_ [g](h) &lt;i&gt; `j` &amp;lt; k|l<p>m<br>===<p>n!<a href=u>o</a><h2>p #</h2>",
      "\\# a\n\n1\\. b\n\n\\- c\n\n\\> d\n\n\\*e\\* \\_f\\_ \\[g\\](h) \\<i> \\`j\\` \\&lt; k\\|l\n\nm  \n\\===\n\nn\\![o](u)\n\n## p \\#",
    ],
    ["its own charset", fromLatin1('<meta charset="windows-1252">\x80'), "€"],
  ]
) {
  test(`HTML with ${name}`, async () => assertEquals(await markdown(html), `${expected}\n`));
}

test("a page that was cut off inside a table says so", async () => {
  const { markdown, gaps } = await convert("<table><tr><th>a<th>b<tr><td>1<td>2");
  assertStringIncludes(markdown, "| 1 | 2 |");
  assertStringIncludes(gaps[0], "cut off");
});

test("html-to-markdown has the options that it had in just-bash", async () => {
  const html = "<h1>A</h1><ul><li>b</ul><hr><pre>c</pre>";
  const { stdout } = await run(
    `echo '${html}' | html-to-markdown -b '*' --code='~~~' -r '***' --heading-style=setext; : | html-to-markdown`,
  );
  assertEquals(stdout, "A\n===\n\n* b\n\n***\n\n~~~\nc\n~~~\n");
});
