// The build of just-bash that goes into bundles. The one for Node would bring 15 MB of commands that
// Sluice does not use, and a native addon at which esbuild stops.
export { Bash, createCommandContext, defineCommand } from "just-bash/browser";
