// Runs one check of the suite inside workerd, on R2 or in a Durable Object.
import {
  createDurableObjectStore,
  createR2Store,
} from "../../sandboxes/virtual/persistence/mod.ts";
import { CHECKS } from "./suite.ts";

async function check(request, store) {
  const name = new URL(request.url).searchParams.get("check");
  return new Response(await CHECKS[name](store).then(() => "passed", (error) => error.stack));
}

export class Workspaces {
  constructor(readonly state) {}

  fetch(request) {
    return check(request, createDurableObjectStore(this.state.storage));
  }
}

export default {
  fetch(request, env) {
    const binding = env[new URL(request.url).pathname.slice(1)];
    if (binding === env.R2) {
      return check(request, createR2Store(binding, { namespace: crypto.randomUUID() }));
    }
    return binding.get(binding.newUniqueId()).fetch(request);
  },
};
