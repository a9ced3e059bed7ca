// The chat's own tools: one that pages, one that takes rows, and one that needs the user's approval.
import { tool } from "ai";
import { z } from "zod";
import { listMilkings } from "../dairy.ts";

export const PAGES = 15;
const PAGE_SIZE = 900;

export const tools = {
  listMilkings: tool({
    description: `List this month's milk yield for each cow and day, in ${PAGES} pages.`,
    inputSchema: z.object({ page: z.int().min(1).max(PAGES) }),
    async execute({ page }) {
      // As slow as a real service, so that there is progress to watch and time to stop.
      await new Promise((resume) => setTimeout(resume, 150));
      return listMilkings(450).slice((page - 1) * PAGE_SIZE, page * PAGE_SIZE);
    },
  }),

  addToWatchList: tool({
    description: "Put cows on the watch list, each with its litres for the month.",
    inputSchema: z.object({ cows: z.array(z.object({ id: z.int(), litres: z.number() })) }),
    execute: ({ cows }) => ({ added: cows.length }),
  }),

  bookVet: tool({
    description: "Book the vet to see the cows on the watch list.",
    inputSchema: z.object({ day: z.string() }),
    needsApproval: true,
    execute: ({ day }) => ({ booked: day }),
  }),
};
