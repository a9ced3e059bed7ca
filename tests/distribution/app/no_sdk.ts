// Prints what each adapter says when its SDK is not installed. None could reach a service.
import { createWebSearchTool } from "@sluice/sluice";
import { createE2BSandbox } from "@sluice/sluice/e2b";
import { createVercelSandbox } from "@sluice/sluice/vercel";

const fetch = () => Promise.reject(new Error("No request is expected"));
const print = ({ message }: Error) => console.log(message);

await createE2BSandbox({ apiKey: "key", apiUrl: "http://127.0.0.1:0" }).catch(print);
await createVercelSandbox({ token: "t", teamId: "t", projectId: "p", fetch }).catch(print);
const found = await createWebSearchTool({ apiKey: "key", fetch }).execute({ query: "cows" });
console.log("error" in found && found.error);
