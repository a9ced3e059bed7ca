// The example's page, in Chromium. With SCREENSHOTS set to a folder, it also takes pictures.
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { Buffer } from "node:buffer";
import { chromium } from "playwright-core";
import { PROMPTS } from "../../../examples/chat/prompts.ts";
import { fixtureBytes } from "../../support/fixtures.ts";
import { assert, assertEquals } from "../../support/test.ts";

function browserPath() {
  const { stdout } = spawnSync("sh", ["-c", "command -v google-chrome || command -v chromium"]);
  assert(stdout.length > 0, "This test needs chromium or google-chrome. .ci/run installs it.");
  return String(stdout).trim();
}

async function talk(page) {
  const button = (name) => page.getByRole("button", { name, exact: true });
  const shows = (text) => page.getByText(text).last().waitFor();
  const folder = Deno.env.get("SCREENSHOTS");
  const picture = (name) => folder && page.screenshot({ path: `${folder}/${name}.png` });

  await picture("empty");
  await button(PROMPTS.report).click();
  await shows(/Running: bash · listMilkings × \d+/);
  await picture("running");
  await button("Stop").click();
  await shows("Stopped: bash");

  await button("Retry").click();
  await shows("Done: bash · listMilkings × 15");
  await page.getByRole("row", { name: "Rowan 53 39,658.5" }).waitFor();
  const downloading = page.waitForEvent("download");
  await page.getByRole("link", { name: "Download milkings.csv" }).click();
  const download = await downloading;
  const lines = readFileSync(await download.path(), "utf8").trimEnd().split("\n");
  assertEquals([download.suggestedFilename(), lines.length], ["milkings.csv", 13_501]);

  await button(PROMPTS.vet).click();
  await shows("addToWatchList × 1");
  await button("Retry").waitFor();
  await picture("approval");
  await button("Decline").click();
  await shows("Declined: bookVet");
  await button("Retry").click();
  await button("Allow").click();
  await shows("Done: bookVet");
  await shows("the vet comes on Monday");

  const buffer = Buffer.from(`<b>cow</b>,barn\n${"7,Alder\n8,\n".repeat(50_000)}`);
  await page.locator("[type=file]").setInputFiles({
    name: "Küh <1>.csv",
    mimeType: "text/csv",
    buffer,
  });
  await shows("Küh <1>.csv");
  await page.getByLabel("Message").fill("What is in this?");
  await button("Send").click();
  await page.getByRole("row", { name: "<b>cow</b> 100,000 2" }).waitFor();
  await page.getByRole("row", { name: "barn 50,000 1" }).waitFor();
  await button("Retry").waitFor();
  await picture("upload");

  await page.locator("[type=file]").setInputFiles({
    name: "Harbour's report.pdf",
    mimeType: "application/pdf",
    buffer: Buffer.from(fixtureBytes("documents/fixtures/report.pdf")),
  });
  await shows("Harbour's report.pdf");
  await page.getByLabel("Message").fill("Chart this.");
  await button("Send").click();
  const chart = page.getByRole("img", { name: "chart.png" });
  assert(await chart.evaluate((image) => image.decode().then(() => image.naturalWidth)) > 600);
  await shows("the first table in your document");
  await picture("chart");
}

export async function useThePage(start) {
  const workerd = start({ bucket: "page" });
  let browser;
  try {
    browser = await chromium.launch({ executablePath: browserPath() });
    const page = await browser.newPage({ viewport: { width: 900, height: 900 } });
    const [errors, sizes] = [[], []];
    page.on("pageerror", (error) => errors.push(error.message));
    page.on(
      "request",
      (request) => request.method() === "POST" && sizes.push(request.postData().length),
    );
    await page.goto(String(await workerd.ready));
    await talk(page);
    assertEquals(errors, []);
    assert(Math.max(...sizes) < 20_000, `Requests of ${sizes} characters`);
  } finally {
    await browser?.close();
    await workerd.dispose();
  }
}
