/** While `isDetected` is true, `App` renders `Recovery` instead of the current screen. */
export const workspaceError = $state({ isDetected: false });
