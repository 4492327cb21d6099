/** `revision` increases with each answer about an absence, so that every list of absences reloads. */
export const correctionState = $state({ revision: 0 });
