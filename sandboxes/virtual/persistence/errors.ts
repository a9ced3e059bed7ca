/** Another writer saved or deleted the workspace first. Nothing was overwritten. */
export class WorkspaceConflictError extends Error {
  /** The class's name. */
  override readonly name: string = "WorkspaceConflictError";

  /** Names the workspace. */
  constructor(id: string) {
    super(
      `Workspace ${
        JSON.stringify(id)
      } was saved, deleted or expired elsewhere after it was opened ` +
        "here, so this save wrote nothing. This sandbox still has its files: open the workspace " +
        "again, and redo or copy over the changes.",
    );
  }
}

/** What the store holds is not what was saved. */
export class WorkspaceDamagedError extends Error {
  /** The class's name. */
  override readonly name: string = "WorkspaceDamagedError";

  /** Names the workspace and the damage. */
  constructor(id: string, damage: string) {
    super(
      `Workspace ${
        JSON.stringify(id)
      } is damaged: ${damage}. Restore the store from a backup, or ` +
        "call deleteWorkspace to start again.",
    );
  }
}
