import { LONGEST_NAP_MS, nap, Pulse } from "./pulse.ts";

/** Tasks that arrived at one moment, and so from one request. */
interface Party {
  /** The party that it is still waiting for. */
  ahead?: Party;
  pulse: Pulse;
  /** Settles after the latest of its tasks. */
  last: Promise<unknown>;
  hasEnded: boolean;
}

/** Waits until a party has ended, or its request has. */
async function endOf(party: Party): Promise<void> {
  if (party.hasEnded) return;
  if (!party.pulse.canBeLost) return void await party.last;
  let wake = (): void => {};
  party.last.then(() => wake());
  while (!party.hasEnded && !party.pulse.isLost) await nap(LONGEST_NAP_MS, (one) => wake = one);
}

/** Runs tasks one at a time, in the order of their arrival. */
export class Mutex {
  #newest?: Party;
  #isOpen = false;

  /** `onAbandoned` is called in place of the end of a task whose request was ended meanwhile. */
  constructor(private readonly onAbandoned?: () => void) {}

  /** Runs `task` once every earlier task has settled. */
  run<T>(task: () => T | Promise<T>): Promise<T> {
    const party = this.#isOpen ? this.#newest! : this.#open();
    const result = party.last.then(task);
    party.last = result.then(() => {}, () => {});
    return result;
  }

  #open(): Party {
    const ahead = this.#newest;
    const party: Party = { ahead, pulse: new Pulse(), last: Promise.resolve(), hasEnded: false };
    party.last = this.#awaitTurn(party);
    [this.#newest, this.#isOpen] = [party, true];
    queueMicrotask(() => {
      this.#isOpen = false;
      party.last = party.last.then(() => {
        party.hasEnded = true;
        party.pulse.stop();
      });
    });
    return party;
  }

  async #awaitTurn(party: Party): Promise<void> {
    for (let ahead; (ahead = party.ahead); party.ahead = ahead.ahead) {
      await endOf(ahead);
      const wasRunning = !ahead.hasEnded && !ahead.ahead;
      if (wasRunning) this.onAbandoned?.();
    }
  }
}
