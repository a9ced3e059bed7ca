/** What a zone's clocks show for a span of time. */
export interface Period {
  /** Seconds east of UTC. */
  offset: number;
  /** The abbreviation, such as `CEST`. */
  name: string;
  isDst: boolean;
}
