// Makes Node refuse to load just-bash.
import { registerHooks } from "node:module";

registerHooks({
  resolve(specifier, context, next) {
    if (specifier.includes("just-bash")) throw new Error(`${context.parentURL} loads just-bash`);
    return next(specifier, context);
  },
});
