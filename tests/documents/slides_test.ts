import { zipOf } from "../formats/support.ts";
import { assert, assertEquals, test } from "../support/test.ts";
import { convert, fixture, markdown, relationships } from "./support.ts";

test("slides come in the order of the show, with groups, notes, tables and charts", async () => {
  const { markdown, pageCount, gaps } = await convert(fixture("plan.pptx"));
  assertEquals([pageCount, gaps], [2, []]);
  assertEquals(
    markdown,
    `<!-- slide 1, hidden -->

# Plan

- Dredge
  - [East basin](https://example.com/east)

In a group

![A map](ppt/media/image1.png)

> Notes:
>
> Speak slowly.

<!-- slide 2 -->

# Numbers

| Region | Sales Q1 | Sales Q2 | Code |
| --- | --- | --- | --- |
| North | 1,200.50 | 7 | 00501 |
| North | 300.25 | 8 | a\\|b |

Chart

| Category | Ships |
| --- | --- |
| May | 12 |
| June | 15.5 |
`,
  );
});

test("slides can be chosen", async () => {
  assert((await markdown(fixture("plan.pptx"), { first: 2 })).startsWith("<!-- slide 2 -->"));
});

test("numbers, comments and a layout's own text are kept", async () => {
  const line = (text, properties = "") =>
    `<a:p><a:pPr>${properties}</a:pPr><a:r><a:t>${text}</a:t></a:r></a:p>`;
  const sheet = (...lines) =>
    `<p:sld><p:cSld><p:sp><p:nvSpPr/><p:txBody>${
      lines.join("")
    }</p:txBody></p:sp></p:cSld></p:sld>`;
  const number = '<a:buAutoNum type="alphaLcParenR" startAt="3"/>';
  const file = zipOf({
    "_rels/.rels": relationships(["officeDocument", "ppt/main.xml"]),
    "ppt/main.xml": '<p:all><p:sldIdLst><p:sldId id="256" r:id="r0"/></p:sldIdLst></p:all>',
    "ppt/_rels/main.xml.rels": relationships(["slide", "1.xml"], ["commentAuthors", "who.xml"]),
    "ppt/who.xml": '<p:all><p:cmAuthor id="0" name="Ada"/></p:all>',
    "ppt/1.xml": sheet(
      line("one", number),
      line("two", number),
      line("plain"),
      line("anew", number),
    ),
    "ppt/_rels/1.xml.rels": relationships(["comments", "c.xml"], ["slideLayout", "l.xml"]),
    "ppt/c.xml": '<p:all><p:cm authorId="0"><p:text>Too long?</p:text></p:cm></p:all>',
    "ppt/l.xml": sheet(line("Confidential")),
  });
  assertEquals((await markdown(file)).trimEnd().split(/\n+/), [
    "<!-- slide 1 -->",
    "- c) one",
    "- d) two",
    "plain",
    "- c) anew",
    "> Comment by Ada:",
    ">",
    "> Too long?",
    "<!-- from the slides' layouts -->",
    "Confidential",
  ]);
});
