import { z } from "zod";
import { defineTool, type Tool, type ToolError } from "../core/tool.ts";
import { checkOptionNames, isRecord } from "../core/values.ts";
import { SETTINGS, settingsOf, type ToolOptions } from "./config.ts";

/** One task. */
export interface TodoItem {
  /** What to do, such as "Run the tests". */
  content: string;
  /** How far it is. */
  status: "pending" | "in_progress" | "completed";
  /** The same while it is under way, such as "Running the tests". */
  activeForm: string;
}

/** The list, which each call replaces. */
export interface TodoState {
  /** The tasks in their order. */
  todos: TodoItem[];
}

/**
 * What TodoWrite gives.
 * @internal
 */
export interface TodoWriteOutput {
  /** A confirmation. */
  message: string;
  /** How many tasks there are, in all and by status. */
  stats: Record<"total" | TodoItem["status"], number>;
}

/**
 * Is told of each new list.
 * @internal
 */
export type TodoHandler = (todos: TodoItem[]) => unknown;

/** Creates the TodoWrite tool. `onUpdate` may come second, where there is no `config`. */
export function createTodoWriteTool(
  state: TodoState,
  config?: ToolOptions<TodoState> | TodoHandler,
  onUpdate?: TodoHandler,
): Tool<TodoState, TodoWriteOutput | ToolError> {
  if (!isRecord(state)) throw new TypeError("The state must be an object such as { todos: [] }");
  const [settings, notify] = typeof config === "function" ? [{}, config] : [config ?? {}, onUpdate];
  checkOptionNames("TodoWrite", settings, SETTINGS);
  return defineTool({
    description: "Track a task of several steps. Send the whole list each time, with one item " +
      "in_progress, and mark an item completed as soon as it is.",
    input: z.object({
      todos: z.array(z.object({
        content: z.string().describe("Such as: Run the tests"),
        status: z.enum(["pending", "in_progress", "completed"]),
        activeForm: z.string().describe("Such as: Running the tests"),
      })),
    }),
    ...settingsOf<TodoState>(settings),
    async execute({ todos }: TodoState): Promise<TodoWriteOutput> {
      state.todos = todos;
      await notify?.(todos);
      const stats = { total: todos.length, pending: 0, in_progress: 0, completed: 0 };
      for (const { status } of todos) stats[status]++;
      return { message: "The list is updated.", stats };
    },
  });
}
