/** Part of the key of the stored flags. Increment it when a rule or a word table of `flagClass` changes. */
export const FLAGS_VERSION = 2;
