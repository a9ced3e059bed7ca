import { countTokens } from "gpt-tokenizer/encoding/o200k_base";
import { estimateTokens } from "../../src/context/text_tokens.ts";
import { fixtureText } from "../support/fixtures.ts";
import { assert, test } from "../support/test.ts";

const source = (path) => Deno.readTextFileSync(new URL(`../../${path}`, import.meta.url));
const orders = fixtureText("corpus/fixtures/files/orders.json");
const SAMPLES = {
  prose: source("LICENSE"),
  TypeScript: source("src/context/prune.ts"),
  Python: source("tests/corpus/commands/sample-python3.sh"),
  "indented JSON": orders,
  "compact JSON": JSON.stringify(JSON.parse(orders)),
  logs: fixtureText("corpus/fixtures/files/access.log"),
  Japanese:
    "今朝は早くから牧場に出て、牛の健康状態を確認しました。先月に比べて搾乳量が少し増えていますが、" +
    "第三牛舎では飼料の消費が減っています。原因はまだ分かりませんが、気温の変化が影響している可能性があります。" +
    "来週までにデータを集計し、レポートとして担当者に送る予定です。何か気づいたことがあれば、遠慮なく知らせてください。",
};

for (const [kind, text] of Object.entries(SAMPLES)) {
  test(`the estimate of ${kind} is within 15% of o200k`, () => {
    const ratio = estimateTokens(text) / countTokens(text);
    assert(Math.abs(ratio - 1) <= 0.15, `the ratio is ${ratio}`);
  });
}
