// Runs the contract on the real clouds, which costs money. It needs SLUICE_LIVE=1, and either
// E2B_API_KEY or all of VERCEL_TOKEN, VERCEL_TEAM_ID and VERCEL_PROJECT_ID.
import process from "node:process";
import { sandboxContract } from "../../sandboxes/contract.ts";
import { createE2BSandbox } from "../../sandboxes/e2b.ts";
import { createVercelSandbox } from "../../sandboxes/vercel.ts";
import { test } from "../support/test.ts";

const { SLUICE_LIVE, E2B_API_KEY, VERCEL_TOKEN } = process.env;
const config = { cwd: "contract", ensureTools: false };
const CLOUDS = [
  ["vercel", VERCEL_TOKEN, () => createVercelSandbox({ ...config, token: VERCEL_TOKEN })],
  ["e2b", E2B_API_KEY, () => createE2BSandbox(config)],
];

for (const [kind, credential, create] of CLOUDS) {
  if (SLUICE_LIVE !== "1" || !credential) {
    test(`the contract holds [live ${kind}]`, () => {}, { skip: true });
    continue;
  }
  for (const { name, run } of sandboxContract(create)) test(`${name} [live ${kind}]`, run);
}
