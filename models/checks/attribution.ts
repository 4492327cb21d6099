// The phrases with which a writer attributes words to a source.

/** Verbs that report what an author wrote, as opposed to what a character said. */
export const AUTHOR_VERB = String.raw`(?:writ(?:es?|ten|ing)|wrote|(?:argu|stat|not|observ|conclud|describ|defin|emphasi[sz]|acknowledg|propos|estimat|indicat|demonstrat|illustrat|quot|cit)(?:es?|ed|ing)|(?:claim|explain|report|suggest|assert|contend|maintain|mention|warn|insist|reveal|show|comment|remark|add|recommend|predict|point)(?:s|ed|ing)?(?: out)?|f(?:inds?|ound)|puts? it)`;

export const REPORTING_VERB = String.raw`(?:${AUTHOR_VERB}|say(?:s|ing)?|sa(?:id|ys|yes)|tells?|told|reads?|thinks?|thought|(?:ask|shout|yell|whisper|scream|answer|respond|exclaim|recall|reflect|mutter)(?:s|ed|ing)?|(?:repl|cr)(?:ies|ied)|admit(?:s|ted)?|(?:declar|continu|announc)(?:es|ed|ing))`;

/** Matches text that ends by introducing a quotation: "she says,", "states that", "tells Scout:". */
export const QUOTATION_LEAD_IN = new RegExp(
  String.raw`(?:\b${REPORTING_VERB}(?: (?:that|how|this|is|was)| (?:to )?(?:us|me|him|her|them)(?: that)?|(?: \S{1,20}){1,4}(?= ?[,:]))? ?[,:;]?|:|\baccording to [^.!?]{1,60}|\b(?:for (?:example|instance)|(?:paragraph|page|line) \S{1,6}),?)\s{0,3}$`,
  'i',
);

/** Matches text that starts with "she says". */
export const SPEECH_TAG_AFTER = new RegExp(String.raw`^[, ]{1,3}(?:[\p{L}.]+ ){0,2}${REPORTING_VERB}\b`, 'u');

export const SIGNAL_PHRASE = new RegExp(String.raw`\b(?:${REPORTING_VERB}|according to|in the words of)\b`, 'i');

export const WORK_NOUN = String.raw`(?:article|artical|story|book|novel|novella|poem|play|essay|passage|excerpt|exerpt|text|speech|song|film|movie|video|memoir|chapter|report|study|editorial|letter|website|documentary|source)`;

/** Up to seven capitalised words, with a title or initials. Requires the `u` flag, and no `i` flag. */
export const PROPER_NAME = String.raw`(?:(?:Dr|Mrs?|Ms|Prof)\.? |(?:\p{Lu}\. ?){1,3})?\p{Lu}[\p{L}'’-]{1,30}(?: (?:\p{Lu}\. |(?:of|for|on|and|&|de|van|von|der|la)(?: the)? )?\p{Lu}[\p{L}'’-]{1,30}){0,6}`;
