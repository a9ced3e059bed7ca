import { z } from "zod";
import { defineTool, type Tool, type ToolError } from "../core/tool.ts";
import { checkOptionNames } from "../core/values.ts";
import { SETTINGS, settingsOf, type ToolOptions } from "./config.ts";

/** One choice that the user is offered. */
export interface QuestionOption {
  /** The choice in a few words. */
  label: string;
  /** What it means. */
  description?: string | null;
}

/** A question that may come with choices. */
export interface StructuredQuestion {
  /** A short title. The answer is filed under it, or else under the question. */
  header?: string | null;
  /** The question itself. */
  question: string;
  /** The choices. */
  options?: QuestionOption[] | null;
  /** Whether several may be chosen. */
  multiSelect?: boolean | null;
}

/**
 * The input of AskUser. It needs at least one of the two.
 * @internal
 */
export interface AskUserInput {
  /** One open question. */
  question?: string | null;
  /** Several questions, or questions with choices. */
  questions?: StructuredQuestion[] | null;
}

/**
 * Answers by the header of their question.
 * @internal
 */
export type Answers = Record<string, string | string[]>;

/** What AskUser gives: the answers, or the questions for the application to put to the user. */
export type AskUserOutput =
  | { answer: string; answers?: Answers }
  | {
    question?: string;
    questions?: StructuredQuestion[];
    answers?: Answers;
    awaiting_response: true;
  };

/**
 * Gets the user's answer. Undefined leaves the question open, as `awaiting_response`.
 * @internal
 */
export type QuestionHandler<Question, Answer> = (
  question: Question,
) => Answer | undefined | void | Promise<Answer | undefined | void>;

/** Options of {@linkcode createAskUserTool}. */
export interface AskUserConfig extends ToolOptions<AskUserInput> {
  /** Takes one question at a time, with any choices written out below it. */
  onQuestion?: QuestionHandler<string, string>;
  /** Takes `questions` all at once and as data, in place of `onQuestion`. */
  onStructuredQuestions?: QuestionHandler<StructuredQuestion[], Answers>;
}

/**
 * Asks the user.
 * @internal
 */
export type AskUserTool = Tool<AskUserInput, AskUserOutput | ToolError>;

function asText({ question, options, multiSelect }: StructuredQuestion): string {
  const choices = (options ?? [])
    .map(({ label, description }) => `\n- ${label}${description ? `: ${description}` : ""}`);
  return question + (multiSelect ? " (Choose any number.)" : "") + choices.join("");
}

async function askInTurn(
  questions: StructuredQuestion[],
  onQuestion: AskUserConfig["onQuestion"],
): Promise<{ answers: Answers; open: StructuredQuestion[] }> {
  const answers = new Map<string, string>();
  for (const entry of questions) {
    const answer = await onQuestion?.(asText(entry));
    if (typeof answer !== "string") break;
    let key = entry.header || entry.question;
    while (answers.has(key)) key += ` (${answers.size + 1})`;
    answers.set(key, answer);
  }
  return { answers: Object.fromEntries(answers), open: questions.slice(answers.size) };
}

async function ask(input: AskUserInput, config: AskUserConfig): Promise<AskUserOutput> {
  const { question } = input;
  if (!input.questions?.length) {
    if (!question) throw new Error("Give either question or questions");
    const answer = await config.onQuestion?.(question);
    return typeof answer === "string" ? { answer } : { question, awaiting_response: true };
  }
  const isRepeated = input.questions.some((entry) => entry.question === question);
  const questions = [...question && !isRepeated ? [{ question }] : [], ...input.questions];
  const given = await config.onStructuredQuestions?.(questions);
  const { answers, open } = config.onStructuredQuestions
    ? { answers: given ?? {}, open: given ? [] : questions }
    : await askInTurn(questions, config.onQuestion);
  const [first] = Object.values(answers);
  if (open.length === 0) return { answer: [first ?? []].flat().join(", "), answers };
  return { questions: open, ...first !== undefined && { answers }, awaiting_response: true };
}

/** Creates the AskUser tool, by which the model puts questions to the user. */
export function createAskUserTool(
  given: AskUserConfig | QuestionHandler<string, string> = {},
): AskUserTool {
  const config = typeof given === "function" ? { onQuestion: given } : given;
  checkOptionNames("AskUser", config, ["onQuestion", "onStructuredQuestions", ...SETTINGS]);
  const option = z.object({ label: z.string(), description: z.string().nullish() });
  return defineTool({
    description: "Ask the user what you cannot find out yourself: one question, or several " +
      "questions with choices. On awaiting_response, end your turn and wait.",
    input: z.object({
      question: z.string().nullish(),
      questions: z.array(z.object({
        header: z.string().nullish(),
        question: z.string(),
        options: z.array(option).nullish(),
        multiSelect: z.boolean().nullish(),
      })).nullish(),
    }),
    ...settingsOf(config),
    execute: (input: AskUserInput) => ask(input, config),
  });
}
