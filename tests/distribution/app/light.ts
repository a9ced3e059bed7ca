// What must work with no permission, and without loading just-bash.
import { createBashTools, offloadToolOutputs, parseSkillMetadata } from "@sluice/sluice";

const { tools, bash } = await createBashTools({ network: { allowedUrlPrefixes: [] } });
offloadToolOutputs({}, { bash });
const { name } = parseSkillMetadata("---\nname: hi\ndescription: b\n---", "hi/SKILL.md");
await tools.bash.execute({ command: `echo ${name} > a` });
console.log((await bash.exec("cat a")).stdout.trim());
